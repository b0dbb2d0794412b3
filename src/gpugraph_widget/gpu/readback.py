"""Copying device memory to the host."""

from __future__ import annotations

import itertools
from collections.abc import Callable

import numpy as np
import wgpu
from numpy.typing import NDArray

from gpugraph_widget.gpu.errors import GpuError

CHUNK_BYTES = 8 << 20
_USAGE = wgpu.BufferUsage.MAP_READ | wgpu.BufferUsage.COPY_DST


class Readback:
    """Staging buffers, kept because that is several times faster than a fresh one per read.

    One is either idle and unmapped, or held by a single read. Submitting a mapped one aborts the
    process, so one whose read did not complete is never used again.
    """

    def __init__(self, device: wgpu.GPUDevice) -> None:
        self._device = device
        self._idle: list[wgpu.GPUBuffer] = []
        self._tickets = itertools.count()
        # A promise owns the callback that wgpu will call, so it must outlive an interrupted wait.
        self._promises: dict[int, object] = {}

    def read(self, submit_copy: Callable[[wgpu.GPUBuffer], None], out: NDArray[np.uint8]) -> None:
        """Have `submit_copy` fill a staging buffer, wait for it, and copy its start to `out`."""
        try:
            staging = self._idle.pop()
        except IndexError:
            staging = self._device.create_buffer(size=CHUNK_BYTES, usage=_USAGE)
        earlier = list(self._promises)
        submit_copy(staging)
        ticket = next(self._tickets)
        self._promises[ticket] = promise = staging.map_async("READ", 0, out.nbytes)
        try:
            promise.sync_wait()
        except RuntimeError as error:
            raise GpuError(f"The device did not finish its work: {error}") from error
        # The queue runs in order, so waits that began before this copy are over too.
        for finished in (*earlier, ticket):
            self._promises.pop(finished, None)
        out[:] = np.frombuffer(staging.read_mapped(0, out.nbytes, copy=False), np.uint8)
        staging.unmap()
        self._idle.append(staging)
