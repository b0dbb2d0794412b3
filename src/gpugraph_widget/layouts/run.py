"""Iterating one level, in batches that keep the device busy and an interrupt prompt."""

from __future__ import annotations

import math
import time

from gpugraph_widget.gpu import Arena, constant
from gpugraph_widget.layouts.iteration import CALM_MOVEMENT, Iteration
from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.models import Model
from gpugraph_widget.layouts.repulsion import Tiers
from gpugraph_widget.layouts.space import Points

DEFAULT_MAX_ITER = 3000
_CALM_ITERATIONS = constant("include/run_state", "CALM_ITERATIONS")
_BATCH_SECONDS = 0.1


class Run:
    """An iteration, in buffers that `arena` owns, and how often it may be repeated."""

    def __init__(
        self,
        arena: Arena,
        level: Level,
        tiers: Tiers,
        positions: Points,
        model: Model,
        max_iter: int | None,
    ) -> None:
        self._gpu, self._restless = arena.gpu, model.restless
        self._max_iter = DEFAULT_MAX_ITER if max_iter is None else max_iter
        self.iteration = Iteration(arena, level, tiers, positions, model, max_iter)
        self.nodes = self.iteration.nodes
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
        used = self.iterations - int(self.nodes.read_state()["heated_at"])
        return 0 if self.settled else max(0, self._max_iter - used)

    @property
    def progress(self) -> float:
        if not self.left:
            return 1.0
        # Movement falls roughly as a power of the iteration count.
        movement = float(self.nodes.read_state()["movement"])
        calmness = min(0.99, CALM_MOVEMENT / movement) if movement else 0.0
        return max(calmness, 1 - self.left / self._max_iter)

    def coordinates(self) -> Points:
        return self.nodes.coordinates()

    def reheat(self) -> None:
        done = self.iterations
        self.nodes.update_state(
            calm=0, movement=0, polishing=0, heated_at=done, restless=done + self._restless
        )
        self.iteration.schedule.restart()

    def step(self, most: int) -> int:
        """Run one batch of at most `most` iterations, settled or not, and say how many."""
        return self._batch(most, _BATCH_SECONDS, stop_when_settled=False)

    def advance(self, seconds: float) -> None:
        """Run one batch of about `seconds` at most, which ends if the layout settles."""
        # Iterations queued past the one that settles are wasted time.
        most = min(self.left, self.iteration.schedule.until_review)
        if most:
            self._batch(most, min(seconds, _BATCH_SECONDS), stop_when_settled=True)
            if self.settled:
                # It has counted iterations that the device skipped.
                self.iteration.schedule.restart()

    def _batch(self, most: int, seconds: float, stop_when_settled: bool) -> int:
        count = max(1, min(most, int(seconds / self._iteration_seconds)))
        began = time.perf_counter()
        for done in range(1, count + 1):
            self.iteration.queue(stop_when_settled)
            # The device starts early, and works while later iterations are recorded.
            if done in (1, 3) or done % 8 == 7:
                self._gpu.submit()
        self.nodes.read_state()
        self._iteration_seconds = (time.perf_counter() - began) / count
        return count
