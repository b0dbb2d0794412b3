"""Colours by name, and the default ones. matplotlib is imported only when a name needs it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from pandas.api.types import is_list_like

from gpugraph_widget.picture.style import RAMP_TOP
from gpugraph_widget.suggest import did_you_mean
from gpugraph_widget.tables.messages import shown

if TYPE_CHECKING:
    from matplotlib.colors import Colormap

Rgba = NDArray[np.uint8]
"""Red, green, blue and alpha along the last axis."""
Pair = NDArray[np.uint8]
"""`Rgba` for light backgrounds and then for dark ones, along the first axis."""

_MOST_QUALITATIVE = 32
"""A colour map that lists more colours than this is meant to be continuous."""


def from_hex(*colors: str) -> Rgba:
    return np.array([list(bytes.fromhex(color.ljust(8, "f"))) for color in colors], np.uint8)


def on_both(colors: Rgba) -> Pair:
    return np.stack([colors, colors])


_CATEGORIES = from_hex(
    *("3274d9", "f08122", "2aa55a", "dd3a4b", "8d55d0", "19b2c4", "e267b8", "d4b012"),
    *("96593a", "8bbf2e", "234a94", "f59a8b", "117568", "9c1f62", "86aef2", "74741c"),
    *("c79cec", "62d0a4", "b8480f", "5b3596"),
)


def _lifted(colors: Rgba) -> Rgba:
    """The colours moved towards white, the darker the more, to stand out on a dark background."""
    luma = colors[:, :3] @ [0.30, 0.59, 0.11] / 255
    share = np.clip(0.55 * (0.72 - luma), 0, 1)[:, None]
    return np.asarray(np.rint(colors + share * (255 - colors)), np.uint8)


CATEGORIES: Pair = np.stack([_CATEGORIES, _lifted(_CATEGORIES)])
OTHER: Pair = from_hex("8f96a1", "868c96")
NEUTRAL: Pair = from_hex("c9cdd3", "4b4f57")
_BY_SIZE = np.stack(
    [from_hex("2f6fd0", "8a3fc0", "e8503a"), from_hex("5aa9f5", "c58cf5", "ffc861")]
)


def by_size() -> Pair:
    """The colours of nodes that have been given none, for each level of size."""
    level = np.linspace(0, 1, 256)
    channels = np.apply_along_axis(lambda at: np.interp(level, (0.12, 0.52, 0.92), at), 1, _BY_SIZE)
    return np.asarray(np.rint(channels), np.uint8)


def color(value: Any, name: str) -> Rgba:
    """Anything that matplotlib takes for one colour. `name` is for messages."""
    from matplotlib import colors

    if not colors.is_color_like(value):
        hint = did_you_mean(value, colors.CSS4_COLORS) if isinstance(value, str) else ""
        raise ValueError(
            f"{name} has {shown(value)}, which is not a colour. Give a name, '#rrggbb', or red, "
            f"green and blue from 0 to 1.{hint}"
        )
    return _bytes(colors.to_rgba(value))


def is_color(value: Any) -> bool:
    from matplotlib.colors import is_color_like

    return is_color_like(value)


def is_plainly_color(value: Any) -> bool:
    """Whether a value in a column is a colour. 'm', 'C1' and '0' are more likely categories."""
    if isinstance(value, str):
        return not re.fullmatch(r".|C\d+|[\d.]+|(?i:none)", value) and is_color(value)
    return isinstance(value, tuple) and len(value) > 2 and is_color(value)


def is_continuous(palette: Any) -> bool:
    """Whether `palette` is a colour map for numbers, or the name of one."""
    return not is_list_like(palette) and _colormap(palette, "").N > _MOST_QUALITATIVE


def palette_colors(palette: Any, count: int, name: str) -> Pair:
    """The colours of a palette; of a continuous one, `count` that are evenly spread."""
    if palette is None:
        return CATEGORIES
    if is_list_like(palette):
        return on_both(_listed(palette.values() if isinstance(palette, Mapping) else palette, name))
    colormap = _colormap(palette, name)
    if colormap.N <= _MOST_QUALITATIVE:
        return on_both(_bytes(colormap(np.arange(colormap.N))))
    count = int(np.clip(count, 1, len(_CATEGORIES)))
    return on_both(_bytes(colormap((np.arange(count) + 0.5) / count)))


def gradient_colors(gradient: Any, name: str) -> Pair:
    """A colour for each code of a scale."""
    from matplotlib.colors import LinearSegmentedColormap

    steps = np.linspace(0, 1, RAMP_TOP + 1)
    if gradient is None:
        # Without the end that would sink into each background.
        plasma = _colormap("plasma", name)
        return _bytes([plasma(0.04 + 0.82 * steps), plasma(0.2 + 0.78 * steps)])
    if not is_list_like(gradient):
        return on_both(_bytes(_colormap(gradient, name)(steps)))
    stops = _listed(gradient, name)
    if len(stops) < 2:
        raise ValueError(f"{name} needs at least two colours.")
    return on_both(_bytes(LinearSegmentedColormap.from_list(name, stops / 255, len(steps))(steps)))


def _listed(values: Iterable[Any], name: str) -> Rgba:
    colors = [color(value, name) for value in values]
    if not colors:
        raise ValueError(f"{name} has no colours.")
    return np.array(colors)


def _colormap(value: Any, name: str) -> Colormap:
    from matplotlib import colormaps
    from matplotlib.colors import Colormap

    if isinstance(value, Colormap):
        return value
    if not isinstance(value, str):
        raise TypeError(
            f"{name} must be a matplotlib colour map, its name, or colours, not {shown(value)}."
        )
    spellings = {known.casefold(): known for known in colormaps}
    if value.casefold() not in spellings:
        raise ValueError(
            f"{name}={shown(value)} is not a matplotlib colour map.{did_you_mean(value, colormaps)}"
        )
    return colormaps[value if value in colormaps else spellings[value.casefold()]]


def _bytes(fractions: Any) -> Rgba:
    return np.asarray(np.rint(255 * np.asarray(fractions)), np.uint8)
