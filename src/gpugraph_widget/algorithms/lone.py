"""Many breadth-first searches with a thread and a queue each, for deep graphs.

Each level of `Waves` costs several dispatches over all nodes, and a path or a road network has
thousands of levels. Here a search costs only its entries, however they lie.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.batches import batches
from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel
from gpugraph_widget.primitives import fill
from gpugraph_widget.progress import Progress
from gpugraph_widget.topology import Csr

OUT = Kernel("algorithms/lone_out")(wide=True)
BACK = Kernel("algorithms/lone_back")(wide=True, counting=True)
TOTAL = Kernel("algorithms/lone_total")
LONGEST_SUM = 2048
"""Path counts are added one by one, so a node with more neighbours could lose the fourth digit."""
_TURNS = 16_384
_MOST_AT_ONCE = 4096
_STATE_WORDS, _NODE, _HEAD, _TAIL = 8, 0, 3, 4


@dataclass(frozen=True)
class Tuning:
    cells: int
    """The most searches times nodes at once."""
    abreast: int
    """Searches that take no longer than one."""
    turn: float
    """Microseconds for those to read an entry each."""
    level: float
    """Microseconds for the dispatches of a level of `Waves`..."""
    slot: float
    """...and for each of its slots."""


TUNINGS = {
    "hardware": Tuning(1 << 26, _MOST_AT_ONCE, 2, 12, 1e-5),
    "software": Tuning(1 << 24, 16, 0.45, 100, 0.08),
}
"""The hardware times are estimates, which lean towards `Waves`."""


def _at_once(csr: Csr, sources: int) -> int:
    gpu = csr.arena.gpu
    cells = min(TUNINGS[gpu.adapter.tuning].cells, gpu.max_binding // 8)
    return max(1, min(sources, _MOST_AT_ONCE, cells // len(csr.degrees)))


def break_even_depth(csr: Csr, sources: int, passes: int, slots: int) -> float:
    """The depth at which so many `passes` of `Waves` take as long as lone searches would."""
    if len(csr.windows) > 1:
        return np.inf
    tuning = TUNINGS[csr.arena.gpu.adapter.tuning]
    rounds = -(-sources // min(_at_once(csr, sources), tuning.abreast))
    return rounds * csr.n_entries * tuning.turn / (passes * (tuning.level + slots * tuning.slot))


def lone_sums(
    progress: Progress, csr: Csr, sources: NDArray[np.intp], counting: bool
) -> NDArray[Any]:
    """For each node its dependencies if `counting`, or else its arrivals and their distances."""
    gpu, n, (window,) = csr.arena.gpu, len(csr.degrees), csr.windows
    at_once = _at_once(csr, len(sources))
    gpu.require("Searching from many nodes", n * (8 + at_once * (20 if counting else 8)))
    sums = np.zeros(n) if counting else np.zeros((n, 2), np.int64)
    with Arena(gpu) as scratch:
        states = scratch.zeros((at_once, _STATE_WORDS))
        values: dict[str, Any] = {
            **window.arguments(),
            **{key: scratch.zeros(at_once * n) for key in ("queues", "levels")},
            "counts": scratch.zeros((counting * at_once * n, 2)),
            "dependencies": scratch.zeros(counting * at_once * n),
            "totals": scratch.zeros(sums.shape, "f4" if counting else "u4"),
            "states": states,
            "turns": _TURNS,
            "n": n,
        }
        for first in range(0, len(sources), at_once):
            seeds = sources[first:][:at_once]
            values["searches"] = count = len(seeds)
            start = np.zeros((count, _STATE_WORDS), np.uint32)
            start[:, _NODE] = seeds
            states.write(start)
            gpu.queue([fill(values["levels"], 0)])
            out, total = OUT(counting=counting), TOTAL(counting=counting)
            for now in _states(gpu.bind(out, count, **out.pick(values)), states, count):
                progress.update((first + now[:, _HEAD].sum() / n / (1 + counting)) / len(sources))
                if (now[:, _HEAD] > now[:, _TAIL]).all():
                    break
            if counting:
                for now in _states(gpu.bind(BACK, count, **BACK.pick(values)), states, count):
                    progress.update((first + count - now[:, _TAIL].sum() / n / 2) / len(sources))
                    if not now[:, _TAIL].any():
                        break
            gpu.run(total, n, **total.pick(values))
            sums += values["totals"].read()
    return sums


def _states(advance: Dispatch, states: Buffer, count: int) -> Iterator[NDArray[np.uint32]]:
    """The states of the first `count` searches, after each batch of as many as the caller wants."""
    for seen in batches([advance], states, 1 << 32, 1, 16):
        yield np.frombuffer(seen, np.uint32).reshape(-1, _STATE_WORDS)[:count]
