"""A style's legends as marks, in columns beside the graph."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gpugraph_widget.picture.counts import counted_legends
from gpugraph_widget.picture.fonts import CAP_HEIGHT, Typeface, one_line
from gpugraph_widget.picture.palettes import Rgba
from gpugraph_widget.picture.shapes import Badge, Bar, Dot, Mark, Text
from gpugraph_widget.picture.style import (
    HALO_OPACITY,
    RAMP_TOP,
    Channel,
    Entry,
    Legend,
    Style,
    Theme,
    Tick,
)
from gpugraph_widget.picture.themes import THEMES
from gpugraph_widget.sizes import SIDE
from gpugraph_widget.tables.per_item import Ends

_MARGIN = 16
_CORE = 3
"""The radius of the node that a halo's sample surrounds."""
# In units of the text's size:
_LINE = 1.5
_GAP = 0.6
_RAMP = 9


@dataclass(frozen=True)
class _Row:
    """Marks about the row's left end and middle."""

    marks: list[Mark]
    width: float
    height: float
    count: str = ""
    is_title: bool = False


class Legends:
    """Counts are of the nodes and edges that are shown, and a category with none is left out."""

    def __init__(
        self, style: Style, ends: Ends, theme: Theme, typeface: Typeface, size: float
    ) -> None:
        self._style, self._theme = style, theme
        self._typeface, self._size, self._shades = typeface, size, THEMES[theme]
        self._legends = counted_legends(ends, style)

    def arrange(self, left: float, side: float) -> tuple[list[Mark], float]:
        """The marks from `left` on, and the width they need. `side` scales the nodes' sizes."""
        columns: list[list[_Row]] = []
        room = 0.0
        for legend in self._legends:
            rows = list(self._rows(legend, side))
            # A legend begins a column rather than be split, unless none would hold it.
            if room < sum(row.height for row in rows) <= SIDE - 2 * _MARGIN:
                room = 0
            for row in rows:
                if room < row.height:
                    columns.append([])
                    room = SIDE - 2 * _MARGIN
                columns[-1].append(row)
                room -= row.height
        marks: list[Mark] = []
        x = left + self._size
        for column in columns:
            x += self._set(column, x, marks) + _MARGIN
        return marks, x - left if columns else 0

    def _set(self, rows: list[_Row], x: float, marks: list[Mark]) -> float:
        """Adds the marks of one column, and tells its width."""
        size = self._size
        width = max(
            row.width + (size + self._typeface.width(row.count, size) if row.count else 0)
            for row in rows
        )
        y = _MARGIN - size * rows[0].is_title
        for row in rows:
            count = replace(self._text(width, row.count), color=self._shades.muted, anchor="end")
            for mark in row.marks + [count] * bool(row.count):
                marks.append(replace(mark, x=mark.x + x, y=mark.y + y + row.height / 2))
            y += row.height
        return width

    def _rows(self, legend: Legend, side: float) -> Iterator[_Row]:
        size, style = self._size, self._style
        title = one_line(legend.title) or legend.channel.replace("_", " ")
        heading = replace(self._text(0, title, size / 2), bold=True)
        width = self._typeface.width(title, size, bold=True)
        yield _Row([heading], width, (_LINE + 1.1) * size, is_title=True)
        is_node = legend.channel.startswith("node")
        if legend.channel.endswith("size"):
            yield from self._sizes(legend, side)
            return
        colors = style.part(legend.channel) if legend.channel.endswith("color") else None
        swatches = colors.table(self._theme) if colors else np.tile(self._shades.muted, (256, 1))
        extent, room = (0.42 * size, size) if is_node else (0.25 * size, 2 * size)
        if len(legend.ticks) == 1:
            only = legend.ticks[0]
            yield self._key(only.label, is_node, extent, room, swatches[only.code])
        elif legend.ticks:
            yield self._ramp(legend, swatches)
        for entry in (entry for entry in legend.entries if entry.count):
            row = self._key(entry.label, is_node, extent, room, swatches[entry.code])
            sample, text = row.marks
            if isinstance(sample, Dot):
                sample = self._sample(legend.channel, entry.code, sample)
            yield replace(row, marks=[sample, text], count=f"{entry.count:,}")

    def _sizes(self, legend: Legend, side: float) -> Iterator[_Row]:
        size, style, muted = self._size, self._style, self._shades.muted
        is_node, is_halo = legend.channel != "edge_size", legend.channel == "node_halo_size"
        if legend.channel == "node_size":
            table = side * np.geomspace(*style.node_sizes.radii, 256)
        else:
            table = style.part(legend.channel).table + _CORE * is_halo
        room = max(2 * table.max(), size) if is_node else 2 * size
        color = (muted * (1, 1, 1, HALO_OPACITY)).astype("u1") if is_halo else muted
        # What is missing has the least size, so it has no count of its own among those shown.
        steps: list[Tick | Entry] = [*reversed(legend.ticks), *legend.entries]
        for step in steps:
            row = self._key(step.label, is_node, table[step.code], room, color)
            yield replace(row, marks=row.marks + [Dot(float(room) / 2, 0, _CORE, muted)] * is_halo)

    def _sample(self, channel: Channel, code: int, dot: Dot) -> Mark:
        """What stands for a category of nodes, in place of a plain `dot`."""
        part = self._style.part(channel)
        match channel:
            case "node_border_color":
                return replace(dot, radius=0.8 * dot.radius, line=0.4 * dot.radius)
            case "node_shape" if form := int(part.table[code]):
                return replace(dot, radius=self._size / 2, form=form)
            case "node_halo_color":
                return replace(dot, color=(dot.color * (1, 1, 1, 2 * HALO_OPACITY)).astype("u1"))
            case "node_label_color" | "node_pictogram_color":
                return replace(self._text(dot.x, "A"), color=dot.color, anchor="middle", bold=True)
            case "node_pictogram" if not isinstance(image := part.table[code], str):
                return Badge(dot.x, dot.y, 0.8 * self._size, image)
            case "node_pictogram":
                return replace(self._text(dot.x, one_line(part.table[code])), anchor="middle")
        return dot

    def _key(self, label: str, is_node: bool, extent: float, room: float, color: Rgba) -> _Row:
        """A disc of radius `extent`, or a line of that width, within `room`; and its label."""
        size, extent, room = self._size, float(extent), float(room)
        if is_node:
            sample: Mark = Dot(room / 2, 0, extent, color)
        else:
            sample = Bar(0, -extent / 2, room, extent, color[None])
        text = self._text(room + _GAP * size, one_line(label))
        height = max(_LINE * size, (1 + is_node) * extent + 0.4 * size)
        width = text.x + self._typeface.width(text.text, size)
        return _Row([sample, text], width, height)

    def _ramp(self, legend: Legend, swatches: Rgba) -> _Row:
        size, ticks = self._size, legend.ticks
        length, indent = _RAMP * size, (1.3 + _GAP / 2) * size
        marks: list[Mark] = [Bar(0, -length / 2, size, length, swatches[RAMP_TOP::-1])]
        for tick in ticks:
            y = length * (0.5 - tick.code / RAMP_TOP)
            marks.append(Bar(size, y - 0.25, 0.3 * size, 0.5, self._shades.muted[None]))
            marks.append(self._text(indent, tick.label, y))
        width = indent + max(self._typeface.width(tick.label, size) for tick in ticks)
        return _Row(marks, width, length + _LINE * size)

    def _text(self, x: float, text: str, middle: float = 0) -> Text:
        return Text(x, middle + CAP_HEIGHT * self._size / 2, text, self._size, self._shades.text)
