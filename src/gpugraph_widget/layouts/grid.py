"""The grid repulsion tier: a fast multipole method over nodes in Hilbert order.

Each iteration summarises runs of nodes as a pyramid of cells, and descends that pyramid once per
group of 32 nodes. Cells hold equal numbers of nodes, so they adapt to dense cores and far outliers
alike.

The summaries always fit the present positions, so an old order costs time but not accuracy.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel
from gpugraph_widget.layouts.nodes import Nodes
from gpugraph_widget.primitives import plan_sort

_LEAF = 8
KEYS = Kernel("layouts/grid_keys")
SUMMARISE = Kernel("layouts/grid_summarise")(leaf=_LEAF)
FIELD = Kernel("layouts/grid_field")(leaf=_LEAF, fine_ratio=0.5)
_LANES = {"hardware": 32, "software": 8}
"""Threads per group: one warp, or one vector of a software adapter, where loads cost the most."""
_CELL_FLOATS = {2: 8, 3: 12}
_DEGREE = {2: 5, 3: 4}
_OPENING = {(2, 1): 0.75, (3, 1): 0.87, (2, 2): 0.5, (3, 2): 0.6}
"""By dimension and falloff. A push that falls off faster cancels more, so errors show more."""


def _series(dim: int, falloff: int) -> dict[str, int | str]:
    name = "complex" if (dim, falloff) == (2, 1) else "cartesian"
    return {"dim": dim, "falloff": falloff, "series_name": name, "degree": _DEGREE[dim]}


def plan_grid(
    arena: Arena, nodes: Nodes, field: Buffer, falloff: int, members: NDArray[np.intp] | None
) -> tuple[list[Dispatch], list[Dispatch]]:
    """The work that puts `members`, or all nodes, in order; and the work that fills `field`."""
    gpu, n = arena.gpu, nodes.count if members is None else len(members)
    bits = 24 if n < 200_000 and nodes.dim == 2 else 32
    keys, order, *spare = (arena.zeros(n) for _ in range(4))
    encode = gpu.bind(
        KEYS(bits=bits, dim=nodes.dim, packed=members is not None),
        n,
        keys=keys,
        order=order,
        n=n,
        positions=nodes.positions,
        state=nodes.state,
        **({} if members is None else {"members": arena.upload(members)}),
    )
    sort, (_, order), _ = plan_sort(arena, [keys, order], spare, bits)

    # Level 0 holds the leaves; the cells of a level are numbered from `first[level]`.
    counts = [-(-n // _LEAF)]
    while counts[-1] > 1 or len(counts) < 2:
        counts.append(-(-counts[-1] // 4))
    first = [4**height for height in reversed(range(len(counts)))]
    cells = arena.zeros((first[0] + 4 * counts[1], _CELL_FLOATS[nodes.dim]), "f4")
    bodies = arena.zeros((counts[0] * _LEAF, 4), "f4")
    pyramid, series = {"cells": cells, "n": n}, _series(nodes.dim, falloff)
    from_nodes = {"order": order, "positions": nodes.positions, "masses": nodes.masses}
    # The descent starts by opening the cells of `top`, so it needs none of their summaries.
    top = next(level for level in range(1, len(counts)) if counts[level] <= 32)
    summarise = [
        gpu.bind(
            SUMMARISE(from_nodes=level == 0, **series),
            counts[level],
            first_cell=first[level],
            count=counts[level],
            **pyramid,
            **({"bodies": bodies, **from_nodes} if level == 0 else {}),
        )
        for level in range(0, max(1, top - 1), 4)
    ]
    lanes = _LANES[gpu.adapter.tuning]
    descend = gpu.bind(
        FIELD(lanes=lanes, **series),
        lanes * counts[1],
        bodies=bodies,
        order=order,
        field=field,
        state=nodes.state,
        first_leaf=first[0],
        first_top=first[top],
        tops=counts[top],
        # Near cells make more of the force in a small graph, and errors there show more.
        opening=_OPENING[nodes.dim, falloff] * (1 if n > 5000 else 11 / 15),
        **pyramid,
    )
    return [encode, *sort], [*summarise, descend]
