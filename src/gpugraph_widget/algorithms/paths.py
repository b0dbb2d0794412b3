"""Shortest paths by weight: near-far relaxation, or Bellman-Ford if a weight is negative.

Distances are sums in 32-bit floats. Rounding is monotonic, so they have one least solution, which
every order of relaxation reaches. Parents are chosen afterwards, from the distances alone.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.frontier import Rows, Search
from gpugraph_widget.gpu import Arena, Buffer, Kernel
from gpugraph_widget.primitives import NONE, filled
from gpugraph_widget.topology import Csr, Lengths

RELAX = Kernel("algorithms/paths_relax")
OFFERS = Kernel("algorithms/paths_offers")
BAND = {"hardware": 64.0, "software": 6.0}
"""A band's width, in typical weights over the mean degree. Wide ones take fewer rounds but repeat
more work."""
_INFINITE = 0xFF800000
_SLOTS_AT_ONCE = {"hardware": 1 << 22, "software": 1 << 17}


class NegativeCycleError(ValueError):
    """A cycle of negative total weight can be reached, so no path past it is the shortest."""

    def __init__(self, node: int | None) -> None:
        self.node = node
        """A node on the cycle, if one is known."""


def shortest_paths(
    csr: Csr, lengths: Lengths, sources: NDArray[np.intp]
) -> tuple[NDArray[np.float64], NDArray[np.uint32]]:
    """Each node's distance from the nearest of `sources`, and its parent or `NONE`."""
    sources = np.unique(sources)
    with Arena(csr.arena.gpu) as scratch:
        keys = _relax(scratch, csr, lengths, sources)
        parent, ties, bits = _parents(scratch, csr, lengths, keys, keys)
        distance = _distances(bits, lengths)
        roots = sources[distance[sources] == 0]
        parent[roots] = NONE
        # Edges of zero or negative length can make the first choices go round in a circle. Those
        # nodes take instead the shortest path that has the fewest edges.
        if ties[0] and len(lost := np.flatnonzero(_cycle_reached(parent) != len(parent))):
            steps = [scratch.zeros(len(window.neighbours), "f4") for window in csr.windows]
            _offers("tight", scratch, csr, lengths, keys, keys, steps)
            tight = Lengths(steps, unit=1, typical=1, negative=False, short_cycles=roots[:0])
            hops = _relax(scratch, csr, tight, roots)
            parent[lost] = _parents(scratch, csr, tight, hops, hops)[0][lost]
    return distance, parent


