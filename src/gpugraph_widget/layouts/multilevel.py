"""The multilevel start (Walshaw 2003; Hu 2005).

Each node is contracted into its best neighbour, again and again, down to a few dozen. The smallest
graph is laid out first, and each layout is the start of the next larger one. Folds that would take
the full graph thousands of iterations to undo are thus never made.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.trees import flatten
from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.models import Model, model_of
from gpugraph_widget.layouts.parameters import DEFAULTS, Values
from gpugraph_widget.layouts.repulsion import Tiers
from gpugraph_widget.layouts.run import Run
from gpugraph_widget.layouts.space import Points
from gpugraph_widget.layouts.start import random_start, scatter
from gpugraph_widget.primitives import NONE, filled
from gpugraph_widget.topology import Strengths, contract

MATES = Kernel("layouts/mates")
SMALLEST = 40
"""Contraction ends with this many nodes that have an edge."""
ITERATIONS = 80
"""The most for each contracted level."""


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
    tops = np.flatnonzero(roots == np.arange(n, dtype=np.uint32))
    numbers = np.empty(n, np.intp)
    numbers[tops] = np.arange(len(tops))
    return numbers.take(roots)


def _coarsen(arena: Arena, level: Level, groups: NDArray[np.intp]) -> Level:
    masses, strengths = np.asarray(np.bincount(groups, level.masses), float), level.strengths
    with Arena(arena.gpu) as scratch:
        weights = strengths.windows if strengths else None
        csr, weights = contract(arena, level.csr, weights, scratch.upload(groups), len(masses))
    parts = level.parts.merged(groups, len(masses))
    return Level(csr, Strengths(weights, strengths.unit if strengths else 1), masses, parts)


@dataclass(frozen=True)
class _Contraction:
    level: Level
    groups: NDArray[np.intp]
    """For each node of the next finer level, its number in this one."""
    arena: Arena


class MultilevelStart:
    """Works its way to start positions for `whole`, a little with each call of `advance`."""

    def __init__(
        self, whole: Level, scattered: Points, parameters: Values, tiers: Tiers, seed: int
    ) -> None:
        """`scattered` is what the nodes look like until the first level has begun."""
        self._scattered, self._seed = scattered, seed
        self._gpu, self._tiers = whole.csr.arena.gpu, replace(tiers, repulsion="auto")
        self._whole = (
            whole if parameters["edge_weight_influence"] else replace(whole, strengths=None)
        )
        self._contractions: list[_Contraction] = []
        """From fine to coarse. The run, once there is one, is on the last."""
        self._run: Run | None = None
        self.configure(parameters)
        self._result: Points | None = None

    @staticmethod
    def model_for(parameters: Values) -> Model:
        """ForceAtlas2, whose forces between groups are the sums of those between their nodes."""
        if parameters["method"] != DEFAULTS["method"]:
            parameters = DEFAULTS
        # Neither option has a meaning for sums of masses and weights.
        return model_of({**parameters, "dissuade_hubs": False, "edge_weight_influence": 1})

    @property
    def finished(self) -> bool:
        return self._result is not None

    @property
    def progress(self) -> float:
        """The start counts as half of a layout."""
        if self._run is None:
            return 0.0
        return len(self._level(-1)) * self._run.progress / len(self._level(1)) / 2

    def _level(self, depth: int) -> Level:
        return [self._whole, *(coarser.level for coarser in self._contractions)][depth]

    def configure(self, parameters: Values) -> None:
        self.model = self.model_for(parameters)
        if self._run is not None:
            self._run.iteration.configure(self.model)

    def advance(self, seconds: float) -> None:
        level, depth = self._level(-1), len(self._contractions)
        if self._run is not None and self._run.left:
            self._run.advance(seconds)
        elif self._run is not None:
            self._start_run(depth - 1, self._expand(self._run.coordinates(), depth))
        elif np.count_nonzero(level.csr.degrees) > SMALLEST:
            with Arena(self._gpu).closed_on_failure() as arena:
                groups = _groups(level)
                coarser = _coarsen(arena, level, groups)
            self._contractions.append(_Contraction(coarser, groups, arena))
        else:
            rng = np.random.default_rng(self._seed)
            self._start_run(depth, random_start(level, self.model, self._scattered.shape[1], rng))

    def _start_run(self, depth: int, positions: Points) -> None:
        """Go on with the level `depth`, and let go of the coarser ones."""
        if depth:
            arena, level = self._contractions[depth - 1].arena, self._level(depth)
            self._run = Run(arena, level, self._tiers, positions, self.model, ITERATIONS)
            self._run.nodes.update_state(restless=self.model.restless)
        else:
            self._result = positions
        while len(self._contractions) > depth:
            self._contractions.pop().arena.close()

    def _expand(self, positions: Points, depth: int) -> Points:
        """Positions for the level before `depth`: around their groups', as leaves around a hub."""
        groups, finer = self._contractions[depth - 1].groups, self._level(depth - 1)
        rng = np.random.default_rng([self._seed, depth])
        push = self.model.parameters["scaling_ratio"] * finer.heaviness * self._level(depth).masses
        expanded = scatter((len(groups), positions.shape[1]), 1, rng)
        expanded *= (np.sqrt(push) / 2).astype(np.float32).take(groups)[:, None]
        expanded += positions.take(groups, axis=0)
        return expanded

    def coordinates(self) -> Points:
        """The result, or until then every node near the place of its group."""
        if self._result is not None:
            return self._result.copy()
        if self._run is None:
            return self._scattered.copy()
        positions = self._run.coordinates()
        for depth in range(len(self._contractions), 0, -1):
            positions = self._expand(positions, depth)
        return positions

    @property
    def nbytes(self) -> int:
        return sum(coarser.arena.nbytes for coarser in self._contractions)

    def close(self) -> None:
        for coarser in self._contractions:
            coarser.arena.close()
