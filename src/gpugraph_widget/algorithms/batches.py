"""Loops that the device steers. The host queues many rounds, and only looks in between."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence

from gpugraph_widget.gpu import Buffer, Dispatch

_SECONDS = 0.05
"""Batches grow until they take this long, which keeps interrupts prompt."""
_DISPATCHES_PER_SUBMIT = 48


def batches(
    work: Sequence[Dispatch], state: Buffer, rounds: int, first: int, most: int
) -> Iterator[bytes]:
    """Run up to `rounds` of `work`, and give the bytes of `state` after each batch of them.

    Batches begin with `first` rounds, and may grow to `most`.
    """
    gpu, size, per_submit = state.gpu, first, max(1, _DISPATCHES_PER_SUBMIT // len(work))
    while rounds > 0:
        began, size = time.perf_counter(), min(size, rounds)
        for queued in range(0, size, per_submit):
            if queued:  # The device works while more is recorded.
                gpu.submit()
            gpu.queue([*work] * min(per_submit, size - queued))
        rounds -= size
        seen = state.read().tobytes()
        seconds = time.perf_counter() - began
        yield seen
        size = (
            min(2 * size, most)
            if seconds < _SECONDS
            else max(1, size // 2 if seconds > 4 * _SECONDS else size)
        )
