"""Triangles at each node (Schank and Wagner 2005).

With edges oriented by degree, each triangle is found once: at its edge whose two ends both point to
the third node.
"""

from __future__ import annotations

from itertools import product

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Kernel, cut_short
from gpugraph_widget.progress import Progress
from gpugraph_widget.topology import Topology

TRIANGLES = Kernel("algorithms/triangles")
SEARCH_RATIO = 8
STEPS_PER_SUBMIT = {"hardware": 1 << 33, "software": 1 << 29}
"""A bound on the comparisons between two waits, for prompt interrupts and no driver reset."""


def triangles(topology: Topology) -> NDArray[np.uint32]:
    """A node is in fewer triangles than there are edges, so each count fits 32 bits."""
    gpu, oriented = topology.gpu, topology.oriented()
    csr = oriented.csr
    longest = int(csr.degrees[csr.hub]) if topology.n_nodes else 0
    size = max(1, STEPS_PER_SUBMIT[gpu.adapter.tuning] // (2 * longest + 1))
    slices = [
        (tails, owners, heads, first)
        for (tails, owners), heads in product(
            zip(csr.windows, oriented.owners, strict=True), csr.windows
        )
        for first in range(0, len(owners), size)
    ]
    with Arena(gpu) as scratch, Progress("triangles") as progress:
        counts, overrun = scratch.zeros(topology.n_nodes), scratch.zeros(1)
        for done, (tails, owners, heads, first) in enumerate(slices):
            if done:
                overrun.read()  # Waits for the last slice.
                progress.update(done / len(slices))
            end = min(first + size, len(owners))
            gpu.run(
                TRIANGLES,
                end - first,
                first_entry=first,
                end_entry=end,
                owners=owners,
                offsets=tails.offsets,
                neighbours=tails.neighbours,
                first_row=tails.first_row,
                search_ratio=SEARCH_RATIO,
                counts=counts,
                overrun=overrun,
                **heads.arguments("head_"),
            )
        result, was_cut = gpu.read(counts, overrun)
    if was_cut[0]:
        raise cut_short("triangles")
    return result
