"""Where the components are shown.

On the device each component lies about its own origin and feels no other. The main one is shown as
it is. Each other is scaled into a square cell of its own, in a block beside the main one. The
block's plan depends on the graph alone, and is measured in widths of the main component, so the
cells keep their places and never overlap, whatever the forces do.
"""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.models import Number
from gpugraph_widget.layouts.shelves import shelve
from gpugraph_widget.layouts.space import Points, bounds

_LEAST_AREA = 0.06
"""Beside a giant, the cells are enlarged towards this share of its area, so that they show."""
_LONE_SIDE = 0.02
"""But only until a lone node's cell has this side."""
_ASPECT = 1.6
_MARGIN = {2: 1.05, 3: 1.3}
"""Room around the main component. In space it must last while the camera turns."""


def _filled(bulk: Number) -> Number:
    """The share of its cell that a component spans. A small one's outer discs need the rest."""
    share: Number = 1 - 0.7 / bulk**0.5
    return share


class Packing:
    """Turns the device's positions into shown ones, and back.

    A component that the user holds or has just placed keeps its scale and shift. `release`, before
    the next iteration, sends those without a pin back to their cells.
    """

    def __init__(self, level: Level, dim: int, given: NDArray[np.intp]) -> None:
        """Components that have a `given` node start out shown as they are."""
        self._level, self._parts = level, level.parts
        count = len(self._parts.sizes)
        self._scales, self._shifts = np.ones(count), np.zeros((count, dim))
        self._as_given = self._owners(given)
        self.held = self._as_given.copy()
        self._placed = np.zeros(0, np.intp), np.zeros((0, dim))
        """Nodes that were put somewhere, and where; scaling there and back would round that."""
        self._stale = level.packed and len(given) > 0

    def _owners(self, nodes: NDArray[np.intp]) -> NDArray[np.bool_]:
        """For each satellite, whether it has one of `nodes`."""
        owners = np.zeros(len(self._parts.sizes) + 1, bool)
        owners[self._parts.numbers[nodes]] = True
        return owners[1:]

    @cached_property
    def _cells(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Each satellite's side and centre, from the middle of the main cell's right edge."""
        bulk = self._level.main_bulk
        areas = self._level.bulks / bulk
        areas *= max(1, min(_LEAST_AREA / areas.sum(), _LONE_SIDE**2 * bulk))
        sides = np.r_[1, np.minimum(np.exp2(np.round(2 * np.log2(areas)) / 4), 1)]
        step = float(sides[1:].max())
        height = max(1, step * round(math.sqrt(np.sum(sides**2) / _ASPECT) / step))
        centres = (shelve(sides, height)[1:] - (1, 0.5)) * (1, -1)
        return sides[1:], np.pad(centres, [(0, 0), (0, self._shifts.shape[1] - 2)])

    def show(self, positions: Points, gravity: float, unit: float) -> Points:
        """`positions`, changed in place. `unit` is the least width of the main cell."""
        parts = self._parts
        if not self._level.packed:
            return positions
        own = positions[parts.satellites]
        # The block stands beside the main component and those that are shown as given.
        positions[parts.satellites[~parts.spread(self._as_given)]] = positions[parts.main[0]]
        low, high = bounds(positions)
        extent = float((high - low).max())
        width = max(extent, unit) / _filled(self._level.main_bulk)
        # Gravity draws the components together.
        pitch = width * (_MARGIN[len(low)] + 0.3 / (1 + gravity))
        origin = (low + high) / 2
        origin[0] = high[0] + (pitch - extent) / 2

        (sides, centres), free = self._cells, ~self.held
        lows, highs = (end.reduceat(own, parts.starts) for end in (np.minimum, np.maximum))
        extents = (highs - lows).max(axis=1).astype(np.float64)
        room = sides * width * _filled(self._level.bulks)
        scales = np.divide(room, extents, out=np.ones_like(room), where=extents > 0)
        shifts = origin + centres * pitch - (lows + highs) / 2 * scales[:, None]
        self._scales[free], self._shifts[free] = scales[free], shifts[free]

        own = own * parts.spread(self._scales)[:, None] + parts.spread(self._shifts)
        positions[parts.satellites] = own
        positions[self._placed[0]] = self._placed[1]
        return positions

    def has_free(self, nodes: NDArray[np.intp]) -> bool:
        """Whether one of `nodes` is in a component that follows its cell."""
        return bool((self._owners(nodes) & ~self.held).any())

    def hold(self, nodes: NDArray[np.intp]) -> None:
        """Keep the components of `nodes` as they were last shown."""
        self.held |= self._owners(nodes)
        self.reconsider()

    def reconsider(self) -> None:
        """Have the next `release` look at the pins."""
        self._stale = self._level.packed

    def place(self, nodes: NDArray[np.intp], places: NDArray[np.float64]) -> NDArray[np.float64]:
        """The device's positions for `nodes`, which are held, to be shown at `places`."""
        inside = np.flatnonzero(self._parts.numbers[nodes])
        owners = self._parts.numbers[nodes[inside]] - 1
        earlier, where = self._placed
        kept = ~np.isin(earlier, nodes)
        self._placed = np.r_[earlier[kept], nodes[inside]], np.r_[where[kept], places[inside]]
        result = places.copy()
        result[inside] = (places[inside] - self._shifts[owners]) / self._scales[owners, None]
        return result

    def release(self, pinned: NDArray[np.bool_]) -> NDArray[np.bool_] | None:
        """Let go of what has no pin. Returns which satellites that frees, if any."""
        if not self._stale:
            return None
        self._stale = False
        nodes, places = self._placed
        self._placed = nodes[pinned[nodes]], places[pinned[nodes]]
        freed = self.held & ~self._owners(np.flatnonzero(pinned))
        self.held &= ~freed
        self._as_given &= ~freed
        return freed if freed.any() else None

    def recentre(self, positions: Points, satellites: NDArray[np.bool_]) -> Points:
        """`positions`, with the chosen satellites shifted in place to lie about the origin."""
        parts = self._parts
        centres = parts.sums(positions) * (satellites / parts.sizes)[:, None]
        positions[parts.satellites] -= parts.spread(centres)
        return positions
