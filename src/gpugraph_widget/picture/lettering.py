"""Which nodes and edges of a saved picture get text, and how it looks."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.picture.fonts import CAP_HEIGHT, Typeface, one_line
from gpugraph_widget.picture.labelling import Clutter, Placer
from gpugraph_widget.picture.markers import inradius
from gpugraph_widget.picture.options import Options
from gpugraph_widget.picture.palettes import Rgba
from gpugraph_widget.picture.shapes import Badge, Dot, Pictogram, Text
from gpugraph_widget.picture.strokes import Edges, along_curves
from gpugraph_widget.picture.style import LUMA, Style, code_of
from gpugraph_widget.picture.themes import THEMES

ALL_LABELLED = 150
"""Up to this many nodes, each gets a label if there is room."""
_CANDIDATES = 10_000
"""Only this many of the most important nodes are considered."""
_AVOIDED_EDGES = 2000
"""Labels keep clear of the edges if there are no more than this."""
_USUAL_LABELS = 30
_LABEL_SPACING = 2.5
"""Between the nodes that get those, in units of the text's size."""
_LABELLED_EDGES = 200
"""Where more have labels, none is drawn."""
_ALONG = ((0.5, 0.38, 0.62), (0.66, 0.76, 0.56))
"""Where an edge's label may be; and that of one of a two-way pair, which is nearer its arrow."""
_PICTOGRAMS = 1000
_LEAST_RADIUS = 4
"""For a pictogram."""
_MOST_COVERS = 24
"""Behind more nodes than this, a pictogram is buried."""

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Lettering:
    style: Style
    typeface: Typeface
    options: Options

    def label(self, node: int) -> Text:
        """It has no place yet."""
        style, theme = self.style, self.options.theme
        size, color = self.options.font_size, THEMES[theme].text
        if style.label_sizes:
            size = float(style.label_sizes.table[code_of(style.label_sizes, node)])
        if style.label_colors:
            color = style.label_colors.table(theme)[code_of(style.label_colors, node)]
        text = style.labels.text([node])[0] if style.labels else ""
        return Text(0, 0, one_line(text), size, color)

    def labels(
        self,
        nodes: NDArray[np.intp],
        importance: NDArray[np.uint16],
        edges: Edges,
        points: Floats,
        radii: Floats,
        area: tuple[float, float],
    ) -> tuple[dict[int, Text], list[Text]]:
        """Those of `nodes`, by node, and those of `edges`. The other arrays are of all nodes."""
        style, (most, spacing) = self.style, self._quota(len(nodes))
        if not most and (self.options.labels == 0 or style.edge_labels is None):
            return {}, []
        if style.labels:
            nodes = nodes[~np.asarray(pd.isna(style.labels.values.array))[nodes]]
        nodes = nodes[np.argsort(importance[nodes], kind="stable")[: -_CANDIDATES - 1 : -1]]
        circles = np.column_stack([points[nodes, :2], radii[nodes]])
        avoided = edges if len(edges) <= _AVOIDED_EDGES else edges[:0]
        ends = points[avoided.sources], points[avoided.targets]
        placer = Placer(Clutter(area, circles, *ends, style.curvature), self.typeface)
        of_nodes = placer.beside_nodes(nodes, circles, self.label, most, spacing)
        return of_nodes, self._edge_labels(placer, edges, points, radii)

    def pictograms(self, nodes: NDArray[np.intp], discs: NDArray[np.void]) -> list[Pictogram]:
        """For those of `nodes` that are large enough, and not hidden by others.

        They go from back to front, as their `discs` do.
        """
        if (part := self.style.pictograms) is None:
            return []
        large = np.flatnonzero(discs["radius"] >= _LEAST_RADIUS)[-_PICTOGRAMS:]
        nodes, discs = nodes[large], discs[large]
        x, y, radii = (discs[name].astype(float) for name in ("x", "y", "radius"))
        apart = np.hypot(x[:, None] - x, y[:, None] - y)
        colors = discs["color"].copy().view(np.uint8).reshape(-1, 4)
        rooms = radii * inradius(discs["form"])
        covered = np.triu(apart < rooms[:, None] + radii, 1)
        hidden = np.triu(apart + 0.9 * rooms[:, None] < rooms, 1).any(axis=1)
        dots = [
            Dot(x[at], y[at], radii[at], colors[at], form=form)
            for at, form in enumerate(discs["form"].tolist())
        ]
        found = []
        for at in np.flatnonzero(~hidden & (covered.sum(axis=1) <= _MOST_COVERS)):
            pictogram = part.table[code_of(part, nodes[at])]
            mark: Text | Badge
            if not isinstance(pictogram, str):
                mark = Badge(x[at], y[at], rooms[at], pictogram)
            elif text := one_line(pictogram):
                size = 1.4 * rooms[at] / max(self.typeface.width(text, 1), 1)
                ink = self._pictogram_ink(nodes[at], bool(colors[at, :3] @ LUMA > 150))
                mark = Text(x[at], y[at] + CAP_HEIGHT * size / 2, text, size, ink, "middle")
            else:
                continue
            found.append(Pictogram(mark, [dots[front] for front in np.flatnonzero(covered[at])]))
        return found

    def _pictogram_ink(self, node: int, is_pale: bool) -> Rgba:
        if colors := self.style.pictogram_colors:
            own: Rgba = colors.table(self.options.theme)[code_of(colors, node)]
            if own[3]:
                return own
        return THEMES["light"].text if is_pale else THEMES["light"].paper

    def _quota(self, n_nodes: int) -> tuple[int, float]:
        """The most labels for so many nodes in view, and the space between those that get one."""
        labels, density = self.style.labels, self.style.label_density
        if labels is None or self.options.labels is not None:
            return (labels and self.options.labels) or 0, 0
        if n_nodes <= ALL_LABELLED * density:
            return n_nodes, 0
        # In a crowd, mere numbers that nobody asked for would hide more than they tell.
        if not labels.chosen and labels.values.dtype.kind in "iuf" and density == 1:
            return 0, 0
        spacing = _LABEL_SPACING * self.options.font_size / density**0.5
        return round(_USUAL_LABELS * density), spacing

    def _edge_labels(
        self, placer: Placer, edges: Edges, points: Floats, radii: Floats
    ) -> list[Text]:
        labels, options = self.style.edge_labels, self.options
        if labels is None or edges.numbers is None:
            return []
        has_one = ~np.asarray(pd.isna(labels.values.array))[edges.numbers]
        chosen = np.flatnonzero(has_one & (edges.sources != edges.targets))
        if len(chosen) > _LABELLED_EDGES * self.style.label_density:
            return []
        texts, edges = labels.text(edges.numbers[chosen]), edges[chosen]
        starts, ends = points[edges.sources], points[edges.targets]
        shares = np.array(_ALONG, np.float32)[edges.two_way(edges).astype(int)].T[:, :, None]
        spots = np.stack([along_curves(starts, ends, self.style.curvature, t) for t in shares], 1)
        rooms = np.hypot(*(ends - starts)[:, :2].T) - radii[edges.sources] - radii[edges.targets]
        size, color = 0.85 * options.font_size, THEMES[options.theme].muted
        placed = (
            placer.at_best(Text(0, 0, text, size, color), places, in_turn=True)
            for text, places, room in zip(map(one_line, texts), spots.tolist(), rooms, strict=True)
            if text and room > 2 * size
        )
        return list(filter(None, placed))
