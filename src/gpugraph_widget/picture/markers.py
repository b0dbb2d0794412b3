"""The shapes of nodes: the circle, and regular polygons that fit inside it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.arguments import check_choice
from gpugraph_widget.picture.categories import OTHER, Categories
from gpugraph_widget.picture.style import MISSING, Legend, Markers, as_text
from gpugraph_widget.tables.messages import shown

FORMS = {
    "circle": 0,
    "square": 9,
    "triangle": 6,
    "diamond": 8,
    "triangle_down": 7,
    "pentagon": 10,
    "hexagon": 12,
}
"""Twice the number of sides, plus one if a side is at the top rather than a corner."""
_FOR_CATEGORIES = len(FORMS) - 2
"""The last two are kept for the other categories and for missing values."""


def corners(form: int) -> NDArray[np.float64]:
    """Rows of x and y, which runs down, on the unit circle."""
    sides, turned = divmod(form, 2)
    angles = (2 * np.arange(sides) + turned) * np.pi / sides
    return np.column_stack([np.sin(angles), -np.cos(angles)])


def inradius(forms: NDArray[np.integer]) -> NDArray[np.float64]:
    """As a share of the radius."""
    return np.where(forms, np.cos(np.pi / np.maximum(forms // 2, 1)), 1)


def check_mapping(value: Any, name: str) -> None:
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a mapping of categories to shapes, not {shown(value)}.")
    for shape in value.values():
        check_choice(name, shape, FORMS)


def markers(values: pd.Series[Any], mapping: Any) -> tuple[Markers, Legend | None]:
    """Values that all name shapes stand for themselves, and need no legend."""
    categories = Categories(values, "node_shape")
    is_literal = mapping is None and all(value in FORMS for value in categories.distinct)
    if is_literal:
        mapping = {name: name for name in FORMS}
    if mapping is None:
        named = categories.largest(_FOR_CATEGORIES)
        shapes = list(FORMS)[: len(named)]
    else:
        named, rows = categories.among(mapping)
        shapes = np.take(list(mapping.values()), rows).tolist()
    table = np.zeros(256, np.uint8)
    table[: len(named)] = [FORMS[shape] for shape in shapes]
    if not is_literal:
        table[[OTHER, MISSING]] = list(FORMS.values())[_FOR_CATEGORIES:]
    codes, entries = categories.coded(named)
    legend = Legend("node_shape", as_text(values.name), entries)
    return Markers(codes, table), None if is_literal else legend
