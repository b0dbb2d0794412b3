"""Edges as lines, arrowheads and rings, and the pen that suits their density."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.picture.counts import edge_mask
from gpugraph_widget.picture.shapes import Kind, Layer, Pen, Strokes
from gpugraph_widget.picture.style import Colors, Lengths, Style, Theme
from gpugraph_widget.tables.per_item import Ends

MOST_ARROWS = 200_000
"""Among more edges than this an arrowhead could not be made out."""
_ARROWS = (2.2, 7.0)
"""The least and greatest length of a thin edge's arrowhead."""
_FEW_EDGES = 10_000
"""More edges than this are drawn ever thinner, down to a pixel."""
_SAMPLE = 8192
_SECTORS = 16

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Edges:
    """Sorted by source and then target, with `looks` as in `Strokes`."""

    sources: NDArray[np.uint32]
    targets: NDArray[np.uint32]
    looks: NDArray[np.uint8] | None
    numbers: NDArray[np.intp] | None = None
    """Their places among all the edges, if they have labels."""
    layers: NDArray[np.uint8] | None = None

    def __len__(self) -> int:
        return len(self.sources)

    def __getitem__(self, some: NDArray[np.bool_] | NDArray[np.intp] | slice) -> Edges:
        looks, numbers, layers = self.looks, self.numbers, self.layers
        return Edges(
            self.sources[some],
            self.targets[some],
            None if looks is None else looks[some],
            None if numbers is None else numbers[some],
            None if layers is None else layers[some],
        )

    def widths(self, table: Floats) -> Floats:
        return np.full(len(self), table[0]) if self.looks is None else table[self.looks[:, 1]]

    def two_way(self, among: Edges) -> NDArray[np.bool_]:
        """Whether each has one of `among` that runs the opposite way."""
        reverse = self.targets.astype(np.uint64) << 32 | self.sources
        return np.isin(reverse, among.sources.astype(np.uint64) << 32 | among.targets)

    def sample(self, most: int = _SAMPLE) -> Edges:
        """At most `most` of them, evenly spread."""
        return self[_spread(len(self), most)]


