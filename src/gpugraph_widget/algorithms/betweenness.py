"""Betweenness (Brandes 2001): count the shortest paths level by level on the way out, and share
out the dependence on them on the way back.

Both are sums that a node gathers from its neighbours, in the order of its row.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.waves import Waves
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
    gpu, forward, backward = topology.gpu, topology.outgoing(), topology.incoming()
    sums = np.zeros(topology.n_nodes)
    if not forward.n_entries:
        return sums
    places = max(forward.segments.places, backward.segments.places)
    with Arena(gpu) as scratch, Progress("betweenness") as progress:
        waves = Waves(scratch, progress, forward, sources, arrays=3, places=places)
        counts, shares, history = (scratch.zeros((waves.cells, 2)) for _ in range(3))
        visits = {"history": history, "latest": scratch.zeros((waves.slots, 2))}
        totals = scratch.zeros(waves.slots, "f4")

        count = _gather(waves, backward, counts)
        settle = waves.each_slot(SETTLE, front=waves.front, **visits)
        retreat = waves.each_slot(RETREAT, counts=counts, shares=shares, totals=totals, **visits)
        step_back = [*_gather(waves, forward, shares), waves.tick(-1), retreat]
        forget = [fill(mask, 0) for mask in waves.masks.values()]
        for _ in waves.passes(totals, sums, counts=counts):
            depth = waves.advance(count, settle)
            waves.levels.write(np.array([depth]))
            gpu.queue([*forget, retreat])
            for _ in waves.repeat(step_back, depth):
                pass
    return sums


def _gather(waves: Waves, csr: Csr, cells: Buffer) -> list[Dispatch]:
    """The work that sums, for each bit just reached, the `cells` of the neighbours seen before."""
    work = waves.each_segment(GATHER, csr, waves.width + 1, cells=cells, **waves.masks)
    if joins := len(csr.segments.joins):
        arguments = {"joins": csr.segments.joins, "cells": cells, **waves.masks, **waves.sizes}
        work.append(
            cells.gpu.bind(JOIN, joins * waves.words * waves.width, count=joins, **arguments)
        )
    return work
