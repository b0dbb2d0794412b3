"""The exact repulsion tier: all pairs, tiled through workgroup memory."""

from __future__ import annotations

from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.layouts.nodes import Nodes

_PER_THREAD = 4
EXACT = Kernel("layouts/exact")(per_thread=_PER_THREAD)
_TILE = 128
_BLOCK = _TILE * _PER_THREAD
_WORKGROUPS = 1056
"""The sources are shared out until about this many workgroups have work."""
_MAX_SHARE = 1 << 18
"""Keeps one thread's loops within a software adapter's limit."""
_PAIRS_PER_SUBMIT = 1 << 32
"""Desktop drivers reset a GPU that spends about two seconds on one submit."""


class ExactTier:
    """Computes the repulsion field; the `layers` of `field` add up to it."""

    reorder = ()

    def __init__(self, arena: Arena, nodes: Nodes) -> None:
        self._gpu, n = arena.gpu, nodes.count
        blocks = max(1, -(-n // _BLOCK))
        shares = 1 if self._gpu.adapter.software else _WORKGROUPS // blocks
        shares = max(1, min(shares, self._gpu.max_binding // max(8 * n, 1)))
        share_size = min(_MAX_SHARE, _TILE * max(1, -(-n // (shares * _TILE))))
        self.layers = max(1, -(-n // share_size))
        self.field = arena.zeros((self.layers * n, 2), "f4")
        per_slice = max(1, _PAIRS_PER_SUBMIT // (_BLOCK * max(n, 1)))
        self._slices = [
            self._gpu.bind(
                EXACT,
                min(per_slice, blocks - first) * self.layers * _TILE,
                positions=nodes.positions,
                masses=nodes.masses,
                field=self.field,
                n=n,
                first_block=first,
                end_block=min(first + per_slice, blocks),
                shares=self.layers,
                share_size=share_size,
            )
            for first in range(0, blocks, per_slice)
        ]

    def queue(self) -> None:
        for dispatch in self._slices[:-1]:
            self._gpu.queue([dispatch])
            self._gpu.submit()
        self._gpu.queue(self._slices[-1:])
