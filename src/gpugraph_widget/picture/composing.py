"""From a layout and a style to the shapes of a picture."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.picture.fonts import Typeface, one_line
from gpugraph_widget.picture.framing import Box
from gpugraph_widget.picture.labelling import CANDIDATES, Clutter, place_labels
from gpugraph_widget.picture.legends import Legends
from gpugraph_widget.picture.markers import inradius
from gpugraph_widget.picture.options import Options, check_side
from gpugraph_widget.picture.projection import Plane, projected
from gpugraph_widget.picture.shapes import BORDER, DISC, RIM_PALLOR, Dot, Sheet, Text
from gpugraph_widget.picture.strokes import Edges, choose_pen, edge_strokes
from gpugraph_widget.picture.style import Colors, Style, Theme
from gpugraph_widget.picture.themes import THEMES
from gpugraph_widget.sizes import SIDE
from gpugraph_widget.tables.messages import counted
from gpugraph_widget.topology import Topology

USUAL_WIDTH = 2000
_MARGIN = 12
_SHAPES = (0.7, 2.0)
"""The least and greatest width over height that the graph's part takes of its own accord."""
_FAR_SIZE, _FAR_INK, _FAR_COLOR = 0.65, 0.25, 0.5
"""In 3D, the shares of these that are left at the back."""
_ALL_LABELLED = 150
"""Up to this many nodes, each gets a label if there is room."""
_AVOIDED_EDGES = 2000
"""Labels keep clear of the edges if there are no more than this."""
_USUAL_LABELS = 30
_LABEL_SPACING = 2.5
"""Between the nodes that get those, in units of the text's size."""

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Subject:
    """A graph, and what is shown of it."""

    topology: Topology
    style: Style
    edges: Edges

    @property
    def n_nodes(self) -> int:
        shown = self.style.shown_nodes
        return self.topology.n_nodes if shown is None else int(np.count_nonzero(shown))


def compose(
    subject: Subject, positions: pd.DataFrame, options: Options, most_edges: int | None = None
) -> Sheet:
    """`positions` is a layout's result. More edges than `most_edges` give way to a sample."""
    style, edges, theme = subject.style, subject.edges, options.theme
    typeface, degrees = Typeface(options.font), subject.topology.degrees()
    plane = projected(positions.to_numpy(np.float32), degrees, style.shown_nodes, options.crop)
    legends = Legends(style, edges, theme, typeface, options.font_size) if options.legend else None
    edges = edges.sample(most_edges) if most_edges else edges
    margins = _margins(subject, typeface, options)
    legend_width = legends.arrange(0, SIDE)[1] if legends else 0
    pixels, scale, area = _page(_shape(plane.box, margins), legend_width, options)

    fractions = style.node_sizes.fractions().astype(np.float32)
    points, zoom = _fitted(plane, area, margins)
    side = min(SIDE, zoom * (positions.attrs.get("picture_side") or np.inf))
    radii = side * fractions * _with_depth(plane, _FAR_SIZE)
    pen = choose_pen(edges, points, style, theme, area, side * style.node_sizes.radii[0], 1 / scale)

    stack = _stacked(style, plane, degrees)
    x, y = points[:, 0], points[:, 1]
    in_view = stack[((x >= 0) & (x <= area[0]) & (y >= 0) & (y <= area[1]))[stack]]
    placed = _labels(subject, in_view, points, radii, area, typeface, options)
    labels = list(placed.values())
    outlines = [
        Dot(float(x[node]), float(y[node]), max(float(radii[node]), 0.9), label.color, line=0.45)
        for node, label in placed.items()
        if len(in_view) > _ALL_LABELLED
    ]
    if options.legend and (outside := len(stack) - len(in_view)):
        size, muted = 0.8 * options.font_size, THEMES[theme].muted
        note = f"{counted(outside, 'node')} out of view"
        labels.append(Text(pixels[0] / scale - size, area[1] - size, note, size, muted, "end"))
    return Sheet(
        pixels,
        scale,
        area,
        THEMES[theme],
        bool(options.transparent),
        typeface,
        pen,
        edge_strokes(edges, points, radii, pen, subject.topology.directed),
        _discs(style, theme, plane, points, radii).take(stack),
        outlines,
        labels,
        legends.arrange(area[0], side)[0] if legends else [],
    )


def _shape(box: Box, margins: tuple[float, float]) -> float:
    """The width over the height of an area that `box` fills, within `margins`."""
    left, bottom, right, top = box
    spans, around = np.array([right - left, top - bottom]) + 1e-30, 2 * np.array(margins)
    width, height = around + spans * ((SIDE - around) / spans).max()
    return float(np.clip(width / height, *_SHAPES))


def _page(
    shape: float, legend: float, options: Options
) -> tuple[tuple[int, int], float, tuple[float, float]]:
    """The size in pixels, the pixels to a point, and the size in points of the graph's part."""
    across, down = SIDE * max(shape, 1) + legend, SIDE / min(shape, 1)
    usual = options.scale * across if options.scale else USUAL_WIDTH
    width = options.width or round(options.height * across / down if options.height else usual)
    height = options.height or round(width * down / across)
    if max(width, height) > max(options.width or 0, options.height or 0):
        check_side("The picture's longer side, which follows from its shape,", max(width, height))
    width, height = int(width), max(int(height), 1)
    scale = min(width / (SIDE + legend), height / SIDE)
    return (width, height), scale, (width / scale - legend, height / scale)


