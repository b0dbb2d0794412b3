"""The sums behind closeness, from all nodes or a sample (Eppstein and Wang 2001)."""

from __future__ import annotations

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.lone import lone_sums
from gpugraph_widget.algorithms.waves import SEED, TooDeep, Waves
from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.progress import Progress
from gpugraph_widget.topology import Csr

SETTLE = Kernel("algorithms/waves_settle")(counting=False)


def arrivals(csr: Csr, sources: NDArray[np.intp]) -> NDArray[np.int64]:
    """For each node, how many other `sources` reach it, and the sum of their distances."""
    sums = np.zeros((len(csr.degrees), 2), np.int64)
    if not csr.n_entries:
        return sums
    with Progress("closeness") as progress:
        with suppress(TooDeep), Arena(csr.arena.gpu) as scratch:
            waves = Waves(scratch, progress, csr, sources)
            totals = scratch.zeros((waves.slots, 2))
            settle = waves.each_slot(SETTLE, front=waves.front, totals=totals)
            for _ in waves.passes(SEED(counting=False), totals, sums):
                waves.advance([], settle)
            return sums
        return lone_sums(progress, csr, sources, counting=False)
