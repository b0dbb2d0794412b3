"""Betweenness (Brandes 2001): count the shortest paths level by level on the way out, and share
out the dependence on them on the way back.

Both are sums that a node gathers from its neighbours, in the order of its row.
"""

from __future__ import annotations

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.lone import LONGEST_SUM, lone_sums
from gpugraph_widget.algorithms.waves import SEED, TooDeep, Waves
from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel
from gpugraph_widget.primitives import fill
from gpugraph_widget.progress import Progress
from gpugraph_widget.topology import Csr, Topology

SETTLE = Kernel("algorithms/waves_settle")(counting=True)
GATHER = Kernel("algorithms/betweenness_gather")
JOIN = Kernel("algorithms/betweenness_join")
RETREAT = Kernel("algorithms/betweenness_retreat")


def dependencies(topology: Topology, sources: NDArray[np.intp]) -> NDArray[np.float64]:
    """For each node, its shares of the shortest paths from `sources` to all others, summed."""
    if not topology.outgoing().n_entries:
        return np.zeros(topology.n_nodes)
    with Progress("betweenness") as progress:
        with suppress(TooDeep):
            with suppress(OverflowError):
                return _in_waves(progress, topology, sources, wide=False)
            return _in_waves(progress, topology, sources, wide=True)
        return lone_sums(progress, topology.outgoing(), sources, counting=True)


def _in_waves(
    progress: Progress, topology: Topology, sources: NDArray[np.intp], wide: bool
) -> NDArray[np.float64]:
    """With path counts that are `wide`, or else in plain floats, which take a third less time."""
    gpu, forward, backward = topology.gpu, topology.outgoing(), topology.incoming()
    sums = np.zeros(topology.n_nodes)
    places = max(forward.segments.places, backward.segments.places)
    no_hubs = all(csr.degrees[csr.hub] <= LONGEST_SUM for csr in (forward, backward))
    with Arena(gpu) as scratch:
        waves = Waves(scratch, progress, forward, sources, 2 + wide, places, give_way=no_hubs)
        counts, shares = (scratch.zeros((waves.cells, 1 + wide)) for _ in range(2))
        visits = {
            "history": scratch.zeros((waves.cells, 2)),
            "latest": scratch.zeros((waves.slots, 2)),
        }
        totals = scratch.zeros(waves.slots, "f4")

        count = _gather(waves, backward, counts, wide)
        settle = waves.each_slot(SETTLE, front=waves.front, **visits)
        retreat = waves.each_slot(
            RETREAT(wide=wide), counts=counts, shares=shares, totals=totals, **visits
        )
        step_back = [*_gather(waves, forward, shares, wide), waves.tick(-1), retreat]
        forget = [fill(mask, 0) for mask in waves.masks.values()]
        for _ in waves.passes(SEED(counting=True, wide=wide), totals, sums, counts=counts):
            depth = waves.advance(count, settle)
            waves.levels.write(np.array([depth]))
            gpu.queue([*forget, retreat])
            if any(overflowed for *_, overflowed in waves.repeat(step_back, depth)):
                raise OverflowError
    return sums


def _gather(waves: Waves, csr: Csr, cells: Buffer, wide: bool) -> list[Dispatch]:
    """The work that sums, for each bit just reached, the `cells` of the neighbours seen before."""
    work = waves.each_segment(GATHER(wide=wide), csr, waves.width + 1, cells=cells, **waves.masks)
    if joins := len(csr.segments.joins):
        arguments = {"joins": csr.segments.joins, "cells": cells, **waves.masks, **waves.sizes}
        threads = joins * waves.words * waves.width
        work.append(cells.gpu.bind(JOIN(wide=wide), threads, count=joins, **arguments))
    return work
