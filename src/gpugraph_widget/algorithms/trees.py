"""Forests that are held as each node's parent. A root's is itself, or `NONE`."""

from __future__ import annotations

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel

FLATTEN = Kernel("algorithms/flatten")


def flatten(arena: Arena, parents: Buffer) -> list[Dispatch]:
    """The work that points each node at its root. A pass divides the depth by 256."""
    n = len(parents)
    one_pass = arena.gpu.bind(FLATTEN, n, n=n, parents=parents, unfinished=arena.zeros(1))
    return [one_pass] * -(-n.bit_length() // 8)
