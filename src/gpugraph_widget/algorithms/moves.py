"""Local moves: each node takes the best of its neighbours' labels, until hardly any wants to.

The nodes move in a few shifts, each at once, and a node is visited again only when its
neighbourhood has changed.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.batches import batches
from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel, struct_dtype
from gpugraph_widget.primitives import fill, filled
from gpugraph_widget.topology import BALLOT_WORDS, PART, Csr

START = Kernel("algorithms/moves_start")
TALLY = Kernel("algorithms/moves_tally")(part=PART, block=BALLOT_WORDS)
ELECT = Kernel("algorithms/moves_elect")(block=BALLOT_WORDS)
MOVE = Kernel("algorithms/moves_move")(block=BALLOT_WORDS)
TICK = Kernel("algorithms/moves_tick")
_CLOCK = struct_dtype("include/moves_state", "Clock")
_RUN = {"hardware": 1, "software": 16}
"""Parts for a thread."""
_BATCH = {"hardware": 4, "software": 2}
"""The most rounds between two looks at the clock."""


@dataclass(frozen=True)
class Level:
    """An undirected graph, and its nodes' `Topology.volumes`, which include any loops."""

    csr: Csr
    weights: list[Buffer] | None
    volumes: NDArray[np.float64]


@dataclass(frozen=True)
class Clock:
    calm: bool
    """Whether the run has come to its end."""
    rounds: int
    moves: int
    """In the last round."""
    all_moves: int


class Moves:
    """The `labels` of a level's nodes, at first all different, and the work that improves them.

    A label is worth a node's weight to it, less `resolution` times what chance would give.
    """

    def __init__(
        self, arena: Arena, level: Level, resolution: float, rng: np.random.Generator
    ) -> None:
        gpu, (ways, n), weight = arena.gpu, level.volumes.shape, level.volumes[0].sum()
        shifts = level.csr.shifts if weight else []
        blocks = max((len(shift.parts) for shift in shifts), default=0)
        words = blocks + BALLOT_WORDS * max((shift.shared for shift in shifts), default=0)
        gpu.require("Finding communities", 4 * (words + 4 * n + 3 * ways * n), 4 * (3 + ways) * n)

        self.level, self.labels, self._clock = level, filled(arena, n, 0, 1), arena.zeros(1, _CLOCK)
        variant = {"ways": ways, "modularity": resolution > 0}
        totals = {"totals": arena.zeros((n, ways))} if resolution else {}
        state = {"labels": self.labels, **totals}
        nodes = {
            "nodes": arena.zeros((n, 3 + ways)),
            "seed": int(rng.integers(1 << 32)),
            "per_weight": 1 / (weight or 1),
        }
        volumes = arena.upload(level.volumes.ravel(), "f4")
        self._reset = [fill(buffer, 0) for buffer in (self._clock, *totals.values())]
        self._start = partial(gpu.bind, START(**variant), n, n=n, volumes=volumes, **nodes, **state)

        run, ballots = _RUN[gpu.adapter.tuning], arena.zeros(words)
        sizes = {"blocks": blocks, "shifts": len(shifts), "resolution": resolution}

        def bind(kernel: Kernel, count: int, **arguments: Any) -> Dispatch:
            arguments |= {"count": count, "ballots": ballots, **sizes, **nodes}
            return gpu.bind(kernel, -(-count // run), **arguments)

        self._round: list[Dispatch] = []
        for place, which in enumerate(rng.permutation(len(shifts))):
            shift = shifts[which]
            own, count = {"parts": shift.parts, "shift": place}, len(shift.parts)
            neighbours = level.csr.windows[shift.window].neighbours
            rows = {"neighbours": neighbours, "clock": self._clock, **own, **state}
            weights = {"weights": level.weights[shift.window]} if level.weights else {}
            self._round.append(
                bind(TALLY(weighted=bool(weights), **variant), count, **rows, **weights)
            )
            if shift.shared:
                self._round.append(bind(ELECT(ways=ways), shift.shared, **own))
            self._round.append(bind(MOVE(**variant), count, **rows))

    def run(self, few: int, max_rounds: int) -> Iterator[Clock]:
        """Move nodes until two rounds have moved at most `few`, and give the clock now and then.

        The labels must be below the number of nodes.
        """
        gpu = self.labels.gpu
        gpu.queue([*self._reset, self._start(split=0)])
        work = [*self._round, gpu.bind(TICK, 1, clock=self._clock, few=few)]
        size = _BATCH[gpu.adapter.tuning]
        for seen in batches(work, self._clock, max_rounds, size, size):
            now = np.frombuffer(seen, _CLOCK)[0]
            counts = (int(now[name]) for name in ("round", "earlier_moves", "all_moves"))
            yield Clock(bool(now["stopped"]), *counts)
            if now["stopped"]:
                return

    def split(self) -> NDArray[np.uint32]:
        """Replace the labels by those of small groups within each, from one round of moves."""
        self.labels.gpu.queue([*self._reset, self._start(split=1), *self._round])
        return self.labels.read()
