"""Running a kernel that includes `frontier.wgsl`: many rounds a submit, until it is done."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel, cut_short, struct_dtype
from gpugraph_widget.progress import Progress
from gpugraph_widget.topology import PIECE

_DONE = 1
_TALLY_WORDS = 5
SPARSE_SHARE = 4
_MAX_NODES_PER_THREAD = 700
"""So many rows of the longest that one thread takes stay within a software adapter's loop limit."""


@dataclass(frozen=True)
class Tuning:
    workgroup: int
    short_row: int
    short_lanes: int
    team: int
    sift_run: int
    solo_limit: int
    """Rounds with fewer items than this are left to one workgroup."""
    items_per_thread: int
    max_threads: int
    max_batch: int
    """Dispatches between two looks at the plan; those past the last round are wasted."""


TUNINGS = {
    "hardware": Tuning(256, 32, 4, 32, 2, 768, 8, 1 << 17, 384),
    "software": Tuning(8, 6, 1, 8, 32, 4096, 4096, 1 << 30, 24),
}


@dataclass(frozen=True)
class Rows:
    """What a search follows: windows as kernel arguments, and each node's entries in them all."""

    windows: Sequence[Mapping[str, Any]]
    degrees: Buffer
    n_entries: int


class Search:
    """One search, in `copies` copies of the graph, with buffers that `arena` owns."""

    def __init__(self, arena: Arena, name: str, rows: Rows, copies: int = 1) -> None:
        self._gpu, self._name, self._rows = arena.gpu, name, rows
        self._tuning = TUNINGS[arena.gpu.adapter.tuning]
        self._entries, n = rows.n_entries * copies, len(rows.degrees)
        self.slots = n * copies
        long_rows = min(self.slots, self._entries // (self._tuning.short_row + 1))
        self._sizes = {
            "n": n,
            "slots": self.slots,
            "piece_slots": long_rows + self._entries // PIECE,
        }
        self._plan_type = struct_dtype("include/frontier_plan", "Plan")
        self._plan_words = self._plan_type.itemsize // 4
        self._queue_at = 1 + 3 * (self._plan_words + _TALLY_WORDS)
        words = self._queue_at + 2 * self.slots + 4 * self._sizes["piece_slots"]
        # The kernels add at most four words a slot of their own.
        arena.gpu.require(name, 4 * (words + 4 * self.slots), largest=4 * words)
        self._work = arena.zeros(words + 1)

    def run(
        self,
        kernel: Kernel,
        seeds: NDArray[np.integer[Any]] | None,
        check: Callable[[np.void], None] | None = None,
        **arguments: Any,
    ) -> np.void:
        """Search from the distinct nodes `seeds`, or all, and return the last plan.

        `check` sees the plan now and then, and may raise.
        """
        if seeds is not None:
            self._work.write(seeds, self._queue_at)
        cycle = list(self._bind(kernel, self.slots if seeds is None else len(seeds), arguments))
        batch = 3
        with Progress(self._name) as progress:
            while True:
                began = time.perf_counter()
                for queued in range(0, batch, 24):
                    if queued:  # The device works while more is recorded.
                        self._gpu.submit()
                    self._gpu.queue(cycle * (min(24, batch - queued) // 3))
                words = self._work.read(0, 1 + self._plan_words)
                plan: np.void = words[1:].view(self._plan_type)[0]
                if words[0]:
                    raise cut_short(self._name)
                if plan["kind"] == _DONE:
                    return plan
                if check:
                    check(plan)
                progress.update(min(0.99, float(plan["traversed"]) / max(self._entries, 1)))
                if time.perf_counter() - began < 0.05:
                    batch = min(2 * batch, self._tuning.max_batch)

    def _bind(self, kernel: Kernel, seeds: int, arguments: Mapping[str, Any]) -> Iterator[Dispatch]:
        tuning, windows = self._tuning, self._rows.windows
        # Sparse graphs tend to have many small frontiers, for which idle threads only cost time.
        most = tuning.max_threads // (SPARSE_SHARE if self._entries < 8 * self.slots else 1)
        threads = min((self._entries + self.slots) // tuning.items_per_thread, most)
        # An odd number of workgroups does not hand one of them all of a table's periodic hubs.
        groups = max(threads, self.slots // _MAX_NODES_PER_THREAD) // tuning.workgroup | 1
        kernel = kernel(
            workgroup=tuning.workgroup,
            short_row=tuning.short_row,
            short_lanes=tuning.short_lanes,
            team=tuning.team,
            sift_run=tuning.sift_run,
            piece=PIECE,
        )
        for phase in range(3):
            for place, window in enumerate(windows):
                yield self._gpu.bind(
                    kernel,
                    groups * tuning.workgroup,
                    phase=phase,
                    seeds=seeds,
                    is_first_window=place == 0,
                    solo_limit=tuning.solo_limit if len(windows) == 1 else 0,
                    work=self._work,
                    degrees=self._rows.degrees,
                    **self._sizes,
                    **window,
                    **arguments,
                )
