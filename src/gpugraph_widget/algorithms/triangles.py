"""Triangles at each node (Schank and Wagner 2005).

With edges oriented by degree, each triangle is found once: at its edge whose two ends both point to
the third node. In a dense graph, rows of bits are quicker to intersect than lists.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel, cut_short
from gpugraph_widget.progress import Progress
from gpugraph_widget.topology import Topology
from gpugraph_widget.topology.oriented import Oriented

TRIANGLES = Kernel("algorithms/triangles")
DENSE = Kernel("algorithms/triangles_dense")
SEARCH_RATIO = 8
DENSE_FROM = 1 / 32
"""The share of all pairs that are edges."""
_MOST_DENSE_NODES = 1 << 16
"""Twice a node's triangles then fit 32 bits."""
STEPS_PER_SUBMIT = {"hardware": 1 << 33, "software": 1 << 29}
"""A bound on the comparisons between two waits, for prompt interrupts and no driver reset."""


def triangles(topology: Topology) -> NDArray[np.uint32]:
    """A node is in fewer triangles than there are edges, so each count fits 32 bits."""
    gpu, oriented, n = topology.gpu, topology.oriented(), topology.n_nodes
    quads = -(-n // 128)
    fits = n <= _MOST_DENSE_NODES and 16 * quads * n <= gpu.max_binding
    # In a tiny graph, bits would save less than their extra pass costs.
    is_dense = fits and quads > 1 and 2 * oriented.csr.n_entries >= DENSE_FROM * n * n
    with Arena(gpu) as scratch, Progress("triangles") as progress:
        counts, overrun = scratch.zeros(n), scratch.zeros(1)
        if is_dense:
            slices = list(_by_bits(oriented, counts, scratch.zeros((n, 4 * quads))))
        else:
            slices = list(_by_lists(oriented, counts, overrun))
        for done, work in enumerate(slices):
            if done:
                overrun.read()  # Waits for the last slice.
                progress.update(done / len(slices))
            gpu.queue([work])
        result, was_cut = gpu.read(counts, overrun)
    if was_cut[0]:
        raise cut_short("triangles")
    return result // 2 if is_dense else result


def _sliced(kernel: Kernel, owners: Buffer, steps: int, **arguments: object) -> Iterator[Dispatch]:
    """The work on the edges of `owners`, each of which takes up to so many `steps`."""
    gpu, count = owners.gpu, len(owners)
    size = max(1, STEPS_PER_SUBMIT[gpu.adapter.tuning] // steps)
    for first in range(0, count, size):
        span = {"first_entry": first, "end_entry": min(first + size, count)}
        yield gpu.bind(kernel, min(size, count - first), owners=owners, **span, **arguments)


def _by_lists(oriented: Oriented, counts: Buffer, overrun: Buffer) -> Iterator[Dispatch]:
    csr = oriented.csr
    longest = int(csr.degrees[csr.hub]) if len(counts) else 0
    with_owners = zip(csr.windows, oriented.owners, strict=True)
    for (tails, owners), heads in product(with_owners, csr.windows):
        yield from _sliced(
            TRIANGLES,
            owners,
            2 * longest + 1,
            offsets=tails.offsets,
            neighbours=tails.neighbours,
            first_row=tails.first_row,
            search_ratio=SEARCH_RATIO,
            counts=counts,
            overrun=overrun,
            **heads.arguments("head_"),
        )


def _by_bits(oriented: Oriented, counts: Buffer, matrix: Buffer) -> Iterator[Dispatch]:
    words = matrix.shape[1]
    values = {"matrix": matrix, "quads": words // 4, "counts": counts}
    for kernel in (DENSE(counting=False), DENSE(counting=True)):
        for window, owners in zip(oriented.csr.windows, oriented.owners, strict=True):
            own = kernel.pick(values)
            yield from _sliced(kernel, owners, 2 * words, neighbours=window.neighbours, **own)
