"""Weakly connected components, by Afforest (Sutton, Ben-Nun and Barak, IPDPS 2018).

Linking each node to two neighbours already joins most of a giant component, whose nodes then need
not look at their other edges. Whatever order the threads run in, each component's root ends up
being its lowest node.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel
from gpugraph_widget.primitives import NONE, filled
from gpugraph_widget.topology import LONG_ROW, Csr

LINK = Kernel("algorithms/components_link")(long_row=LONG_ROW)
FLATTEN = Kernel("algorithms/flatten")
_TEAM = 32


def repeat_while(flag: Buffer, work: list[Dispatch]) -> None:
    """Run `work` until it leaves `flag` clear."""
    flag.gpu.queue(work)
    while flag.read()[0]:
        flag.write(np.zeros(1))
        flag.gpu.queue(work)


def component_roots(undirected: Csr) -> NDArray[np.uint32]:
    """For each node, the lowest node of its component."""
    gpu, n = undirected.arena.gpu, len(undirected.degrees)
    gpu.require("components", 4 * n)
    with Arena(gpu) as scratch:
        forest = {"parents": filled(scratch, n, 0, step=1), "unfinished": scratch.zeros(1)}
        flatten = gpu.bind(FLATTEN, n, n=n, **forest)
        work = []
        for sample in (0, 1, NONE):
            for window, pieces in zip(undirected.windows, undirected.pieces, strict=True):
                count = len(pieces) if sample == NONE else 0
                rows = {"pieces": pieces, "piece_count": count, **window.arguments()}
                threads = _TEAM * count + window.n_rows
                work.append(
                    gpu.bind(LINK, threads, sample=sample, hub=undirected.hub, **rows, **forest)
                )
            work.append(flatten)
        repeat_while(forest["unfinished"], work)
        return forest["parents"].read()


def components(undirected: Csr) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """Each node's component, and their sizes. Numbers go by falling size, then first node."""
    roots = component_roots(undirected)
    numbers = np.zeros(len(roots), np.int64)
    if not len(roots):
        return numbers, np.zeros(0, np.intp)
    # Most nodes are usually in the hub's component, so only the rest are counted one by one.
    usual = roots[undirected.hub]
    rest = np.flatnonzero(roots != usual)
    sizes = np.bincount(roots[rest], minlength=usual + 1)
    sizes[usual] = len(roots) - len(rest)
    ranked = np.flatnonzero(sizes)
    ranked = ranked[np.argsort(-sizes[ranked], kind="stable")]
    rank = np.empty_like(sizes)
    rank[ranked] = np.arange(len(ranked))
    if rank[usual]:
        numbers[:] = rank[usual]
    numbers[rest] = rank[roots[rest]]
    return numbers, sizes[ranked]
