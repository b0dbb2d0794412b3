"""Values as colours: categories, numbers on a gradient, or values that are colours already."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.analyses import COLUMNS
from gpugraph_widget.picture import palettes
from gpugraph_widget.picture.categories import Categories
from gpugraph_widget.picture.palettes import Pair
from gpugraph_widget.picture.scales import is_quantity, scaled
from gpugraph_widget.picture.style import MISSING, RAMP_TOP, Channel, Colors, Legend, as_text
from gpugraph_widget.picture.themes import THEMES
from gpugraph_widget.picture.ticks import Floats

_GROUPINGS = ("component", "community")
"""Columns whose numbers name groups."""
_GROUP_WORD = re.compile(
    r"(.*[\W_])?(category|class|cluster|community|component|group|partition|type)([\W_]?id)?",
    re.IGNORECASE,
)
"""Fits the titles that other tools give to numbered groups, such as Gephi's modularity_class."""
_UNSET = {
    **dict.fromkeys(("node_halo_color", "node_pictogram_color"), np.zeros((2, 4), np.uint8)),
    "node_label_color": np.stack([THEMES["light"].text, THEMES["dark"].text]),
}
"""On each background, where a missing value leaves things as they are without the channel."""


def ramp_codes(shares: Floats, missing: int = MISSING) -> NDArray[np.uint8]:
    codes = np.rint(RAMP_TOP * shares)
    codes[np.isnan(codes)] = missing
    return codes.astype(np.uint8)


def _look_like_groups(values: pd.Series[Any], title: str) -> bool:
    """Whether these are flags saved as 0 and 1, or whole numbers under a group's title."""
    if values.dtype.kind not in "iuf":
        return False
    if _GROUP_WORD.fullmatch(title):
        return bool((values.dropna().mod(1) == 0).all())
    ends = pd.Series([values.min(), values.max()]).dropna().tolist()
    return ends == [0, 1] and bool(values.dropna().isin(ends).all())


@dataclass(frozen=True)
class Coloring:
    """The settings of one colour channel."""

    channel: Channel
    palette: Any
    gradient: Any
    scale: str | None
    limits: Sequence[Any] | None
    default: Any
    """The colour for missing values."""

    def constant(self, value: Any) -> Colors:
        return self._colors(None, palettes.on_both(palettes.color(value, self.channel)[None]))

    def apply(self, values: pd.Series[Any]) -> tuple[Colors, Legend | None]:
        title = as_text(values.name)
        if is_quantity(values) and not self._names_groups(values, title):
            return self._ramp(values, title)
        categories = Categories(values, self.channel)
        distinct = categories.distinct
        if self.palette is None and len(distinct) and all(map(palettes.is_plainly_color, distinct)):
            return self._literal(categories.numbers, distinct), None
        return self._categories(categories, title)

    def _names_groups(self, values: pd.Series[Any], title: str) -> bool:
        """Whether the numbers in the column `title` are categories."""
        if title in _GROUPINGS:
            return True
        if self.gradient is not None:
            return False
        if self.palette is None:
            is_free = self.scale is None and self.limits is None and title not in COLUMNS
            return is_free and _look_like_groups(values, title.strip())
        if isinstance(self.palette, Mapping):
            return True
        return title not in COLUMNS and not palettes.is_continuous(self.palette)

    def _ramp(self, values: pd.Series[Any], title: str) -> tuple[Colors, Legend]:
        gradient = self.gradient
        if gradient is None and self.palette is not None and palettes.is_continuous(self.palette):
            gradient = self.palette
        scale = scaled(values, self.scale, self.channel, self.limits)
        colors = self._colors(
            ramp_codes(scale.shares), palettes.gradient_colors(gradient, self.channel)
        )
        return colors, Legend(self.channel, title, scale.missing(MISSING), scale.ticks(ramp_codes))

    def _categories(self, categories: Categories, title: str) -> tuple[Colors, Legend]:
        table = palettes.palette_colors(self.palette, len(categories.distinct), self.channel)
        if isinstance(self.palette, Mapping):
            named, rows = categories.among(self.palette)
            table = table[:, rows]
        else:
            named = categories.largest(table.shape[1])
        codes, entries = categories.coded(named)
        return self._colors(codes, table[:, : len(named)]), Legend(self.channel, title, entries)

    def _literal(self, numbers: NDArray[np.intp], distinct: pd.Index[Any]) -> Colors:
        table = np.array([palettes.color(value, self.channel) for value in distinct])
        code_of = np.arange(len(table))
        if len(table) > MISSING:
            from PIL import Image

            opaque = bool((table[:, 3] == 255).all())
            fewer = Image.fromarray(table[None, :, : 4 - opaque]).quantize(MISSING)
            code_of = np.asarray(fewer)[0]
            reduced = np.zeros((MISSING, 4), np.uint8)
            reduced[code_of] = np.asarray(fewer.convert("RGBA"))[0]
            table = reduced
        codes = np.append(code_of, MISSING).astype(np.uint8)[numbers]
        return self._colors(codes, palettes.on_both(table))

    def _colors(self, codes: NDArray[np.uint8] | None, used: Pair) -> Colors:
        tables = np.repeat(palettes.OTHER[:, None], 256, axis=1)
        tables[:, : used.shape[1]] = used
        unset = _UNSET.get(self.channel, palettes.NEUTRAL)
        tables[:, MISSING] = unset if self.default is None else palettes.color(self.default, "")
        return Colors(codes, *tables)
