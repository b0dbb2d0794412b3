"""Weakly connected components, by hooking and shortcutting (Shiloach and Vishkin 1982).

Labels only fall, and stay within their component. Whatever order the threads run in, each node
ends with the lowest node number of its component.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.topology import Topology

_RUN = 16
HOOK = Kernel("algorithms/components_hook")(run=_RUN)
SHORTCUT = Kernel("algorithms/components_shortcut")


def component_labels(topology: Topology) -> NDArray[np.uint32]:
    """For each node, the lowest node number in its component."""
    return topology.view("components", lambda _: _label(topology))


def _label(topology: Topology) -> NDArray[np.uint32]:
    gpu, n = topology.gpu, topology.n_nodes
    with Arena(gpu) as scratch:
        labels, parents = (scratch.upload(np.arange(n, dtype=np.uint32)) for _ in range(2))
        changed = scratch.zeros(1)
        forest = {"labels": labels, "parents": parents, "changed": changed}
        hooks = [
            gpu.bind(
                HOOK,
                -(-len(window.neighbours) // _RUN),
                offsets=window.offsets,
                neighbours=window.neighbours,
                first_row=window.first_row,
                rows=window.n_rows,
                entries=len(window.neighbours),
                **forest,
            )
            for window in topology.undirected().windows
        ]
        shortcut = gpu.bind(SHORTCUT, n, n=n, **forest)
        while True:
            gpu.queue([*hooks, shortcut, shortcut])
            if not changed.read()[0]:
                return labels.read()
            changed.write(np.zeros(1))
