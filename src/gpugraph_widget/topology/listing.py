"""The distinct edges as two arrays on the host."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.primitives import exclusive_scan
from gpugraph_widget.topology.csr import Csr

LIST_EDGES = Kernel("topology/list_edges")


def list_edges(
    csr: Csr, loops: NDArray[np.uint32], directed: bool
) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """The ends of the edges of `csr` and of the sorted `loops`, by source and then target."""
    gpu, kernel, done = csr.arena.gpu, LIST_EDGES(directed=directed), 0
    count = csr.n_entries // (1 if directed else 2) + len(loops)
    sources, targets = np.empty(count, np.uint32), np.empty(count, np.uint32)
    for window in csr.windows:
        first, end = window.first_row, window.first_row + window.n_rows
        own = loops[(first <= loops) & (loops < end)]
        runs = np.diff(np.r_[first - 1, own.astype(np.int64), end])
        with Arena(gpu) as scratch:
            slots = scratch.zeros(window.entry_threads + 1)
            gpu.queue([window.each_entry(kernel(listing=False), slots=slots)])
            exclusive_scan(slots)
            size = int(slots.read(window.entry_threads)[0]) + len(own)
            ends = {"sources": scratch.zeros(size), "targets": scratch.zeros(size)}
            before = scratch.upload(np.repeat(np.arange(len(runs), dtype=np.uint32), runs))
            gpu.queue(
                [window.each_entry(kernel(listing=True), slots=slots, loops_before=before, **ends)]
            )
            parts = sources[done : done + size], targets[done : done + size]
            gpu.download(zip(ends.values(), (0, 0), parts, strict=True))
            done += size
    if len(loops):
        gaps = np.flatnonzero(sources == targets)
        sources[gaps] = targets[gaps] = loops
    return sources, targets
