"""Symbols that are written inside nodes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from gpugraph_widget.picture.categories import OTHER, Categories
from gpugraph_widget.picture.style import Legend, Pictograms, as_text
from gpugraph_widget.tables.messages import shown

# One emoji can take ten code points.
_SYMBOL = re.compile(r".{0,3}|\W{4,10}")


def is_symbol(value: object) -> bool:
    return isinstance(value, str) and _SYMBOL.fullmatch(value) is not None


def check_symbols(value: Any, name: str) -> None:
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a mapping of categories to symbols, not {shown(value)}.")
    _check(value.values(), name)


def _check(texts: Iterable[object], name: str, remedy: str = "") -> None:
    for text in texts:
        if not is_symbol(text):
            raise ValueError(
                f"{name} takes a symbol or up to three characters, not {shown(text)}.{remedy}"
            )


def pictograms(values: pd.Series[Any], mapping: Any) -> tuple[Pictograms, Legend | None]:
    """With no `mapping` the values stand for themselves, and need no legend."""
    categories = Categories(values, "node_pictogram")
    if mapping is None:
        remedy = " Choose symbols for categories with node_pictogram_mapping."
        if len(categories.distinct) > OTHER:
            raise ValueError(f"node_pictogram can have at most {OTHER} different values.{remedy}")
        named, texts = np.arange(len(categories.distinct)), list(map(as_text, categories.distinct))
        _check(texts, "node_pictogram", remedy)
    else:
        named, rows = categories.among(mapping)
        symbols = list(mapping.values())
        texts = [symbols[row] for row in rows]
    codes, entries = categories.coded(named)
    legend = Legend("node_pictogram", as_text(values.name), entries)
    table = (*texts, *[""] * (256 - len(texts)))
    return Pictograms(codes, table), None if mapping is None else legend
