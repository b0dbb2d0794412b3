"""Many breadth-first searches at once, a bit for each (Then et al., VLDB 2014).

A node has several words of bits, each in a slot of its own. The searches of a word share the work
on a row whenever they reach its node at the same level.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.batches import batches
from gpugraph_widget.algorithms.lone import break_even_depth
from gpugraph_widget.gpu import Arena, Buffer, Dispatch, GpuError, Kernel
from gpugraph_widget.primitives import NONE, fill
from gpugraph_widget.progress import Progress
from gpugraph_widget.topology import SEGMENT, Csr

SEED = Kernel("algorithms/waves_seed")
SPREAD = Kernel("algorithms/waves_spread")
TICK = Kernel("algorithms/waves_tick")
_LOOP_TURNS = 60_000
_PASSES_PER_FLUSH = 32
"""Totals go to the host's 64 bits before 32 can overflow or lose digits."""


@dataclass(frozen=True)
class Tuning:
    slots: int
    """More words are taken while the slots stay below this..."""
    entries: int
    """...and the entries that a level can visit below this."""
    run: int
    """Items for a thread, which skips the idle ones in a cheap loop."""
    max_batch: int


TUNINGS = {"hardware": Tuning(1 << 21, 1 << 26, 1, 64), "software": Tuning(1 << 18, 1 << 22, 64, 8)}


class TooDeep(Exception):
    """The searches have so many levels that `lone_sums` is quicker."""


def _shape(name: str, csr: Csr, sources: int, arrays: int, places: int) -> tuple[int, int]:
    """Words, and searches in each: as many as the tuning, a binding and the free memory allow."""
    gpu, n = csr.arena.gpu, len(csr.degrees)
    tuning = TUNINGS[gpu.adapter.tuning]
    most = min(tuning.slots // n, tuning.entries // (csr.n_entries + 1), -(-sources // 32))
    words, width = max(1, most), min(32, sources)
    while True:
        slots, cells = n * words, places * words * width
        try:
            gpu.require(name, 24 * slots + 8 * arrays * cells, largest=8 * max(slots, cells))
        except GpuError:
            if words * width == 1:
                raise
            words, width = (words // 2, width) if words > 1 else (1, width // 2)
        else:
            return words, width


class Waves:
    """Searches along `csr` from `sources`, in passes of `words` times `width` of them.

    There is room for `arrays` arrays of `cells`: eight bytes for each search and each of `places`.
    With `give_way`, this raises `TooDeep` as soon as that shows.
    """

    def __init__(
        self,
        arena: Arena,
        progress: Progress,
        csr: Csr,
        sources: NDArray[np.intp],
        arrays: int = 0,
        places: int = 0,
        give_way: bool = True,
    ) -> None:
        self._gpu, self._progress, self._sources = arena.gpu, progress, sources
        self._tuning = TUNINGS[arena.gpu.adapter.tuning]
        self.words, self.width = _shape(
            "Searching from many nodes", csr, len(sources), arrays, places
        )
        self.sizes = {"words": self.words, "width": self.width}
        self.slots, self.cells = len(csr.degrees) * self.words, places * self.words * self.width
        self._depth, self._passes, self._steps = 3, 0, 0
        self._all_passes = -(-len(sources) // (self.words * self.width))
        depth = break_even_depth(csr, len(sources), self._all_passes, self.slots)
        self._max_depth = depth if give_way else np.inf
        if self._depth > self._max_depth:
            raise TooDeep
        self.masks = {key: arena.zeros(self.slots) for key in ("reached", "seen")}
        self.front, self.levels = arena.zeros(self.slots), arena.zeros(3)
        self._seeds = arena.zeros(self.words * self.width)
        self._spread = [self.tick(1)]
        self._spread += self.each_segment(
            SPREAD, csr, 1, front=self.front, reached=self.masks["reached"]
        )

    def each_slot(self, kernel: Kernel, **arguments: Any) -> Dispatch:
        """Bind a kernel that includes `each_wave.wgsl`, with an item for each slot."""
        return self._bind(
            kernel, self.slots, self.width, {**self.masks, "levels": self.levels, **arguments}
        )

    def each_segment(
        self, kernel: Kernel, csr: Csr, turns: int, **arguments: Any
    ) -> list[Dispatch]:
        """Likewise for each word and segment, with up to so many loop `turns` for an entry."""
        turns *= min(SEGMENT, int(csr.degrees[csr.hub])) + 1
        return [
            self._bind(
                kernel,
                len(table) * self.words,
                turns,
                {"segments": table, "neighbours": window.neighbours, **arguments},
            )
            for window, tables in zip(csr.windows, csr.segments.windows, strict=True)
            for table in tables
        ]

    def _bind(self, kernel: Kernel, count: int, turns: int, arguments: dict[str, Any]) -> Dispatch:
        run = min(self._tuning.run, _LOOP_TURNS // (turns + 4))
        return self._gpu.bind(kernel, -(-count // run), count=count, **self.sizes, **arguments)

    def tick(self, step: int) -> Dispatch:
        return self._gpu.bind(TICK, 1, levels=self.levels, step=step)

    def passes(
        self, seed: Kernel, totals: Buffer, result: NDArray[Any], **counts: Buffer
    ) -> Iterator[None]:
        """Seed each pass in turn. `totals` has a row for each slot, and is added to `result`."""
        at_once = len(self._seeds)
        seeding = {"seeds": self._seeds, "reached": self.masks["reached"], **self.sizes, **counts}
        start = [fill(buffer, 0) for buffer in (*self.masks.values(), self.levels)]
        start.append(self._gpu.bind(seed, at_once, **seeding))
        for done in range(self._all_passes):
            seeds = self._sources[done * at_once :][:at_once]
            self._passes, self._steps = done, 0
            self._seeds.write(np.append(seeds, np.full(at_once - len(seeds), NONE)))
            self._gpu.queue(start)
            yield
            if (done + 1) % _PASSES_PER_FLUSH == 0 or done + 1 == self._all_passes:
                by_word = totals.read().reshape(len(result), self.words, *result.shape[1:])
                result += by_word.sum(axis=1, dtype=result.dtype)
                self._gpu.queue([fill(totals, 0)])

    def advance(self, arrive: list[Dispatch], settle: Dispatch) -> int:
        """Search to the end, and return the last level. `arrive` sees the bits just reached."""
        self._gpu.queue([settle])
        for level, deepest, _ in self.repeat([*self._spread, *arrive, settle], self.slots + 1):
            if deepest > self._max_depth:
                raise TooDeep
            if deepest < level:
                break
        self._depth = deepest
        return deepest

    def repeat(self, work: list[Dispatch], rounds: int) -> Iterator[list[int]]:
        """Run `work`. After each batch, give the level, the last one that reached a node, and
        whether a path count has overflowed."""
        most = self._tuning.max_batch
        for seen in batches(work, self.levels, rounds, min(self._depth + 1, most), most):
            self._steps += 1
            self._show_progress()
            yield np.frombuffer(seen, np.uint32).tolist()

    def _show_progress(self) -> None:
        """The depth of a pass is not known beforehand, so its batches count for less and less."""
        passes = self._passes + self._steps / (self._steps + 2 + self._depth / 4)
        self._progress.update(passes / self._all_passes)
