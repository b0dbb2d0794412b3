"""Label propagation (Raghavan, Albert and Kumara 2007): local moves by weight alone."""

from __future__ import annotations

import math

import numpy as np

from gpugraph_widget.algorithms.moves import Clock, Level, Moves
from gpugraph_widget.algorithms.partition import Partition, partition
from gpugraph_widget.gpu import Arena
from gpugraph_widget.progress import Progress
from gpugraph_widget.topology import Topology


def label_propagation(topology: Topology, seed: int, max_rounds: int) -> tuple[Partition, Clock]:
    matrix, volumes = topology.matrix("undirected"), topology.volumes()
    if topology.directed:
        volumes = volumes.mean(axis=0, keepdims=True)
    with Arena(topology.gpu) as scratch, Progress("label_propagation") as progress:
        level = Level(matrix.csr, matrix.weights, volumes)
        moves = Moves(scratch, level, 0, np.random.default_rng(seed))
        for clock in moves.run(0, max_rounds):
            progress.update(1 - math.log(1 + clock.moves, 2 + topology.n_nodes))
        return partition(topology, moves.labels, 1), clock