def _spread(count: int, most: int) -> slice:
    return slice(None, None, max(-(-count // most), 1))


def shown_edges(ends: Ends, style: Style) -> Edges:
    channels: list[Colors | Lengths | None] = [style.edge_colors, style.edge_widths]
    codes = [None if channel is None else channel.codes for channel in channels]
    looks = None
    if any(column is not None for column in codes):
        looks = np.empty((len(ends[0]), 2), np.uint8)
        looks[:, 0], looks[:, 1] = (0 if column is None else column for column in codes)
    numbers = None if style.edge_labels is None else np.arange(len(ends[0]))
    edges, shown = Edges(*ends, looks, numbers, style.edge_layers), edge_mask(ends, style)
    return edges if shown is None else edges[shown]


def edge_layers(
    edges: Edges,
    pen_for: Callable[[Edges, int], Pen],
    points: Floats,
    radii: Floats,
    directed: bool,
    curvature: float,
) -> Iterator[Layer]:
    """From the back. A layer's pen disregards those behind, so a few edges in front stand out.

    `points` and `radii` are those of the nodes.
    """

    def layer(own: Edges, pen: Pen) -> Layer:
        return Layer(pen, _strokes(own, edges, points, radii, pen, directed, curvature))

    if edges.layers is None or not len(edges):
        yield layer(edges, pen_for(edges.sample(), len(edges)))
        return
    for level in np.flatnonzero(np.bincount(edges.layers)):
        in_front = np.flatnonzero(edges.layers >= level)
        sample = edges[in_front[_spread(len(in_front), _SAMPLE)]]
        yield layer(edges[edges.layers == level], pen_for(sample, len(in_front)))


def choose_pen(
    sample: Edges,
    count: int,
    points: Floats,
    style: Style,
    theme: Theme,
    area: tuple[float, float],
    least_radius: float,
    pixel: float,
) -> Pen:
    """For `count` edges like the `sample`. The more lie over a place, the fainter each is."""
    if style.edge_widths is None:
        width = min(0.3 + least_radius / 9, 1.2) * min(_FEW_EDGES / max(count, 1), 1) ** 0.5
        widths = np.full(256, max(width, min(pixel, 1)), np.float32)
    else:
        widths = style.edge_widths.table
    lengths = visible_lengths(points[sample.sources], points[sample.targets], area)
    covered = float(lengths @ sample.widths(widths)) * count / max(len(sample), 1)
    overdraw = covered / (area[0] * area[1])
    knee, contrast = 0.8 + 0.6 * overdraw, 0.3 + 0.8 / (1 + 8 * overdraw)
    if style.edge_colors is None:
        return Pen(None, widths, knee, contrast)
    # Colours that carry a meaning must be strong enough to match with the legend.
    return Pen(style.edge_colors.table(theme), widths, knee, 1.6 * contrast)


def visible_lengths(starts: Floats, ends: Floats, area: tuple[float, float]) -> Floats:
    """The lengths of the parts of segments that lie in `area`."""
    start, span = starts[:, :2], ends[:, :2] - starts[:, :2]
    step = np.where(np.abs(span) < 1e-9, 1e-9, span)
    crossings = np.stack([-start / step, (area - start) / step])
    enter = crossings.min(axis=0).max(axis=1, initial=0)
    leave = crossings.max(axis=0).min(axis=1, initial=1)
    return np.asarray(np.maximum(leave - enter, 0) * np.hypot(*span.T), np.float32)


def to_right(spans: NDArray[Any]) -> NDArray[Any]:
    """Each turned to its right on a page, where y runs down."""
    return np.column_stack([-spans[:, 1], spans[:, 0]])


def along_curves(starts: Floats, ends: Floats, curvature: float, share: float | Floats) -> Floats:
    """The x and y that lie `share` of the way along edges."""
    span = (ends - starts)[:, :2]
    bulge = 2 * curvature * share * (1 - share)
    return np.asarray(starts[:, :2] + share * span + bulge * to_right(span), np.float32)


def _strokes(
    edges: Edges,
    among: Edges,
    points: Floats,
    radii: Floats,
    pen: Pen,
    directed: bool,
    curvature: float,
) -> list[Strokes]:
    is_loop = edges.sources == edges.targets
    loops = edges[np.flatnonzero(is_loop)]
    rings = _rings(loops, _open_sides(loops, among, points), points, radii, pen)
    if directed and 0 < len(among) <= MOST_ARROWS:
        parts = [*_arrows(edges[~is_loop], among, points, radii, pen, curvature), rings]
    else:
        # The loops stay among the lines, where they have no length, as that saves a copy.
        lines = Strokes("line", points, edges.sources, edges.targets, edges.looks, curvature)
        parts = [lines, rings]
    return [part for part in parts if len(part)]


def _arrows(
    edges: Edges, among: Edges, points: Floats, radii: Floats, pen: Pen, curvature: float
) -> list[Strokes]:
    """Each ends at its target's rim. The two edges of a two-way pair keep to their right."""
    if not len(edges):
        return []
    sources, targets = edges.sources, edges.targets
    start, span = points[sources], points[targets] - points[sources]
    length = np.maximum(np.hypot(span[:, 0], span[:, 1]), 1e-6)
    room = np.maximum(length - radii[targets] - radii[sources], 0)
    widths, usual = edges.widths(pen.widths), np.clip(0.9 * radii[targets].mean(), *_ARROWS)
    head = np.minimum(usual + 2 * widths, 0.45 * room)
    if not curvature:
        aside = edges.two_way(among) * np.minimum(widths / 2 + 0.16 * usual, radii[targets])
        start[:, :2] += (aside / length)[:, None] * to_right(span)
    # The direction in which a curve arrives.
    arrival = span / length[:, None]
    arrival[:, :2] -= 2 * curvature * to_right(arrival)
    arrival /= np.hypot(1, 2 * curvature)
    tip = start + span - np.minimum(radii[targets], length)[:, None] * arrival
    base = tip - head[:, None] * arrival
    lines = replace(_between("line", start, base, edges), curvature=curvature)
    return [lines, _between("head", base, tip, edges)]


def _open_sides(loops: Edges, edges: Edges, points: Floats) -> Floats:
    """For each of `loops`, the direction in which its node has the fewest other edges."""
    compass = np.exp(2j * np.pi * (np.arange(_SECTORS) / _SECTORS - 0.375))
    crowding = np.zeros((len(loops), _SECTORS))
    if len(loops) and len(edges) <= MOST_ARROWS:
        for near, far in ((edges.sources, edges.targets), (edges.targets, edges.sources)):
            meets = np.isin(near, loops.sources) & (near != far)
            x, y, _ = (points[far[meets]] - points[near[meets]]).T
            closeness = 1 + np.cos(np.arctan2(y, x)[:, None] - np.angle(compass))
            np.add.at(crowding, np.searchsorted(loops.sources, near[meets]), closeness**6)
    best = compass[crowding.argmin(axis=1)]
    return np.column_stack([best.real, best.imag]).astype(np.float32)


def _rings(loops: Edges, sides: Floats, points: Floats, radii: Floats, pen: Pen) -> Strokes:
    """Each lies to one of `sides` of its node, and partly behind it."""
    nodes = radii[loops.sources]
    radius = 0.7 * nodes + np.minimum(2 * nodes, 1.2) + loops.widths(pen.widths) / 2
    centre = points[loops.sources]
    centre[:, :2] += (nodes + 0.45 * radius)[:, None] * sides
    return _between("ring", centre, centre + np.outer(radius, (1, 0, 0)), loops)


def _between(kind: Kind, starts: Floats, ends: Floats, edges: Edges) -> Strokes:
    first, second = np.arange(2 * len(edges), dtype=np.uint32).reshape(2, -1)
    points = np.concatenate([starts, ends], dtype=np.float32)
    return Strokes(kind, points, first, second, edges.looks)
