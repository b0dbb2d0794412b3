"""Where labels go: each where it covers the least, and none over another."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.picture.fonts import CAP_HEIGHT, Typeface
from gpugraph_widget.picture.shapes import Text
from gpugraph_widget.picture.strokes import along_curves

_ANCHORS: Final = ("middle", "start", "end")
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
        self,
        area: tuple[float, float],
        circles: Floats,
        starts: Floats,
        ends: Floats,
        curvature: float,
    ) -> None:
        super().__init__(area)
        steps = np.linspace(0, 1, _STEPS, dtype=np.float32)[:, None, None]
        columns, rows = np.reshape(along_curves(starts, ends, curvature, steps) / _CELL, (-1, 2)).T
        lengths = np.tile(np.hypot(*(ends - starts)[:, :2].T) / _STEPS, _STEPS)
        inside = (
            (columns >= 0) & (rows >= 0) & (columns < area[0] / _CELL) & (rows < area[1] / _CELL)
        )
        cells = rows[inside].astype(np.intp), columns[inside].astype(np.intp)
        np.add.at(self._cells, cells, _EDGE_COST * lengths[inside])
        for x, y, radius in circles[:_OBSTACLES].tolist():
            self.around(x, y, 0.85 * radius, 0.85 * radius)[:] = radius


class Placer:
    """Puts labels on one picture, the most important first."""

    def __init__(self, clutter: Clutter, typeface: Typeface) -> None:
        self._clutter, self._typeface = clutter, typeface
        self._taken = _Map(clutter.area)

    def beside_nodes(
        self,
        nodes: NDArray[np.intp],
        circles: Floats,
        label_of: Callable[[int], Text],
        most: int,
        spacing: float,
    ) -> dict[int, Text]:
        """Up to `most` labels, by node. No two labelled nodes are within `spacing`.

        `circles` has the x, y and radius of each of `nodes`.
        """
        taken, crowded = self._taken, _Map(self._clutter.area)
        placed: dict[int, Text] = {}
        tries = _TRIES * most + 200
        for node, (x, y, radius) in zip(nodes.tolist(), circles.tolist(), strict=True):
            if len(placed) == most or not tries:
                break
            if crowded.around(x, y, 0, 0).any() or taken.around(x, y, 0, 0).any():
                continue
            if not (label := label_of(node)).text:
                continue
            tries -= 1
            across, down = self._reach(label)
            put = self.at_best(label, _spots(x, y, radius + 0.2 * label.size, across, down))
            if put is None:
                continue
            taken.around(x, y, 0.7 * radius, 0.7 * radius)[:] = 1
            crowded.around(x, y, spacing, spacing)[:] = spacing
            # Anchored at the side of its node, it stays there in a viewer that has another font.
            side = int(np.sign(put.x - x))
            placed[node] = replace(put, x=put.x - side * across, anchor=_ANCHORS[side])
        return placed

    def at_best(
        self, label: Text, spots: Sequence[Sequence[float]], in_turn: bool = False
    ) -> Text | None:
        """`label` centred on the free spot that has the least clutter or, `in_turn`, is first."""
        (width, height), (across, down) = self._clutter.area, self._reach(label)
        free = [
            (x, y)
            for x, y in spots
            if across <= x <= width - across
            and down <= y <= height - down
            and not self._taken.around(x, y, across, down).any()
        ]
        if not free:
            return None
        x, y = min(
            free[: 1 if in_turn else None],
            key=lambda spot: float(
                self._clutter.around(spot[0], spot[1], across, 0.8 * down).sum()
            ),
        )
        self._taken.around(x, y, across + 0.3 * label.size, down)[:] = 1
        return replace(label, x=x, y=y + CAP_HEIGHT * label.size / 2, anchor="middle")

    def _reach(self, label: Text) -> tuple[float, float]:
        return self._typeface.width(label.text, label.size) / 2, 0.55 * label.size


def _spots(x: float, y: float, gap: float, across: float, down: float) -> list[tuple[float, float]]:
    """Where the middle of a label might be, the best first."""
    sides = [(gap + across, 0), (-gap - across, 0), (0, -gap - down), (0, gap + down)]
    corners = [(i * (0.7 * gap + across), j * (0.7 * gap + down)) for i in (1, -1) for j in (-1, 1)]
    return [(x + right, y + below) for right, below in sides + corners]
