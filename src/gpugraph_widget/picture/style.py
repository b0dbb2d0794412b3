"""How each node and edge looks: the arrays that the canvas and the saved pictures share.

Nodes are in the order of `nodes`, and edges in that of `topology.edge_ends()`. Nothing here is
changed once it is made, and a part that a new style takes over from the last is the same object,
so `new.node_colors is old.node_colors` tells that there is nothing to send.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL.Image import Image

from gpugraph_widget.sizes import NodeSizes

Theme = Literal["light", "dark"]
Pictogram = str | Image
"""A short text, or a square of RGBA that is clear outside its circle."""
Channel = Literal[
    "node_color",
    "node_border_color",
    "node_shape",
    "node_pictogram",
    "node_pictogram_color",
    "node_size",
    "node_halo_color",
    "node_halo_size",
    "node_label_color",
    "edge_color",
    "edge_size",
]
"""Those that can have a legend."""

FIELDS = {
    "node_color": "node_colors",
    "node_color_saturation": "saturations",
    "node_border_color": "node_borders",
    "node_border_ratio": "border_ratios",
    "node_shape": "node_markers",
    "node_pictogram": "pictograms",
    "node_pictogram_color": "pictogram_colors",
    "node_size": "node_sizes",
    "node_halo_color": "halo_colors",
    "node_halo_size": "halo_widths",
    "node_zindex": "node_layers",
    "node_label": "labels",
    "node_label_color": "label_colors",
    "node_label_size": "label_sizes",
    "label_density": "label_density",
    "label_font": "label_font",
    "node_filter": "shown_nodes",
    "edge_color": "edge_colors",
    "edge_size": "edge_widths",
    "edge_zindex": "edge_layers",
    "edge_label": "edge_labels",
    "edge_curvature": "curvature",
    "edge_filter": "shown_edges",
    "background": "background",
}
"""Where in a `Style` each setting's result is."""

RAMP_TOP = 254
"""A scale of colours or widths runs over the codes from 0 to this."""
MISSING = 255
"""The colour code of an item that has no value."""
BORDER_RATIO = 0.35
LUMA = np.array([0.3, 0.59, 0.11], np.float32)
"""The shares of red, green and blue in the grey of the same lightness."""
EDGE_LAYERS = 4
"""Each takes a pass over the picture, and a texture in the canvas."""
HALO_WIDTH = 6.0
HALO_OPACITY = 0.3


@dataclass(frozen=True, eq=False)
class Colors:
    codes: NDArray[np.uint8] | None
    """Each item's row of the tables. None if all have row 0."""
    light: NDArray[np.uint8]
    dark: NDArray[np.uint8]
    """For each kind of background, 256 rows of sRGB red, green, blue and straight alpha."""

    def table(self, theme: Theme) -> NDArray[np.uint8]:
        return self.dark if theme == "dark" else self.light


@dataclass(frozen=True, eq=False)
class Markers:
    codes: NDArray[np.uint8] | None
    """Each node's place in `table`. None if all have place 0."""
    table: NDArray[np.uint8]
    """256 values of `markers.FORMS`."""


@dataclass(frozen=True, eq=False)
class Pictograms:
    codes: NDArray[np.uint8] | None
    """Each node's place in `table`. None if all have place 0."""
    table: tuple[Pictogram, ...]
    """256 of them. An empty text draws nothing."""


@dataclass(frozen=True, eq=False)
class Lengths:
    codes: NDArray[np.uint8] | None
    """Each item's place in `table`. None if all have place 0."""
    table: NDArray[np.float32]
    """256 lengths, in CSS pixels; or shares, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class Labels:
    values: pd.Index[Any]
    """One for each item, of any type. They become text only when they are asked for."""
    chosen: bool = False
    """Whether the user named them, rather than leave them to the default."""

    def text(self, items: Iterable[int] | NDArray[np.integer]) -> list[str]:
        """The labels of these node or edge numbers; empty for one that has none."""
        chosen = self.values.take(np.fromiter(items, np.intp))
        return [as_text(value) for value in chosen]


@dataclass(frozen=True)
class Entry:
    """A row of a legend, which stands for the items whose code is `code`."""

    label: str
    code: int
    count: int
    """Of all items, shown or not."""
    kind: Literal["category", "other", "missing"] = "category"
    values: Collection[Any] = field(default=(None,), compare=False)
    """The categories that it stands for."""


@dataclass(frozen=True)
class Tick:
    """A value on a scale. `code` is its colour's or width's code, or its level of size."""

    label: str
    code: int


@dataclass(frozen=True)
class Legend:
    """Categories have `entries` only. A scale has `ticks`, and an entry if values are missing.

    A missing size is drawn as the smallest, so the entries of sizes cannot serve as filters.
    """

    channel: Channel
    title: str
    entries: tuple[Entry, ...] = ()
    ticks: tuple[Tick, ...] = ()
    """By rising code."""


@dataclass(frozen=True, eq=False)
class Style:
    node_colors: Colors
    node_sizes: NodeSizes
    edge_colors: Colors | None = None
    """None leaves the colour to the theme. Opacity follows the edges' density either way."""
    edge_widths: Lengths | None = None
    """None leaves the width to the picture, which takes it from the smallest node."""
    labels: Labels | None = None
    """None if the nodes have no labels."""
    legends: tuple[Legend, ...] = ()
    """At most one for each channel, in the order of `Channel`."""
    shown_nodes: NDArray[np.bool_] | None = None
    shown_edges: NDArray[np.bool_] | None = None
    """None shows all. An edge is drawn only if it and both of its ends are shown."""
    node_borders: Colors | None = None
    """None leaves a thin rim in the colour of the paper."""
    node_markers: Markers | None = None
    """None draws circles."""
    border_ratios: Lengths | None = None
    """Shares of the way from a node's outline to its centre. None is `BORDER_RATIO` for all."""
    saturations: Lengths | None = None
    """Shares of the way from a grey to the node's colour."""
    pictograms: Pictograms | None = None
    pictogram_colors: Colors | None = None
    """Of texts. One that is wholly clear gives way to black or white, whichever shows."""
    halo_colors: Colors | None = None
    halo_widths: Lengths | None = None
    """With neither there are no halos. With one, they have the nodes' colours or `HALO_WIDTH`."""
    node_layers: NDArray[np.uint32] | None = None
    """From 0 at the back, with no gaps. Within a layer the larger nodes are in front."""
    label_colors: Colors | None = None
    label_sizes: Lengths | None = None
    label_density: float = 1.0
    label_font: str | None = None
    background: NDArray[np.uint8] | None = None
    """Red, green, blue and alpha. None leaves it to the theme."""
    edge_layers: NDArray[np.uint8] | None = None
    """From 0 at the back to below `EDGE_LAYERS`. Within a layer, colours mix where edges cross."""
    edge_labels: Labels | None = None
    curvature: float = 0.0
    """An edge is a quadratic Bézier curve. Its control point is this many lengths to its right."""

    def part(self, setting: str) -> Any:
        return getattr(self, FIELDS[setting])


def code_of(part: Colors | Lengths | Pictograms, item: int) -> int:
    return 0 if part.codes is None else int(part.codes[item])


def as_text(value: Any) -> str:
    """A user's value as a label. A missing one is empty."""
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if isinstance(value, float | np.floating):
        if 100 <= abs(float(value)) < 1e16:  # An amount keeps its cents.
            return f"{value:.2f}".rstrip("0").removesuffix(".")
        return f"{value + 0:.4g}"
    if isinstance(value, datetime | timedelta):
        return str(value).removesuffix(" 00:00:00")
    return str(value)
