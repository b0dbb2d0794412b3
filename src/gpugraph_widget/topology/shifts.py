"""The nodes in random shifts, for work in which neighbours should seldom act at the same time."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer, GpuError
from gpugraph_widget.topology.segments import cut_rows

SHIFTS = 8
PART = 32
"""The entries that one thread holds."""
BALLOT_WORDS = 4 + 6 * PART
"""The scratch space for each part of a long row."""


@dataclass(frozen=True)
class Shift:
    """Rows of one window, cut into the parts of `include/moves.wgsl`, from the longest down."""

    window: int
    parts: Buffer
    shared: int
    """So many of the first parts belong to rows that have several."""


def cut_shifts(arena: Arena, offsets: list[NDArray[np.uint32]]) -> list[Shift]:
    """The shifts of the windows that have these `offsets`. Empty rows are in none."""
    gpu, shifts, first_row = arena.gpu, [], 0
    gpu.require("Sharing out the rows", sum(20 * (len(b) + int(b[-1]) // PART) for b in offsets))
    for window, bounds in enumerate(offsets):
        degrees = np.diff(bounds)
        # A thread loads four entries at a time, so those with as many loads go side by side.
        loads = np.minimum((degrees + 3) // 4, PART // 4 + 1).astype(np.uint8)
        drawn = np.random.default_rng(window).integers(SHIFTS, size=len(loads), dtype=np.uint8)
        keys = 16 * drawn + (15 - loads)
        order, ends = (
            np.argsort(keys, kind="stable"),
            np.bincount(keys, minlength=16 * SHIFTS).cumsum(),
        )
        for start, end in zip([0, *ends[15:-1:16]], ends[14::16], strict=True):
            for rows in _fitting(arena, order[start:end], degrees):
                rows, starts, stops, counts = cut_rows(bounds, rows, PART)
                firsts = np.arange(len(rows), dtype=np.uint32) - (starts - bounds[rows]) // PART
                table = np.column_stack(
                    [(first_row + rows).astype("u4"), starts, stops, firsts, counts]
                )
                shifts.append(Shift(window, arena.upload(table), int(np.count_nonzero(counts > 1))))
        first_row += len(degrees)
    return shifts


def _fitting(
    arena: Arena, rows: NDArray[np.intp], degrees: NDArray[np.uint32]
) -> list[NDArray[np.intp]]:
    """`rows` in as many runs as it takes for the parts and the scratch space to fit a binding."""
    counts = (degrees[rows] + (PART - 1)) // PART
    shared = int(counts.sum(where=counts > 1))
    if (
        max(20 * len(rows), 4 * len(rows) + 4 * (1 + BALLOT_WORDS) * shared)
        <= arena.gpu.max_binding // 2
    ):
        return [rows] if len(rows) else []
    if len(rows) == 1:
        most = arena.gpu.max_binding // 8 // (1 + BALLOT_WORDS) * PART
        raise GpuError(
            f"One node has {degrees[rows[0]]:,} neighbours, and community detection on "
            f"{arena.gpu.adapter.name} takes at most {most:,}."
        )
    return [run for half in np.array_split(rows, 2) for run in _fitting(arena, half, degrees)]
