"""Iterating one level, in batches that keep the device busy and an interrupt prompt."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena
from gpugraph_widget.layouts.forceatlas2 import CALM_MOVEMENT, ForceAtlas2
from gpugraph_widget.layouts.level import Level

_CALM_ITERATIONS = 10
_EXACT_UP_TO = {"hardware": 13_000, "software": 2_000}
_BATCH_SECONDS = 0.1


def choose_tier(level: Level, repulsion: str) -> str:
    if repulsion != "auto":
        return repulsion
    return "exact" if len(level) <= _EXACT_UP_TO[level.csr.arena.gpu.adapter.tuning] else "grid"


class Run:
    """A model, in buffers that `arena` owns, and its allowance of iterations."""

    def __init__(
        self,
        arena: Arena,
        level: Level,
        repulsion: str,
        positions: NDArray[np.floating[Any]],
        parameters: Mapping[str, float],
        max_iter: int,
    ) -> None:
        self._gpu, self._max_iter = arena.gpu, max_iter
        self.model = ForceAtlas2(arena, level, choose_tier(level, repulsion), positions, parameters)
        self.nodes = self.model.nodes
        self._heated_at = 0
        self._iteration_seconds = math.inf

    @property
    def iterations(self) -> int:
        return int(self.nodes.read_state()["iterations"])

    @property
    def settled(self) -> bool:
        return bool(self.nodes.read_state()["calm"] >= _CALM_ITERATIONS)

    @property
    def left(self) -> int:
        """The most iterations that `advance` will still run."""
        return 0 if self.settled else max(0, self._max_iter - self.iterations + self._heated_at)

    @property
    def progress(self) -> float:
        if not self.left:
            return 1.0
        # Movement falls roughly as a power of the iteration count.
        movement = float(self.nodes.read_state()["movement"])
        calmness = min(0.99, CALM_MOVEMENT / movement) if movement else 0.0
        return max(calmness, 1 - self.left / self._max_iter)

    def coordinates(self) -> NDArray[np.float32]:
        return self.nodes.positions.read()

    def configure(self, parameters: Mapping[str, float]) -> None:
        self.model.configure(parameters)

    def reheat(self) -> None:
        self.nodes.update_state(calm=0, movement=0)
        self.model.schedule.restart()
        self._heated_at = self.iterations

    def step(self, most: int) -> int:
        """Run one batch of at most `most` iterations, settled or not, and say how many."""
        return self._batch(most, _BATCH_SECONDS, stop_when_settled=False)

    def advance(self, seconds: float) -> None:
        """Run one batch of about `seconds` at most, which ends if the layout settles."""
        # Iterations queued past the one that settles are wasted time.
        most = min(self.left, self.model.schedule.until_review)
        if most:
            self._batch(most, min(seconds, _BATCH_SECONDS), stop_when_settled=True)
            if self.settled:
                self.model.schedule.restart()  # It has counted iterations that the device skipped.

    def _batch(self, most: int, seconds: float, stop_when_settled: bool) -> int:
        count = max(1, min(most, int(seconds / self._iteration_seconds)))
        began = time.perf_counter()
        for done in range(1, count + 1):
            self.model.queue_iteration(stop_when_settled)
            # The device starts early, and works while later iterations are recorded.
            if done in (1, 3) or done % 8 == 7:
                self._gpu.submit()
        self.nodes.read_state()
        self._iteration_seconds = (time.perf_counter() - began) / count
        return count
