"""Labels on the device as communities, with their modularity (Leicht and Newman 2008)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.components import components
from gpugraph_widget.algorithms.product import product
from gpugraph_widget.gpu import Arena, Buffer
from gpugraph_widget.topology import Topology


@dataclass(frozen=True)
class Partition:
    """Connected communities, numbered by falling size and then by their first node."""

    numbers: NDArray[np.int64]
    count: int
    modularity: float


def group_volumes(volumes: NDArray[np.float64], groups: NDArray[Any]) -> NDArray[np.float64]:
    return np.array([np.bincount(groups, way) for way in volumes], float)


def partition(topology: Topology, labels: Buffer, resolution: float) -> Partition:
    """A label whose nodes are not connected is split, which cannot lower the modularity."""
    matrix, volumes = topology.matrix("undirected"), topology.volumes()
    numbers, sizes = components(matrix.csr, labels)
    if not (weight := volumes[0].sum()):
        return Partition(numbers, len(sizes), 0.0)
    with Arena(topology.gpu) as scratch:
        work, sums = product(scratch, matrix, labels, alike=True)
        topology.gpu.queue(work)
        inside, loops = topology.gpu.read(sums, matrix.loop_weights)
    # The product has counted each edge from both ends, but each loop once.
    ends = inside[: len(numbers)].sum(dtype=float) + loops.sum(dtype=float)
    shares = group_volumes(volumes, numbers) / weight
    by_chance = (shares[0] * shares[-1]).sum()
    return Partition(numbers, len(sizes), float(ends / (2 * weight) - resolution * by_chance))
