"""Prefix sums: scan the tiles, scan their totals, and add those back. No workgroup waits."""

from __future__ import annotations

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel

SCAN_TILES = Kernel("primitives/scan_tiles")
SCAN_SPREAD = Kernel("primitives/scan_spread")
SCAN_SHORT = Kernel("primitives/scan_short")
TILE = 2048
SHORT = 64


def scan_tiles(values: Buffer, totals: Buffer, tile: int) -> Dispatch:
    """Exclusive prefix sums in place within each run of `tile` values, and each run's total."""
    return values.gpu.bind(
        SCAN_TILES, len(totals) * 256, values=values, totals=totals, count=len(values), tile=tile
    )


def scan_short(values: Buffer, totals: Buffer, tile: int) -> Dispatch:
    """The same, and quicker for many tiles of up to `SHORT` values."""
    return values.gpu.bind(
        SCAN_SHORT, len(totals), values=values, totals=totals, count=len(values), tile=tile
    )


def exclusive_scan(values: Buffer) -> None:
    """Replace each value by the sum of those before it, modulo 2**32."""
    gpu, count = values.gpu, len(values)
    with Arena(gpu) as scratch:
        totals = scratch.zeros(-(-count // TILE))
        gpu.queue([scan_tiles(values, totals, TILE)])
        if len(totals) > 1:
            exclusive_scan(totals)
            gpu.run(SCAN_SPREAD, count, values=values, totals=totals, count=count, tile=TILE)
