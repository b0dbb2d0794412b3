"""Stable least-significant-digit radix sort, eight bits a pass: count, scan, scatter."""

from __future__ import annotations

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel
from gpugraph_widget.primitives.scan import SHORT, scan_short, scan_tiles

COUNT = Kernel("primitives/sort_count")
SCATTER = Kernel("primitives/sort_scatter")
_TILES = 1024
"""Enough workgroups to fill a large GPU; more would only lengthen the scan."""
_LEAST_ROUNDS = {"hardware": 2, "software": 32}
"""A tile has 256 keys for each round, and a fixed cost that is high in software."""


def plan_sort(
    arena: Arena, columns: list[Buffer], spare: list[Buffer], bits: int
) -> tuple[list[Dispatch], list[Buffer], list[Buffer]]:
    """The work that sorts up to three `columns` by the low `bits` of the first.

    Rows move between `columns` and the equally long `spare`, whatever their types. Three columns
    can do with two spares, at the cost of scattering twice. Returns the work, the buffers in which
    it leaves the result, and the others.
    """
    gpu, count = arena.gpu, len(columns[0])
    rounds = max(_LEAST_ROUNDS[gpu.adapter.tuning], -(-count // (256 * _TILES)))
    tiles = max(1, -(-count // (256 * rounds)))
    table, totals = arena.zeros(256 * tiles), arena.zeros(256)
    scan = (scan_short if tiles <= SHORT else scan_tiles)(table, totals, tiles)
    work = []
    for shift in range(0, bits, 8):
        shared = {"table": table, "count": count, "shift": shift, "tiles": tiles, "rounds": rounds}
        work += [gpu.bind(COUNT, 256 * tiles, keys=columns[0], **shared), scan]
        (keys, *waiting), (new_keys, *free) = columns, spare
        moved: list[Buffer] = []
        for _ in range(-(-len(waiting) // len(free)) if waiting else 1):
            batch, waiting = waiting[: len(free)], waiting[len(free) :]
            moves = {f"from{k}": column for k, column in enumerate([keys, *batch])}
            moves |= {f"to{k}": column for k, column in enumerate([new_keys, *free])}
            kernel = SCATTER(columns=1 + len(batch))
            work.append(gpu.bind(kernel, 256 * tiles, totals=totals, **moves, **shared))
            moved, free = moved + free, batch
        columns, spare = [new_keys, *moved], [keys, *free]
    return work, columns, spare
