"""The grid repulsion tier: a fast multipole method over nodes in Hilbert order.

Each iteration sorts the nodes along the curve, summarises runs of them as a pyramid of cells, and
descends that pyramid once per group of 32 nodes. Cells hold equal numbers of nodes, so they adapt
to dense cores and far outliers alike. See Greengard and Rokhlin (1987) for the series.
"""

from __future__ import annotations

from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.layouts.nodes import Nodes
from gpugraph_widget.primitives import plan_sort

_LEAF = 8
KEYS = Kernel("layouts/grid_keys")
SUMMARISE = Kernel("layouts/grid_summarise")(leaf=_LEAF)
FIELD = Kernel("layouts/grid_field")(
    leaf=_LEAF, terms=6, source_ratio=0.75, group_ratio=0.75, fine_ratio=0.25
)


class GridTier:
    """Computes the repulsion field, into one layer."""

    name = "grid"
    layers = 1

    def __init__(self, arena: Arena, nodes: Nodes) -> None:
        self._gpu = gpu = arena.gpu
        n = nodes.count
        self.field = arena.zeros((n, 2), "f4")

        bits = 24 if n < 200_000 else 32
        keys, order, *spare = (arena.zeros(n) for _ in range(4))
        place = {"positions": nodes.positions, "state": nodes.state}
        self._work = [gpu.bind(KEYS(bits=bits), n, keys=keys, order=order, n=n, **place)]
        sort, (_, order), _ = plan_sort(arena, [keys, order], spare, bits)
        self._work += sort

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
        self._work.append(
            gpu.bind(
                FIELD,
                n,
                bodies=bodies,
                order=order,
                field=self.field,
                state=nodes.state,
                first_leaf=first[0],
                first_top=first[top],
                tops=counts[top],
                **pyramid,
            )
        )

    def queue(self) -> None:
        self._gpu.queue(self._work)
