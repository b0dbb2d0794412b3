"""Weakly connected components, by Afforest (Sutton, Ben-Nun and Barak, IPDPS 2018).

Linking each node to two neighbours already joins most of a giant component, whose nodes then need
not look at their other edges. Whatever order the threads run in, each component's root ends up
being its lowest node.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.trees import FLATTEN
from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel
from gpugraph_widget.primitives import fill
from gpugraph_widget.topology import LONG_ROW, Csr

START = Kernel("algorithms/components_start")
LINK = Kernel("algorithms/components_link")(long_row=LONG_ROW)
SAMPLE_FROM_DEGREE = 6
"""Below this mean degree there are too few edges for sampling to spare."""
_SHARES = {"hardware": (32, 1), "software": (8, 32)}
"""Threads for a piece of a long row, and short rows for a thread."""


def _link(undirected: Csr, forest: dict[str, Buffer], edges: str) -> Iterator[Dispatch]:
    team, run = _SHARES[undirected.arena.gpu.adapter.tuning]
    for window, pieces in zip(undirected.windows, undirected.pieces, strict=True):
        count = 0 if edges == "second" else len(pieces)
        yield pieces.gpu.bind(
            LINK(edges=edges, has_pieces=count > 0, alike="labels" in forest, team=team, run=run),
            team * count + -(-window.n_rows // run),
            pieces=pieces,
            piece_count=count,
            hub=undirected.hub,
            **window.arguments(),
            **forest,
        )


def component_roots(undirected: Csr, labels: Buffer | None = None) -> NDArray[np.uint32]:
    """For each node, the lowest node of its component."""
    gpu, n = undirected.arena.gpu, len(undirected.degrees)
    gpu.require("components", 4 * n)
    with Arena(gpu) as scratch:
        forest = {"parents": scratch.zeros(n), "unfinished": scratch.zeros(1)}
        alike = {} if labels is None else {"labels": labels}
        for window in undirected.windows:
            arguments = {"parents": forest["parents"], **alike, **window.arguments()}
            gpu.run(START(alike=bool(alike)), window.n_rows, **arguments)
        flatten, link = (
            gpu.bind(FLATTEN, n, n=n, **forest),
            partial(_link, undirected, forest | alike),
        )
        if undirected.n_entries < SAMPLE_FROM_DEGREE * n:
            gpu.queue([flatten, *link("lower"), flatten])
        else:
            gpu.queue([flatten, *link("second"), flatten])
            gpu.queue([*link("outside"), flatten])
        while True:
            roots, unfinished = gpu.read(*forest.values())
            if not unfinished[0]:
                return roots
            # Some tree was too deep for one pass.
            gpu.queue([flatten, flatten, fill(forest["unfinished"], 0)])
            gpu.queue([*link("outside"), flatten])


def components(
    undirected: Csr, labels: Buffer | None = None
) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """Each node's component, and their sizes. Numbers go by falling size, then first node.

    With `labels`, only edges between equal ones count.
    """
    roots = component_roots(undirected, labels)
    if not len(roots):
        return np.zeros(0, np.int64), np.zeros(0, np.intp)
    # Most nodes are often in the hub's component, and then only the rest are counted one by one.
    usual = roots[undirected.hub]
    unusual = roots != usual
    few = 4 * np.count_nonzero(unusual) < len(roots)
    rest = np.flatnonzero(unusual) if few else slice(None)
    others = roots[rest].astype(np.intp)
    sizes = np.bincount(others, minlength=usual + 1)
    sizes[usual] += len(roots) - len(others)
    ranked = np.flatnonzero(sizes)
    ranked = ranked[np.argsort(-sizes[ranked], kind="stable")]
    rank = np.empty(len(sizes), np.int64)
    rank[ranked] = np.arange(len(ranked))
    if not few:
        return rank.take(others), sizes[ranked]
    numbers = np.zeros(len(roots), np.int64)
    numbers[rest] = rank[others]
    return numbers, sizes[ranked]
