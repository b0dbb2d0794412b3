"""Stable least-significant-digit radix sort, eight bits a pass: count, scan, scatter."""

from __future__ import annotations

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel
from gpugraph_widget.primitives.scan import scan_tiles

COUNT = Kernel("primitives/sort_count")
SCATTER = Kernel("primitives/sort_scatter")
_TILES = 1024
"""Enough workgroups to fill a large GPU; more would only lengthen the scan."""


def plan_sort(
    arena: Arena, columns: list[Buffer], spare: list[Buffer], bits: int
) -> tuple[list[Dispatch], list[Buffer], list[Buffer]]:
    """The work that sorts up to three `columns` by the low `bits` of the first.

    Rows move back and forth between `columns` and the equally shaped `spare`. Returns the work,
    the buffers in which it leaves the result, and the others.
    """
    gpu, count = arena.gpu, len(columns[0])
    rounds = max(2, -(-count // (256 * _TILES)))
    tiles = max(1, -(-count // (256 * rounds)))
    table, totals = arena.zeros(256 * tiles), arena.zeros(256)
    scan = scan_tiles(table, totals, tiles)
    work = []
    for shift in range(0, bits, 8):
        shared = {"table": table, "count": count, "shift": shift, "tiles": tiles, "rounds": rounds}
        moves = {f"from{k}": column for k, column in enumerate(columns)}
        moves |= {f"to{k}": column for k, column in enumerate(spare)}
        work += [
            gpu.bind(COUNT, 256 * tiles, keys=columns[0], **shared),
            scan,
            gpu.bind(SCATTER(columns=len(columns)), 256 * tiles, totals=totals, **moves, **shared),
        ]
        columns, spare = spare, columns
    return work, columns, spare
