"""Which nodes get a label, and where: the most important first, and none over another."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.picture.fonts import CAP_HEIGHT, Typeface, one_line
from gpugraph_widget.picture.palettes import Rgba
from gpugraph_widget.picture.shapes import Text
from gpugraph_widget.picture.style import Labels

CANDIDATES = 10_000
"""Only this many of the most important nodes are considered."""
_OBSTACLES = 1500
"""Labels keep clear of this many of the most important nodes, where they can."""
_TRIES = 6
"""Nodes to try, at most, for each label that is wanted."""
_CELL = 0.5
_STEPS = 128
"""The places along an edge at which it counts."""
_EDGE_COST = 8
"""For each unit of length. A square of a disc costs as much as its radius."""

Floats = NDArray[np.float32]


class _Map:
    """A number for each small square of the picture."""

    def __init__(self, area: tuple[float, float]) -> None:
        self.area = area
        self._cells = np.zeros((int(area[1] / _CELL) + 1, int(area[0] / _CELL) + 1), np.float32)

    def around(self, x: float, y: float, across: float, down: float) -> Floats:
        """A view of the squares within these distances of a point."""
        rows, columns = (
            slice(max(int((at - reach) / _CELL), 0), max(int((at + reach) / _CELL) + 1, 0))
            for at, reach in ((y, down), (x, across))
        )
        return self._cells[rows, columns]


class Clutter(_Map):
    """What it costs to cover each square. `circles` go by falling importance."""

    def __init__(
        self, area: tuple[float, float], circles: Floats, starts: Floats, ends: Floats
    ) -> None:
        super().__init__(area)
        steps = np.linspace(0, 1, _STEPS, dtype=np.float32)[:, None, None]
        columns, rows = np.reshape((starts + steps * (ends - starts)) / _CELL, (-1, 2)).T
        lengths = np.tile(np.hypot(*(ends - starts).T) / _STEPS, _STEPS)
        inside = (
            (columns >= 0) & (rows >= 0) & (columns < area[0] / _CELL) & (rows < area[1] / _CELL)
        )
        cells = rows[inside].astype(np.intp), columns[inside].astype(np.intp)
        np.add.at(self._cells, cells, _EDGE_COST * lengths[inside])
        for x, y, radius in circles[:_OBSTACLES].tolist():
            self.around(x, y, 0.85 * radius, 0.85 * radius)[:] = radius


def place_labels(
    labels: Labels,
    nodes: NDArray[np.intp],
    circles: Floats,
    clutter: Clutter,
    typeface: Typeface,
    size: float,
    color: Rgba,
    most: int,
    spacing: float,
) -> dict[int, Text]:
    """Up to `most` labels, by node, for `nodes`, which go by falling importance.

    `circles` has the x, y and radius of each. No two labelled nodes are within `spacing`.
    """
    area = clutter.area
    taken, crowded = _Map(area), _Map(area)
    placed: dict[int, Text] = {}
    tries, down = _TRIES * most + 200, 0.55 * size
    for node, (x, y, radius) in zip(nodes.tolist(), circles.tolist(), strict=True):
        if len(placed) == most or not tries:
            break
        if crowded.around(x, y, 0, 0).any() or taken.around(x, y, 0, 0).any():
            continue
        if not (text := one_line(labels.text([node])[0])):
            continue
        tries -= 1
        across = typeface.width(text, size) / 2
        free = [
            (float(clutter.around(*spot, across, 0.8 * down).sum()), turn, spot)
            for turn, spot in enumerate(_spots(x, y, radius + 0.2 * size, across, down))
            if across <= spot[0] <= area[0] - across
            and down <= spot[1] <= area[1] - down
            and not taken.around(*spot, across, down).any()
        ]
        if not free:
            continue
        middle, level = min(free)[2]
        taken.around(middle, level, across + 0.3 * size, down)[:] = 1
        taken.around(x, y, 0.7 * radius, 0.7 * radius)[:] = 1
        crowded.around(x, y, spacing, spacing)[:] = spacing
        # Anchored at the side of its node, it stays there in a viewer that has another font.
        side = int(np.sign(middle - x))
        start, baseline = middle - side * across, level + CAP_HEIGHT * size / 2
        placed[node] = Text(start, baseline, text, size, color, ("middle", "start", "end")[side])
    return placed


def _spots(x: float, y: float, gap: float, across: float, down: float) -> list[tuple[float, float]]:
    """Where the middle of a label might be, the best first."""
    sides = [(gap + across, 0), (-gap - across, 0), (0, -gap - down), (0, gap + down)]
    corners = [(i * (0.7 * gap + across), j * (0.7 * gap + down)) for i in (1, -1) for j in (-1, 1)]
    return [(x + right, y + below) for right, below in sides + corners]
