"""The multilevel start (Walshaw 2003; Hu 2005).

Each node is contracted into its best neighbour, again and again, down to a few dozen. The smallest
graph is laid out first, and each layout is the start of the next larger one. Folds that would take
the full graph thousands of iterations to undo are thus never made.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.trees import flatten
from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.run import Run
from gpugraph_widget.layouts.start import random_start
from gpugraph_widget.primitives import NONE, filled
from gpugraph_widget.topology import Strengths, contract

MATES = Kernel("layouts/mates")
SMALLEST = 40
"""Contraction ends with this many nodes that have an edge."""
ITERATIONS = 80
"""The most for each contracted level."""
RESTLESS = 30
"""No level settles within this many iterations. On a large mesh, steps that are tiny beside the
radius are still untangling the nodes that were just added."""


def _groups(level: Level) -> NDArray[np.intp]:
    """Each node's group, numbered from 0. A group is a tree of nodes and their best neighbours."""
    gpu, n = level.csr.arena.gpu, len(level)
    with Arena(gpu) as scratch:
        parents = filled(scratch, n, NONE)
        shared = {"masses": scratch.upload(level.masses, "f4"), "best": scratch.zeros(n)}
        for hang in (False, True):
            for k, window in enumerate(level.csr.windows):
                buffers = shared | ({"parents": parents} if hang else {})
                buffers |= {"weights": level.strengths.windows[k]} if level.strengths else {}
                kernel = MATES(hang=hang, weighted=bool(level.strengths))
                gpu.queue([window.each_entry(kernel, **buffers)])
        gpu.queue(flatten(scratch, parents))
        roots = parents.read()
    numbers: NDArray[np.intp] = np.cumsum(roots == np.arange(n, dtype=np.uint32)) - 1
    return numbers.take(roots)


def _coarsen(arena: Arena, level: Level, groups: NDArray[np.intp]) -> Level:
    masses, strengths = np.asarray(np.bincount(groups, level.masses), float), level.strengths
    with Arena(arena.gpu) as scratch:
        weights = strengths.windows if strengths else None
        csr, weights = contract(arena, level.csr, weights, scratch.upload(groups), len(masses))
    satellites = np.zeros(len(masses), bool)
    satellites[groups[level.satellites]] = True
    return Level(csr, Strengths(weights, strengths.unit if strengths else 1), masses, satellites)


class MultilevelStart:
    """Works its way to start positions for `whole`, a little with each call of `advance`."""

    def __init__(
        self,
        whole: Level,
        scattered: NDArray[np.float32],
        parameters: Mapping[str, float],
        seed: int,
    ) -> None:
        """`scattered` is what the nodes look like until the first level has begun."""
        self._scattered = scattered
        self._gpu, self._seed = whole.csr.arena.gpu, seed
        if not parameters["edge_weight_influence"]:
            whole = replace(whole, strengths=None)
        self._levels, self._arenas = [whole], [Arena(self._gpu)]
        self._groups: list[NDArray[np.intp]] = []
        """For each level but the last, its nodes' numbers in the next."""
        self._run: Run | None = None
        self.configure(parameters)
        self._result: NDArray[np.float32] | None = None

    @property
    def finished(self) -> bool:
        return self._result is not None

    @property
    def progress(self) -> float:
        """The start counts as half of a layout."""
        if self._run is None:
            return 0.0
        return len(self._levels[-1]) * self._run.progress / len(self._levels[1]) / 2

    def configure(self, parameters: Mapping[str, float]) -> None:
        # Neither option has a meaning for sums of masses and weights.
        self._parameters = {**parameters, "dissuade_hubs": False, "edge_weight_influence": 1}
        if self._run is not None:
            self._run.configure(self._parameters)

    def advance(self, seconds: float) -> None:
        level = self._levels[-1]
        if self._run is not None and self._run.left:
            self._run.advance(seconds)
        elif self._run is not None:
            positions = self._expand(self._run.coordinates(), len(self._levels) - 1)
            self._start_run(len(self._levels) - 2, positions)
        elif np.count_nonzero(level.csr.degrees) > SMALLEST:
            with Arena(self._gpu).closed_on_failure() as arena:
                groups = _groups(level)
                coarser = _coarsen(arena, level, groups)
            self._levels.append(coarser)
            self._groups.append(groups)
            self._arenas.append(arena)
        else:
            radius = level.natural_radius(self._parameters["scaling_ratio"])
            rng = np.random.default_rng(self._seed)
            self._start_run(len(self._levels) - 1, random_start(len(level), radius, rng))

    def _start_run(self, depth: int, positions: NDArray[np.float32]) -> None:
        """Go on with the level `depth`, and let go of the coarser ones."""
        if depth:
            level, arena = self._levels[depth], self._arenas[depth]
            self._run = Run(arena, level, "auto", positions, self._parameters, ITERATIONS)
            self._run.nodes.update_state(restless=RESTLESS)
        else:
            self._result = positions
        del self._levels[depth + 1 :], self._groups[depth:]
        while len(self._arenas) > depth + 1:
            self._arenas.pop().close()

    def _expand(self, positions: NDArray[np.float32], depth: int) -> NDArray[np.float32]:
        """Positions for the level before `depth`: around their groups', as leaves around a hub."""
        groups, finer = self._groups[depth - 1], self._levels[depth - 1]
        rng = np.random.default_rng([self._seed, depth])
        push = self._parameters["scaling_ratio"] * finer.heaviness * self._levels[depth].masses
        expanded = random_start(len(groups), 1, rng)
        expanded *= (np.sqrt(push) / 2).astype(np.float32).take(groups)[:, None]
        expanded += positions.take(groups, axis=0)
        return expanded

    def coordinates(self) -> NDArray[np.float32]:
        """The result, or until then every node near the place of its group."""
        if self._result is not None:
            return self._result
        if self._run is None:
            return self._scattered.copy()
        positions = self._run.coordinates()
        for depth in reversed(range(1, len(self._levels))):
            positions = self._expand(positions, depth)
        return positions

    @property
    def nbytes(self) -> int:
        return sum(arena.nbytes for arena in self._arenas)

    def close(self) -> None:
        for arena in self._arenas:
            arena.close()
