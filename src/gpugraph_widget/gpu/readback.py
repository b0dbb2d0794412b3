"""Copying device memory to the host."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
import wgpu
from numpy.typing import NDArray

from gpugraph_widget.gpu import native
from gpugraph_widget.gpu.buffers import Buffer
from gpugraph_widget.gpu.interrupts import uninterrupted

_CHUNK_BYTES = 8 << 20
_USAGE = wgpu.BufferUsage.MAP_READ | wgpu.BufferUsage.COPY_DST

Submit = Callable[[Callable[[wgpu.GPUCommandEncoder], None]], None]


class _Copy(NamedTuple):
    buffer: Buffer
    offset: int
    place: int
    """Where it goes in the staging buffer."""
    out: NDArray[np.uint8]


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

    def read(self, submit: Submit, wanted: Iterable[tuple[Buffer, int, NDArray[Any]]]) -> None:
        """Fill each array from its buffer and byte offset, a staging buffer's worth at a time."""
        copies: list[_Copy] = []
        used = 0
        for buffer, offset, array in wanted:
            data = array.reshape(-1).view(np.uint8)
            for start in range(0, len(data), _CHUNK_BYTES):
                part = data[start : start + _CHUNK_BYTES]
                if used + len(part) > _CHUNK_BYTES:
                    self._stage(submit, copies, used)
                    copies, used = [], 0
                copies.append(_Copy(buffer, offset + start, used, part))
                used += len(part)
        if copies:
            self._stage(submit, copies, used)

    def _stage(self, submit: Submit, copies: list[_Copy], size: int) -> None:
        try:
            staging = self._idle.pop()
        except IndexError:
            staging = self._device.create_buffer(size=_CHUNK_BYTES, usage=_USAGE)

        def encode(encoder: wgpu.GPUCommandEncoder) -> None:
            for buffer, offset, place, out in copies:
                native.copy(encoder, buffer.handle, offset, staging, place, len(out))

        earlier = list(self._promises)
        submit(encode)
        ticket = next(self._tickets)
        with uninterrupted():
            # Plain READ would first submit once more, for writes that the copy has flushed already.
            self._promises[ticket] = promise = staging.map_async("READ_NOSYNC", 0, size)
        try:
            promise.sync_wait()
        except RuntimeError as error:
            raise wgpu.GPUInternalError(f"its work did not finish: {error}") from error
        # The queue runs in order, so waits that began before this copy are over too.
        for finished in (*earlier, ticket):
            self._promises.pop(finished, None)
        mapped = staging.read_mapped(0, size, copy=False)
        for _, _, place, out in copies:
            out[:] = np.frombuffer(mapped, np.uint8, len(out), place)
        staging.unmap()
        self._idle.append(staging)
