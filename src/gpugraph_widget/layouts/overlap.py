"""Pushing overlapping discs, or balls, apart.

This is a pass over a finished picture, and no force of the simulation: discs are sized by the
picture, and components are packed, only after the forces have had their say.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Gpu, Kernel
from gpugraph_widget.layouts.space import WIDTH, Points, bounds, padded, trimmed
from gpugraph_widget.primitives import fill
from gpugraph_widget.progress import Progress
from gpugraph_widget.sizes import sizes_by_degree

BIN = Kernel("layouts/overlap_bin")
PUSH = Kernel("layouts/overlap_push")
MOVE = Kernel("layouts/overlap_move")
MAX_SWEEPS = 4096
_BATCH = 16
_LEVELS = 8
"""Discs more than 2 ** 8 times smaller than the largest count as being that size."""


def picture_side(positions: Points) -> float:
    """The length that node sizes are fractions of: the height of a view twice as wide."""
    low, high = bounds(positions)
    across, up, *deep = high - low
    return float(max(up, across / 2, *(side / 2 for side in deep))) or 1.0


def separate(
    gpu: Gpu, positions: Points, radii: NDArray[np.float64], fixed: NDArray[np.bool_]
) -> tuple[Points, float]:
    """Shifts after which no discs overlap, unless both are `fixed`; and a factor for the radii.

    The factor is 1 unless discs still overlapped after `MAX_SWEEPS`, as where fixed ones hem in a
    free one. It is then what parts them.
    """
    n, dim = positions.shape
    if not radii.any():
        return np.zeros_like(positions), 1.0
    # The device works in largest radii, and near the origin, where floats are finest.
    unit, origin = radii.max(), np.median(positions[:: 1 + n // 1024], axis=0)
    radii = np.maximum(radii / unit, 2.0**-_LEVELS)
    start = ((positions - origin) / unit).astype(np.float32)
    with Arena(gpu) as arena, Progress("prevent_overlap") as progress:
        slots = 1 << (2 * n).bit_length()
        values = {
            "n": n,
            "slots": slots,
            "levels": int(np.bitwise_or.reduce(1 << (1 - np.frexp(radii.astype("f4"))[1]))),
            "positions": arena.upload(padded(start), "f4"),
            "radii": arena.upload(np.where(fixed, -radii, radii), "f4"),
            "velocities": arena.zeros((n, WIDTH[dim]), "f4"),
            "pushes": arena.zeros((n, 4), "i4"),
            "cells": arena.zeros(2 * slots),
            "links": arena.zeros(n),
            "tally": arena.zeros(2),
        }
        kernels = [kernel(dim=dim) for kernel in (BIN, PUSH, MOVE)]
        *look, move = (gpu.bind(kernel, n, **kernel.pick(values)) for kernel in kernels)
        look = [fill(values["cells"], 0), *look]
        gpu.queue(look)
        for sweeps in range(0, MAX_SWEEPS + 1, _BATCH):
            _, depth = values["tally"].read().view("f4")
            if not depth or sweeps == MAX_SWEEPS:
                break
            progress.update(sweeps / MAX_SWEEPS)
            gpu.queue([move, *look] * _BATCH)
        moved = trimmed(values["positions"].read()) - start
    return moved * np.float32(unit), max(1 - float(depth), 0.5)


class Separation:
    """Separates a layout's nodes when asked, and remembers how far that shifted them."""

    def __init__(self, gpu: Gpu, degrees: NDArray[np.uint32]) -> None:
        self._gpu, self._degrees = gpu, degrees
        self._fractions: NDArray[np.float64] | None = None
        self._shifts: Points | None = None
        self._placed = np.zeros(0, np.intp)
        """Nodes that the user has put somewhere since the last iteration."""
        self._is_fresh = False
        self.side: float | None = None
        """What the radii were fractions of, in the last pass."""

    def resize(self, fractions: NDArray[np.float64]) -> None:
        self._fractions, self._is_fresh = fractions, False

    def forget(self) -> None:
        """To be called when the nodes move."""
        self._is_fresh, self._placed = False, self._placed[:0]

    def place(self, numbers: NDArray[np.intp]) -> None:
        self._is_fresh, self._placed = False, np.union1d(self._placed, numbers)
        if self._shifts is not None:
            self._shifts[numbers] = 0

    def apply(self, positions: Points, pinned: NDArray[np.bool_], quick: bool) -> Points:
        """`positions` without overlaps; or, if `quick`, merely shifted as they last were."""
        if not (quick or self._is_fresh) and len(positions):
            if self._fractions is None:
                self._fractions = sizes_by_degree(self._degrees).fractions()
            fixed, side = pinned.copy(), picture_side(positions)
            fixed[self._placed] = True
            self._shifts, factor = separate(self._gpu, positions, side * self._fractions, fixed)
            self.side, self._is_fresh = side * factor, True
        return positions if self._shifts is None else positions + self._shifts
