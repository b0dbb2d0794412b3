"""Stable least-significant-digit radix sort, eight bits a pass: count, scan, scatter."""

from __future__ import annotations

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel
from gpugraph_widget.primitives.scan import SHORT, scan_short, scan_tiles

COUNT = Kernel("primitives/sort_count")
SCATTER = Kernel("primitives/sort_scatter")
SERIAL = Kernel("primitives/sort_serial")
_TILES = 1024
"""Enough workgroups to fill a large GPU; more would only lengthen the scan."""
_LEAST_ROUNDS = 2
"""A workgroup's tile has 256 keys for each round."""
_LANES = 8
"""In a workgroup of `SERIAL`."""
_SERIAL_LENGTH = 8000
"""The most keys for a thread, which also has a fixed cost of three turns for each digit."""


def plan_sort(
    arena: Arena, columns: list[Buffer], spare: list[Buffer], bits: int
) -> tuple[list[Dispatch], list[Buffer], list[Buffer]]:
    """The work that sorts up to three `columns` by the low `bits` of the first.

    Rows move between `columns` and the equally long `spare`, whatever their types. Three columns
    can do with two spares, at the cost of scattering twice. Returns the work, the buffers in which
    it leaves the result, and the others.
    """
    gpu, count = arena.gpu, len(columns[0])
    if gpu.adapter.tuning == "software":
        threads = tiles = _LANES * max(1, -(-count // (_LANES * _SERIAL_LENGTH)))
        counter, scatter, size = SERIAL(columns=0), SERIAL, {"length": -(-count // tiles)}
    else:
        rounds = max(_LEAST_ROUNDS, -(-count // (256 * _TILES)))
        tiles = max(1, -(-count // (256 * rounds)))
        counter, scatter, size, threads = COUNT, SCATTER, {"rounds": rounds}, 256 * tiles
    table, totals = arena.zeros(256 * tiles), arena.zeros(256)
    scan = (scan_short if tiles <= SHORT else scan_tiles)(table, totals, tiles)
    work = []
    for shift in range(0, bits, 8):
        shared = {"table": table, "count": count, "shift": shift, "tiles": tiles, **size}
        work += [gpu.bind(counter, threads, keys=columns[0], **shared), scan]
        (keys, *waiting), (new_keys, *free) = columns, spare
        moved: list[Buffer] = []
        for _ in range(-(-len(waiting) // len(free)) if waiting else 1):
            batch, waiting = waiting[: len(free)], waiting[len(free) :]
            moves = {f"from{k}": column for k, column in enumerate([keys, *batch])}
            moves |= {f"to{k}": column for k, column in enumerate([new_keys, *free])}
            kernel = scatter(columns=1 + len(batch))
            work.append(gpu.bind(kernel, threads, totals=totals, **moves, **shared))
            moved, free = moved + free, batch
        columns, spare = [new_keys, *moved], [keys, *free]
    return work, columns, spare
