"""The grid repulsion tier: a fast multipole method over nodes in Hilbert order.

Each iteration summarises runs of nodes as a pyramid of cells, and descends that pyramid once per
group of 32 nodes. Cells hold equal numbers of nodes, so they adapt to dense cores and far outliers
alike. See Greengard and Rokhlin (1987) for the series.

The summaries always fit the present positions, so an old order costs time but not accuracy.
"""

from __future__ import annotations

from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.layouts.nodes import Nodes
from gpugraph_widget.primitives import plan_sort

_LEAF = 8
KEYS = Kernel("layouts/grid_keys")
SUMMARISE = Kernel("layouts/grid_summarise")(leaf=_LEAF)
FIELD = Kernel("layouts/grid_field")(leaf=_LEAF, terms=6, fine_ratio=0.5)
_LANES = {"hardware": 32, "software": 8}
"""Threads per group: one warp, or one vector of a software adapter, where loads cost the most."""


class GridTier:
    """Computes the repulsion field, into one layer. `reorder` renews the order of the nodes."""

    layers = 1

    def __init__(self, arena: Arena, nodes: Nodes) -> None:
        self._gpu = gpu = arena.gpu
        n = nodes.count
        self.field = arena.zeros((n, 2), "f4")

        bits = 24 if n < 200_000 else 32
        keys, order, *spare = (arena.zeros(n) for _ in range(4))
        place = {"positions": nodes.positions, "state": nodes.state}
        encode = gpu.bind(KEYS(bits=bits), n, keys=keys, order=order, n=n, **place)
        sort, (_, order), _ = plan_sort(arena, [keys, order], spare, bits)
        self.reorder, self._work = [encode, *sort], []

        # Level 0 holds the leaves; the cells of a level are numbered from `first[level]`.
        counts = [-(-n // _LEAF)]
        while counts[-1] > 1 or len(counts) < 2:
            counts.append(-(-counts[-1] // 4))
        first = [4**height for height in reversed(range(len(counts)))]
        cells = arena.zeros((first[0] + 4 * counts[1], 8), "f4")
        bodies = arena.zeros((counts[0] * _LEAF, 4), "f4")
        pyramid = {"cells": cells, "n": n}
        from_nodes = {"order": order, "positions": nodes.positions, "masses": nodes.masses}
        # The descent starts by opening the cells of `top`, so it needs none of their summaries.
        top = next(level for level in range(1, len(counts)) if counts[level] <= 32)
        for level in range(0, max(1, top - 1), 4):
            self._work.append(
                gpu.bind(
                    SUMMARISE(from_nodes=level == 0),
                    counts[level],
                    first_cell=first[level],
                    count=counts[level],
                    **pyramid,
                    **({"bodies": bodies, **from_nodes} if level == 0 else {}),
                )
            )
        lanes = _LANES[gpu.adapter.tuning]
        self._work.append(
            gpu.bind(
                FIELD(lanes=lanes),
                lanes * counts[1],
                bodies=bodies,
                order=order,
                field=self.field,
                state=nodes.state,
                first_leaf=first[0],
                first_top=first[top],
                tops=counts[top],
                # Near cells make more of the force in a small graph, and errors there show more.
                opening=0.75 if n > 5000 else 0.55,
                **pyramid,
            )
        )

    def queue(self) -> None:
        self._gpu.queue(self._work)
