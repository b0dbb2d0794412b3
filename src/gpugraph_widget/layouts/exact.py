"""The exact repulsion tier: all pairs, tiled through workgroup memory."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Gpu, Kernel
from gpugraph_widget.layouts.nodes import Nodes

EXACT = Kernel("layouts/exact")


class _Shape(NamedTuple):
    lanes: int
    """Threads in a workgroup, and sources in a tile."""
    per_thread: int
    """Targets that share each load of a source. In software a load costs more than ten pairs."""
    unroll: int

    @property
    def block(self) -> int:
        return self.lanes * self.per_thread


_SHAPES = {"hardware": _Shape(128, 4, 16), "software": _Shape(8, 32, 2)}
_WORKGROUPS = 1056
"""The sources are shared out until about this many workgroups have work."""
_BYTES = 16
"""For one node in one layer of the field, at most."""
_MAX_TILES = 6000
"""In a share. Keeps one thread's loops within a software adapter's limit."""
_PAIRS_PER_SUBMIT = 1 << 32
"""Desktop drivers reset a GPU that spends about two seconds on one submit."""


def count_layers(gpu: Gpu, sizes: NDArray[np.intp], n: int) -> int:
    """Among how many layers of a field of `n` nodes to share the sources of parts of `sizes`."""
    tuning = gpu.adapter.tuning
    shape = _SHAPES[tuning]
    tiles = -(-int(sizes.max(initial=1)) // shape.lanes)
    shares = 1 if tuning == "software" else _WORKGROUPS // max(1, -(-n // shape.block))
    shares = min(shares, gpu.max_binding // (_BYTES * max(n, 1)))
    return max(1, min(shares, tiles), -(-tiles // _MAX_TILES))


def plan_exact(
    arena: Arena,
    nodes: Nodes,
    field: Buffer,
    falloff: int,
    sizes: NDArray[np.intp],
    members: NDArray[np.intp] | None,
) -> list[Dispatch]:
    """The work, a submit's worth each, whose sums over the layers of `field` are the repulsion.

    `members` lists the nodes of parts of `sizes`; without it there is one part, of all nodes.
    """
    n = int(sizes.sum())
    if not n:
        return []
    packing = {}
    if members is not None:
        ends = np.cumsum(sizes)
        spans = np.repeat(np.column_stack([ends - sizes, ends]), sizes, axis=0)
        packing = {"members": arena.upload(members), "spans": arena.upload(spans)}
    shape = _SHAPES[arena.gpu.adapter.tuning]
    block = shape.block
    blocks, layers = -(-n // block), len(field) // nodes.count
    per_slice = max(1, _PAIRS_PER_SUBMIT // (block * max(int(sizes.max()), block)))
    return [
        arena.gpu.bind(
            EXACT(dim=nodes.dim, falloff=falloff, packed=bool(packing), **shape._asdict()),
            min(per_slice, blocks - first) * layers * shape.lanes,
            positions=nodes.positions,
            masses=nodes.masses,
            field=field,
            n=n,
            layer_size=nodes.count,
            first_block=first,
            end_block=min(first + per_slice, blocks),
            shares=layers,
            **packing,
        )
        for first in range(0, blocks, per_slice)
    ]