def distance_rows(
    csr: Csr, lengths: Lengths | None, sources: NDArray[np.intp]
) -> Iterator[NDArray[np.float64]]:
    """The distances from each of `sources` in turn, several rows at a time."""
    gpu, n = csr.arena.gpu, len(csr.degrees)
    # A search's largest buffer has under four words for each node and entry of each copy.
    room = (gpu.max_binding // 16 - 64) // (n + csr.n_entries + 1)
    at_once = max(1, min(room, _SLOTS_AT_ONCE[gpu.adapter.tuning] // max(n, 1)))
    for first in range(0, len(sources), at_once):
        starts = sources[first : first + at_once]
        with Arena(gpu) as scratch:
            seeds = starts + n * np.arange(len(starts))
            keys = _relax(scratch, csr, lengths, seeds, len(starts))
            yield _distances(keys.read(), lengths).reshape(len(starts), n)


def _relax(
    arena: Arena, csr: Csr, lengths: Lengths | None, seeds: NDArray[np.intp], copies: int = 1
) -> Buffer:
    """The keys of the distances from `seeds`. Raises for a negative cycle within their reach."""
    n, windows = len(csr.degrees), [window.arguments() for window in csr.windows]
    delta = 0.0  # Equal lengths need no bands: each node is reached first by a shortest path.
    if lengths:
        windows = [w | {"lengths": part} for w, part in zip(windows, lengths.windows, strict=True)]
        if not lengths.negative:
            delta = BAND[arena.gpu.adapter.tuning] * lengths.typical * n / max(csr.n_entries, n)
    search = Search(
        arena, "shortest_paths", Rows(windows, csr.device_degrees, csr.n_entries), copies
    )
    keys = filled(arena, search.slots, _INFINITE)
    look_at = 0

    def check(plan: np.void) -> None:
        nonlocal look_at
        if lengths and lengths.negative and plan["round"] >= look_at:
            look_at = min(2 * int(plan["round"]), n + 3)
            _refuse_cycle(csr, lengths, keys)
            if plan["round"] > n + 2:
                raise NegativeCycleError(None)

    kernel = RELAX(weighted=bool(lengths), copies=copies > 1)
    far, stamps = arena.zeros(2 * search.slots), arena.zeros(search.slots)
    search.run(kernel, seeds, check, keys=keys, far=far, stamps=stamps, delta=delta)
    if lengths and len(nodes := lengths.short_cycles):
        reached = (keys.read().reshape(copies, n)[:, nodes] != _INFINITE).any(axis=0)
        if reached.any():
            raise NegativeCycleError(int(nodes[reached][0]))
    return keys


def _refuse_cycle(csr: Csr, lengths: Lengths, keys: Buffer) -> None:
    """Raise if the best offers go round in a circle that still lowers a distance.

    Bellman-Ford alone would need as many rounds as there are nodes to be sure.
    """
    n = len(csr.degrees)
    now = keys.read().reshape(-1, n).min(axis=0)  # Over the copies: as if from all their seeds.
    with Arena(keys.gpu) as scratch:
        keys, best = scratch.upload(now), filled(scratch, n, _INFINITE)
        _offers("best", scratch, csr, lengths, keys, keys, [best] * len(csr.windows))
        parent, _, offered = _parents(scratch, csr, lengths, keys, best)
    parent[offered > now] = NONE
    on_cycles = np.unique(_cycle_reached(parent))
    on_cycles = on_cycles[on_cycles < n]
    if len(falling := on_cycles[offered[on_cycles] < now[on_cycles]]):
        raise NegativeCycleError(int(falling[0]))


def _cycle_reached(parent: NDArray[np.uint32]) -> NDArray[np.intp]:
    """For each node, a node on the cycle that its parents lead to; their count if they end."""
    n = len(parent)
    ancestor = np.append(np.minimum(parent, n), n).astype(np.intp)
    for _ in range(n.bit_length()):
        if ancestor.min() == n:
            break
        ancestor = ancestor[ancestor]
    return ancestor[:n]


def _offers(
    task: str,
    arena: Arena,
    csr: Csr,
    lengths: Lengths,
    keys: Buffer,
    wanted: Buffer,
    results: list[Buffer],
) -> Buffer:
    ties = arena.zeros(1)
    arena.gpu.queue(
        window.each_entry(
            OFFERS(task=task), keys=keys, wanted=wanted, lengths=part, result=result, ties=ties
        )
        for window, part, result in zip(csr.windows, lengths.windows, results, strict=True)
    )
    return ties


def _parents(
    arena: Arena, csr: Csr, lengths: Lengths, keys: Buffer, wanted: Buffer
) -> list[NDArray[np.uint32]]:
    """On the host: the first node to offer each its `wanted` key, the ties flag, `wanted`."""
    parents = filled(arena, len(keys), NONE)
    ties = _offers("parents", arena, csr, lengths, keys, wanted, [parents] * len(csr.windows))
    return arena.gpu.read(parents, ties, wanted)


def _distances(bits: NDArray[np.uint32], lengths: Lengths | None) -> NDArray[np.float64]:
    """Undoes `to_key`, using up `bits`."""
    bits ^= np.uint32(0x80000000)
    if lengths and lengths.negative:
        bits[bits >= 0x80000000] ^= np.uint32(0x7FFFFFFF)
    return np.multiply(bits.view(np.float32), lengths.unit if lengths else 1, dtype=np.float64)
