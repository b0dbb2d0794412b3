"""Work on long arrays in blocks, on a few threads; NumPy and Arrow release the GIL."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# A block's temporaries stay in cache, and a table under one block starts no thread.
BLOCK = 1 << 17
# These loops are bound by memory, so further threads gain nothing.
_THREADS = min(8, os.cpu_count() or 1)


def map_items(work: Callable[[Item], Result], items: Sequence[Item], rows: int) -> list[Result]:
    """`work` on each item; side by side if that pays for a table of `rows` rows."""
    if rows <= BLOCK:
        return [work(item) for item in items]
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(work, items))


def map_blocks(work: Callable[[slice], Result], rows: int) -> list[Result]:
    """`work` on each of the consecutive slices that cover `rows` rows."""
    return map_items(work, [slice(at, at + BLOCK) for at in range(0, rows, BLOCK)], rows)
