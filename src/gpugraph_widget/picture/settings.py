"""The settings of a style, each declared once: its name, its check and its help."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from gpugraph_widget.arguments import check_choice
from gpugraph_widget.picture import palettes
from gpugraph_widget.picture.markers import FORMS, check_mapping
from gpugraph_widget.picture.pictograms import check_pictograms
from gpugraph_widget.picture.scales import SCALES, read_limits
from gpugraph_widget.tables.messages import shown

LARGEST_SIZE = 100
"""In pixels."""


@dataclass(frozen=True)
class Setting:
    name: str
    part: str
    """The channel or filter that it belongs to."""
    check: Callable[[Any, str], object]
    help: str

    def accept(self, value: Any) -> Any:
        """A checked copy of `value`, which later changes to the original do not reach."""
        if value is None:
            return None
        copy = _copied(value)
        self.check(copy, self.name)
        return copy


def _copied(value: Any) -> Any:
    if isinstance(value, pd.Series | pd.Index | np.ndarray | pd.api.extensions.ExtensionArray):
        return value.copy()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str | bytes | tuple | frozenset | pd.DataFrame):
        return value
    if isinstance(value, set):
        return set(value)
    return list(value) if isinstance(value, Iterable) else value


def _data(value: Any, name: str) -> None:
    """Data can be checked only against a graph."""


def check_size(value: Any, name: str) -> None:
    if (
        isinstance(value, bool)
        or not isinstance(value, Real)
        or not 0 < float(value) <= LARGEST_SIZE
    ):
        raise ValueError(
            f"{name} takes pixels, above 0 and up to {LARGEST_SIZE}, not {shown(value)}."
        )


def _range_of(check_end: Callable[[Any, str], None]) -> Callable[[Any, str], None]:
    def check(value: Any, name: str) -> None:
        read_limits(value, name, "numbers")
        for end in value:
            check_end(end, name)

    return check


def _number(low: float, high: float) -> Callable[[Any, str], None]:
    def check(value: Any, name: str) -> None:
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if not is_number or not low <= value <= high:
            raise ValueError(f"{name} takes a number from {low} to {high}, not {shown(value)}.")

    return check


check_share = _number(0, 1)


def _opaque(value: Any, name: str) -> None:
    if palettes.color(value, name)[3] < 255:
        raise ValueError(f"{name} takes an opaque colour, not {shown(value)}.")


def _family(value: Any, name: str) -> None:
    if not (isinstance(value, str) and value.strip()):
        raise ValueError(f"{name} takes the name of a font family, not {shown(value)}.")


def _scale(value: Any, name: str) -> None:
    check_choice(name, value, SCALES)


def _end(value: Any, name: str) -> None:
    check_choice(name, value, ("source", "target"))


def _palette(value: Any, name: str) -> None:
    palettes.palette_colors(value, 1, name)


_DATA = "a column of `{}s`, a Series, a mapping or an array"
_SCALES = "'linear', 'sqrt', 'log', 'log+1', 'symlog' or 'rank'. None suits the values."


def _declare_color(color: str) -> Iterator[Setting]:
    yield Setting(color, color, _data, f"A colour, {_DATA.format(color[:4])}.")
    yield Setting(
        f"{color}_palette",
        color,
        _palette,
        "For categories: a matplotlib colour map's name, colours, or a colour for each category.",
    )
    yield Setting(
        f"{color}_gradient",
        color,
        palettes.gradient_colors,
        "For numbers: a matplotlib colour map's name, or the colours to pass through.",
    )
    yield Setting(f"{color}_scale", color, _scale, _SCALES)
    yield Setting(f"{color}_range", color, read_limits, "The values at the ends of the gradient.")
    yield Setting(f"default_{color}", color, palettes.color, "The colour for missing values.")


def _declare_size(size: str, measure: str) -> Iterator[Setting]:
    yield Setting(size, size, _data, f"A {measure} in pixels, {_DATA.format(size[:4])}.")
    yield Setting(
        f"{size}_range", size, _range_of(check_size), f"The least and greatest {measure}."
    )
    yield Setting(f"{size}_scale", size, _scale, _SCALES)


def _declare_share(share: str, meaning: str) -> Iterator[Setting]:
    yield Setting(share, share, _data, f"{meaning}: from 0 to 1, {_DATA.format('node')}.")
    yield Setting(f"{share}_range", share, _range_of(check_share), "The least and the greatest.")
    yield Setting(f"{share}_scale", share, _scale, _SCALES)


def _declare(item: str, measure: str) -> Iterator[Setting]:
    yield from _declare_color(f"{item}_color")
    yield from _declare_size(f"{item}_size", measure)
    yield _lone(f"{item}_filter", f"The {item}s to show: a mask, or a boolean column's name.")


def _lone(name: str, help: str, check: Callable[[Any, str], object] = _data) -> Setting:
    return Setting(name, name, check, help)


SETTINGS = {
    setting.name: setting
    for setting in (
        *_declare("node", "radius"),
        *_declare_share("node_color_saturation", "How much of its colour a node keeps"),
        *_declare_color("node_border_color"),
        *_declare_share("node_border_ratio", "A border's share of the radius"),
        _lone("node_shape", f"One of {', '.join(FORMS)}; or {_DATA.format('node')}."),
        Setting("node_shape_mapping", "node_shape", check_mapping, "A shape for each category."),
        _lone("node_pictogram", f"A symbol or an image inside nodes, {_DATA.format('node')}."),
        Setting(
            "node_pictogram_mapping", "node_pictogram", check_pictograms, "One for each category."
        ),
        *_declare_color("node_pictogram_color"),
        *_declare_color("node_halo_color"),
        *_declare_size("node_halo_size", "width"),
        _lone("node_zindex", f"Nodes with higher numbers lie in front: {_DATA.format('node')}."),
        _lone(
            "node_label",
            "A column of `nodes`, a Series, a mapping or an array; False for no labels. "
            "None takes a column named label, or else the ids.",
        ),
        *_declare_color("node_label_color"),
        *_declare_size("node_label_size", "font size"),
        _lone("label_density", "A factor on the number of labels.", _number(0.01, 100)),
        _lone("label_font", "The font family of the canvas's labels.", _family),
        *_declare("edge", "width"),
        Setting(
            "edge_color_from",
            "edge_color",
            _end,
            "'source' or 'target': each edge takes the colour of that node.",
        ),
        _lone("edge_zindex", f"Edges with higher numbers lie in front: {_DATA.format('edge')}."),
        _lone("edge_label", f"Text along the edges: {_DATA.format('edge')}."),
        _lone("edge_curvature", "How far edges bend to their right; try 0.25.", _number(-1, 1)),
        _lone("background", "A colour, in place of the notebook's.", _opaque),
    )
}
"""None is the default of each."""
