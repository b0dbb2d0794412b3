"""Core numbers, by peeling off the nodes of lowest remaining degree, a whole frontier at a time."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.frontier import Rows, Search
from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.topology import Topology

CORES = Kernel("algorithms/cores")


def core_numbers(topology: Topology) -> NDArray[np.uint32]:
    """Without self-loops. In a directed graph, a node's degree counts edges in and out."""
    n = topology.n_nodes
    views = [topology.outgoing(), topology.incoming()][: 1 + topology.directed]
    windows = [window.arguments() for csr in views for window in csr.windows]
    with Arena(topology.gpu) as scratch:
        degrees = scratch.upload(np.add.reduce([csr.degrees for csr in views], dtype=np.uint32))
        rows = Rows(windows, degrees, sum(csr.n_entries for csr in views))
        search = Search(scratch, "core_number", rows)
        cores = scratch.zeros(n)
        search.run(CORES, None, keys=scratch.zeros(n), far=scratch.zeros(2 * n), cores=cores)
        return cores.read()
