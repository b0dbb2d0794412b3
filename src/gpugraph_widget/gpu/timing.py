"""Per-kernel GPU times from timestamp queries."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import wgpu

from gpugraph_widget.gpu.native import timestamp_nanoseconds

if TYPE_CHECKING:
    from gpugraph_widget.gpu.device import Gpu

FEATURE = "timestamp-query"
_CAPACITY = 4096


class Timings:
    """Collects the time of each dispatch while `Gpu.profile` is active."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._kernels: list[str] = []
        self._queries: list[wgpu.GPUQuerySet] = []

    def begin_pass(self, encoder: wgpu.GPUCommandEncoder, name: str) -> wgpu.GPUComputePassEncoder:
        """A compute pass whose duration is booked under `name`."""
        slot = 2 * len(self._kernels) % _CAPACITY
        if slot == 0:
            self._queries.append(
                self._gpu.device.create_query_set(type="timestamp", count=_CAPACITY)
            )
        self._kernels.append(name)
        return encoder.begin_compute_pass(
            timestamp_writes={
                "query_set": self._queries[-1],
                "beginning_of_pass_write_index": slot,
                "end_of_pass_write_index": slot + 1,
            }
        )

    def table(self) -> pd.DataFrame:
        """`calls`, `total_ms` and `mean_ms` by kernel, the costliest first."""
        device = self._gpu.device
        tick_ms = timestamp_nanoseconds(device) / 1e6
        usage = wgpu.BufferUsage.QUERY_RESOLVE | wgpu.BufferUsage.COPY_SRC
        resolved = device.create_buffer(size=8 * _CAPACITY, usage=usage)
        stamps = np.empty(2 * len(self._kernels), np.uint64)
        for start, queries in zip(range(0, len(stamps), _CAPACITY), self._queries, strict=True):
            part = stamps[start : start + _CAPACITY]
            encoder = device.create_command_encoder()
            encoder.resolve_query_set(queries, 0, len(part), resolved, 0)
            device.queue.submit([encoder.finish()])
            part[:] = np.frombuffer(device.queue.read_buffer(resolved, 0, part.nbytes), np.uint64)
        times = pd.DataFrame({"kernel": self._kernels, "ms": np.diff(stamps)[::2] * tick_ms})
        table = times.groupby("kernel").agg(
            calls=("ms", "size"), total_ms=("ms", "sum"), mean_ms=("ms", "mean")
        )
        return table.sort_values("total_ms", ascending=False)
