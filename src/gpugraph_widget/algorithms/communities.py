"""Communities of high modularity.

A pass moves nodes, contracts their groups and repeats (Louvain: Blondel et al. 2008), and moves
them again at each level on the way back (Rotta and Noack 2011). If that still moves many, the
communities are unclear, and further passes contract only parts of them, so that those parts can
change sides (Leiden: Traag, Waltman and van Eck 2019).
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.moves import Level, Moves
from gpugraph_widget.algorithms.partition import Partition, group_volumes, partition
from gpugraph_widget.gpu import Arena
from gpugraph_widget.primitives import gather
from gpugraph_widget.progress import Progress
from gpugraph_widget.topology import Topology, contract

_MAX_ROUNDS = 20
_FEW_DOWN, _FEW_BACK = 0.01, 0.002
"""The share of a level's nodes whose moves are too few to go on, on either way."""
_UNCLEAR = (0.03, 0.005, 0.005)
"""For each further pass, the share of the nodes that must have moved at the end of the last."""


def communities(topology: Topology, resolution: float, seed: int) -> Partition:
    matrix, n = topology.matrix("undirected"), topology.n_nodes
    with Arena(topology.gpu) as scratch, Progress("communities") as progress:
        search = _Search(resolution, np.random.default_rng(seed), progress, n)
        level = Level(matrix.csr, matrix.weights, topology.volumes())
        moves = Moves(scratch, level, resolution, search.rng)
        search.settle(moves, _FEW_DOWN)
        moved = search.through_coarser(moves, in_parts=False)
        for share in _UNCLEAR:
            if moved <= share * n:
                break
            moved = search.through_coarser(moves, in_parts=True)
        return partition(topology, moves.labels, resolution)


@dataclass
class _Search:
    resolution: float
    rng: np.random.Generator
    progress: Progress
    n_nodes: int
    visited: int = 0
    """The nodes of all the levels settled so far. A pass has a little over twice the graph's."""

    def settle(self, moves: Moves, few: float) -> int:
        """Returns the number of moves."""
        n = len(moves.labels)
        for clock in moves.run(int(few * n), _MAX_ROUNDS):
            done = self.visited + n * clock.rounds / _MAX_ROUNDS
            self.progress.update(1 - math.exp(-done / max(self.n_nodes, 1)))
        self.visited += n
        return clock.all_moves

    def through_coarser(self, finest: Moves, in_parts: bool) -> int:
        """A pass from the present labels. Returns the number of moves at its last level."""
        gpu, moves, way_back, moved = finest.labels.gpu, finest, [], 0
        with Arena(gpu) as scratch:
            while True:
                labels = moves.labels.read()
                groups, count = _renumbered(moves.split() if in_parts else labels)
                if count == len(labels):
                    moves.labels.write(labels)
                    break
                level, on_device = moves.level, scratch.upload(groups)
                way_back.append((moves, on_device))
                csr, weights = contract(scratch, level.csr, level.weights, on_device, count)
                level = Level(csr, weights, group_volumes(level.volumes, groups))
                moves = Moves(scratch, level, self.resolution, self.rng)
                if in_parts:
                    moves.labels.write(_carried(labels, groups, count))
                # Once parts hardly move, larger ones seldom do, and whole communities come next.
                in_parts &= self.settle(moves, _FEW_DOWN) > _FEW_DOWN * count
            for finer, on_device in reversed(way_back):
                gpu.queue([gather(moves.labels, on_device, finer.labels)])
                moves, moved = finer, self.settle(finer, _FEW_BACK)
        return moved


def _renumbered(labels: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], int]:
    used = np.zeros(len(labels), bool)
    used[labels] = True
    return (np.cumsum(used, dtype=np.uint32) - 1).take(labels), int(np.count_nonzero(used))


def _carried(
    labels: NDArray[np.uint32], groups: NDArray[np.uint32], count: int
) -> NDArray[np.uint32]:
    """Each group's community, named after one of its groups, so that the other names are free."""
    names, carried = np.zeros_like(labels), np.empty(count, np.uint32)
    np.maximum.at(names, labels, groups)
    carried[groups] = names[labels]
    return carried