def _margins(subject: Subject, typeface: Typeface, options: Options) -> tuple[float, float]:
    """The room that discs, loops and labels need at the sides, and above and below."""
    style, beside = subject.style, 0.0
    # A self-loop reaches out to about twice its node's radius.
    around = _MARGIN + SIDE * style.node_sizes.radii[1] * (
        2 if len(subject.topology.loops()) else 1
    )
    if style.labels and options.labels != 0 and 0 < subject.n_nodes <= _ALL_LABELLED:
        shown = style.shown_nodes
        texts = style.labels.text(range(subject.n_nodes) if shown is None else shown.nonzero()[0])
        widths = [typeface.width(one_line(text), options.font_size) for text in texts]
        beside = min(float(np.quantile(widths, 0.75)), SIDE / 8)
    return min(around + max(beside - _MARGIN, 0), SIDE / 3), min(around, SIDE / 3)


def _fitted(
    plane: Plane, area: tuple[float, float], margins: tuple[float, float]
) -> tuple[Floats, float]:
    """Each node's place in `area` and strength of ink; and the points to a unit of the layout."""
    left, bottom, right, top = plane.box
    axes = zip(area, margins, (right - left, top - bottom), strict=True)
    zoom = min(((room - 2 * edge) / span for room, edge, span in axes if span > 1e-30), default=1.0)
    points = np.empty((len(plane.x), 3), np.float32)
    points[:, 0] = area[0] / 2 + zoom * (plane.x - (left + right) / 2)
    points[:, 1] = area[1] / 2 - zoom * (plane.y - (bottom + top) / 2)
    points[:, 2] = _with_depth(plane, _FAR_INK)
    return points, zoom


def _with_depth(plane: Plane, far: float) -> Floats | float:
    return 1.0 if plane.nearness is None else far + (1 - far) * plane.nearness


def _stacked(style: Style, plane: Plane, degrees: NDArray[np.uint32]) -> NDArray[np.intp]:
    """The nodes that are shown, from back to front. In a plane, the larger are in front."""
    if plane.nearness is None:
        keys = _importance(style.node_sizes.levels, degrees)
    else:
        keys = (65535 * plane.nearness).astype(np.uint16)
    stack = np.argsort(keys, kind="stable")
    return stack if style.shown_nodes is None else stack[style.shown_nodes[stack]]


def _importance(levels: NDArray[np.uint8], degrees: NDArray[np.uint32]) -> NDArray[np.uint16]:
    """By size and then degree, in 16 bits, which NumPy sorts by radix."""
    return 256 * levels.astype(np.uint16) + (11 * np.log1p(degrees, dtype="f4")).astype(np.uint16)


def _discs(
    style: Style, theme: Theme, plane: Plane, points: Floats, radii: Floats
) -> NDArray[np.void]:
    discs = np.empty(len(points), DISC)
    discs["x"], discs["y"], discs["radius"] = points[:, 0], points[:, 1], radii
    markers, paper = style.node_markers, THEMES[theme].paper
    discs["form"] = 0 if markers is None else _looked_up(markers.table, markers.codes)
    discs["color"] = _hazed(style.node_colors, theme, plane)
    if style.node_borders is None:
        discs["rim"] = np.clip(0.14 * (radii - 0.6), 0, 0.8)
        discs["border"] = np.array([*paper[:3], round(255 * RIM_PALLOR)], np.uint8).view(np.uint32)
    else:
        discs["rim"] = BORDER * radii * inradius(discs["form"])
        discs["border"] = _hazed(style.node_borders, theme, plane)
    return discs


def _looked_up(table: NDArray[np.uint8], codes: NDArray[np.uint8] | None) -> NDArray[np.uint8]:
    return table[:1] if codes is None else table.take(codes, axis=0)


def _hazed(colors: Colors, theme: Theme, plane: Plane) -> NDArray[np.uint32]:
    """Each node's colour as one word, paler with distance."""
    rows = np.broadcast_to(_looked_up(colors.table(theme), colors.codes), (len(plane.x), 4)).copy()
    if plane.nearness is not None:
        kept = _with_depth(plane, _FAR_COLOR)
        for channel, paper in enumerate(THEMES[theme].paper[:3].tolist()):
            rows[:, channel] = kept * rows[:, channel] + (1 - kept) * paper + 0.5
    return rows.view(np.uint32)[:, 0]


def _labels(
    subject: Subject,
    nodes: NDArray[np.intp],
    points: Floats,
    radii: Floats,
    area: tuple[float, float],
    typeface: Typeface,
    options: Options,
) -> dict[int, Text]:
    style, topology, size = subject.style, subject.topology, options.font_size
    if style.labels is None:
        return {}
    most, spacing = options.labels, 0.0
    if most is None and len(nodes) <= _ALL_LABELLED:
        most = len(nodes)
    elif most is None:
        # In a crowd, mere numbers that nobody asked for would hide more than they tell.
        are_numbers = not style.labels.chosen and style.labels.values.dtype.kind in "iuf"
        most, spacing = 0 if are_numbers else _USUAL_LABELS, _LABEL_SPACING * size
    if not most:
        return {}
    nodes = nodes[~np.asarray(pd.isna(style.labels.values.array))[nodes]]
    keys = _importance(style.node_sizes.levels[nodes], topology.degrees()[nodes])
    nodes = nodes[np.argsort(keys, kind="stable")[: -CANDIDATES - 1 : -1]]
    circles = np.column_stack([points[nodes, :2], radii[nodes]])
    edges = subject.edges if len(subject.edges) <= _AVOIDED_EDGES else subject.edges[:0]
    clutter = Clutter(area, circles, points[edges.sources, :2], points[edges.targets, :2])
    color = THEMES[options.theme].text
    return place_labels(style.labels, nodes, circles, clutter, typeface, size, color, most, spacing)
