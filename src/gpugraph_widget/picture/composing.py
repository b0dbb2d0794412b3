"""From a layout and a style to the shapes of a picture."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.picture.discs import halo_discs, node_discs, widest_halo
from gpugraph_widget.picture.fonts import Typeface
from gpugraph_widget.picture.framing import Box
from gpugraph_widget.picture.legends import Legends
from gpugraph_widget.picture.lettering import ALL_LABELLED, Lettering
from gpugraph_widget.picture.options import Options, check_side
from gpugraph_widget.picture.projection import Plane, projected
from gpugraph_widget.picture.shapes import Dot, Pen, Sheet, Text
from gpugraph_widget.picture.strokes import Edges, along_curves, choose_pen, edge_layers
from gpugraph_widget.picture.style import Style
from gpugraph_widget.sizes import SIDE
from gpugraph_widget.tables.messages import counted
from gpugraph_widget.tables.per_item import Ends
from gpugraph_widget.topology import Topology

USUAL_WIDTH = 2000
_MARGIN = 12
_SHAPES = (0.7, 2.0)
"""The least and greatest width over height that the graph's part takes of its own accord."""
_FAR_SIZE, _FAR_INK = 0.65, 0.25
"""In 3D, the shares of these that are left at the back."""
_FRAMED_CURVES = 2000
"""Up to this many edges, the picture makes room for their bends."""

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Subject:
    """A graph, and what is shown of it."""

    topology: Topology
    style: Style
    ends: Ends
    """Of all the edges, shown or not."""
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
    legends = (
        Legends(style, subject.ends, theme, typeface, options.font_size) if options.legend else None
    )
    edges = edges.sample(most_edges) if most_edges else edges
    lettering = Lettering(style, typeface, options)
    plane, margins = _with_bends(plane, edges, style.curvature), _margins(subject, lettering)
    legend_width = legends.arrange(0, SIDE)[1] if legends else 0
    pixels, scale, area = _page(_shape(plane.box, margins), legend_width, options)

    fractions = style.node_sizes.fractions().astype(np.float32)
    points, zoom = _fitted(plane, area, margins)
    side = min(SIDE, zoom * (positions.attrs.get("picture_side") or np.inf))
    radii = side * fractions * plane.fading_to(_FAR_SIZE)

    def pen_for(sample: Edges, count: int) -> Pen:
        least_radius = side * style.node_sizes.radii[0]
        return choose_pen(sample, count, points, style, theme, area, least_radius, 1 / scale)

    importance = _importance(style.node_sizes.levels, degrees)
    stack = _stacked(style, plane, importance)
    x, y = points[:, 0], points[:, 1]
    is_in_view = ((x >= 0) & (x <= area[0]) & (y >= 0) & (y <= area[1]))[stack]
    in_view, discs = stack[is_in_view], node_discs(style, options, plane, points, radii).take(stack)
    halos = halo_discs(style, options, plane, stack, discs)
    placed, of_edges = lettering.labels(in_view, importance, subject.edges, points, radii, area)
    labels = [*placed.values(), *of_edges]
    outlines = [
        Dot(float(x[node]), float(y[node]), max(float(radii[node]), 0.9), label.color, line=0.45)
        for node, label in placed.items()
        if len(in_view) > ALL_LABELLED * style.label_density
    ]
    if options.legend and (outside := len(stack) - len(in_view)):
        size, muted = 0.8 * options.font_size, options.shades.muted
        note = f"{counted(outside, 'node')} out of view"
        labels.append(Text(pixels[0] / scale - size, area[1] - size, note, size, muted, "end"))
    return Sheet(
        pixels,
        scale,
        area,
        options.shades,
        bool(options.transparent),
        typeface,
        [*edge_layers(edges, pen_for, points, radii, subject.topology.directed, style.curvature)],
        np.concatenate([halos, discs]) if len(halos) else discs,
        len(halos),
        lettering.pictograms(in_view, discs[is_in_view]) if style.pictograms else [],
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


def _with_bends(plane: Plane, edges: Edges, curvature: float) -> Plane:
    """With a box that also holds the curves between the nodes in it."""
    if not curvature or len(edges) > _FRAMED_CURVES:
        return plane
    low, high = np.array(plane.box, np.float32).reshape(2, 2)
    ends = np.array([(plane.x[end], plane.y[end]) for end in (edges.sources, edges.targets)])
    ends = ends.transpose(0, 2, 1)
    starts, stops = ends[:, ((ends >= low) & (ends <= high)).all(axis=(0, 2))]
    shares = np.linspace(0, 1, 9, dtype=np.float32)[:, None, None]
    # Here y runs up, which swaps left and right.
    reached = np.vstack([*along_curves(starts, stops, -curvature, shares), low, high])
    return replace(plane, box=(*reached.min(axis=0).tolist(), *reached.max(axis=0).tolist()))


def _margins(subject: Subject, lettering: Lettering) -> tuple[float, float]:
    """The room that discs, halos, loops and labels need at the sides, and above and below."""
    style, beside = subject.style, 0.0
    radius = SIDE * style.node_sizes.radii[1]
    # A self-loop reaches out to about twice its node's radius.
    loop = radius if len(subject.topology.loops()) else 0
    around = _MARGIN + radius + max(loop, widest_halo(style))
    if style.labels and lettering.options.labels != 0 and 0 < subject.n_nodes <= ALL_LABELLED:
        shown = style.shown_nodes
        nodes = range(subject.n_nodes) if shown is None else shown.nonzero()[0].tolist()
        widths = [lettering.typeface.width(t.text, t.size) for t in map(lettering.label, nodes)]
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
    points[:, 2] = plane.fading_to(_FAR_INK)
    return points, zoom


def _stacked(style: Style, plane: Plane, importance: NDArray[np.uint16]) -> NDArray[np.intp]:
    """The nodes that are shown, from back to front. In a plane, the larger are in front."""
    keys: NDArray[np.integer] = importance
    if plane.nearness is not None:
        keys = (65535 * plane.nearness).astype(np.uint16)
    elif style.node_layers is not None:
        keys = style.node_layers.astype(np.uint64) << 16 | importance
    stack = np.argsort(keys, kind="stable")
    return stack if style.shown_nodes is None else stack[style.shown_nodes[stack]]


def _importance(levels: NDArray[np.uint8], degrees: NDArray[np.uint32]) -> NDArray[np.uint16]:
    """By size and then degree, in 16 bits, which NumPy sorts by radix."""
    return 256 * levels.astype(np.uint16) + (11 * np.log1p(degrees, dtype="f4")).astype(np.uint16)
