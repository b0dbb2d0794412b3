"""How each node and edge looks: the arrays that the canvas and the saved pictures share.

Nodes are in the order of `nodes`, and edges in that of `topology.edge_ends()`. Nothing here is
changed once it is made, and a part that a new style takes over from the last is the same object,
so `new.node_colors is old.node_colors` tells that there is nothing to send.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.sizes import NodeSizes

Theme = Literal["light", "dark"]
Channel = Literal[
    "node_color", "node_border_color", "node_shape", "node_size", "edge_color", "edge_size"
]

RAMP_TOP = 254
"""A scale of colours or widths runs over the codes from 0 to this."""
MISSING = 255
"""The colour code of an item that has no value."""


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
class Widths:
    codes: NDArray[np.uint8] | None
    """Each edge's place in `table`. None if all have place 0."""
    table: NDArray[np.float32]
    """256 widths, in CSS pixels."""


@dataclass(frozen=True, eq=False)
class Labels:
    values: pd.Index[Any]
    """One for each node, of any type. They become text only when they are asked for."""
    chosen: bool = False
    """Whether the user named them, rather than leave them to the default."""

    def text(self, nodes: Iterable[int] | NDArray[np.integer]) -> list[str]:
        """The labels of these node numbers; empty for a node that has none."""
        chosen = self.values.take(np.fromiter(nodes, np.intp))
        return [as_text(value) for value in chosen]


@dataclass(frozen=True)
class Entry:
    """A row of a legend, which stands for the items whose code is `code`."""

    label: str
    code: int
    count: int
    """Of all items, shown or not."""
    kind: Literal["category", "other", "missing"] = "category"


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
    edge_widths: Widths | None = None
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


def as_text(value: Any) -> str:
    """A user's value as a label. A missing one is empty."""
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if isinstance(value, float | np.floating):
        whole = value.is_integer() and abs(float(value)) < 1e16
        return str(int(value)) if whole else f"{value:.4g}"
    return str(value)
