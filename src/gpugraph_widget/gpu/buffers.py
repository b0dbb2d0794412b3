"""Arrays on the device, and the arenas that own them."""

from __future__ import annotations

import math
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import wgpu
from numpy.typing import DTypeLike, NDArray

from gpugraph_widget.gpu import native
from gpugraph_widget.gpu.errors import GpuError

if TYPE_CHECKING:
    from gpugraph_widget.gpu.device import Gpu

_USAGE = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC | wgpu.BufferUsage.COPY_DST
# A binding must hold one element of its array, even when the array is empty.
_MIN_BYTES = 64


class Memory:
    """The bytes that a device's live buffers hold."""

    def __init__(self) -> None:
        self._sizes: dict[int, int] = {}
        self.peak = 0

    @property
    def used(self) -> int:
        return sum(self._sizes.copy().values())

    def track(self, holder: object, size: int) -> weakref.finalize[..., object]:
        """Count `size` until `holder` is collected or the returned function is called."""
        key = object()
        self._sizes[id(key)] = size
        self.peak = max(self.peak, self.used)
        return weakref.finalize(holder, lambda: self._sizes.pop(id(key)))


class Buffer:
    """An array on the device, zero at first. Get one from an `Arena`."""

    def __init__(self, gpu: Gpu, shape: tuple[int, ...], dtype: DTypeLike) -> None:
        self.gpu, self.shape, self.dtype = gpu, shape, np.dtype(dtype)
        self.row_bytes = math.prod(shape[1:]) * self.dtype.itemsize
        self.nbytes = shape[0] * self.row_bytes
        gpu.require("This", 0, largest=self.nbytes)
        size = max(self.nbytes, _MIN_BYTES)
        with gpu.errors(f"allocating {size:,} bytes"):
            self._handle: native.Handle | None = native.buffer(gpu.device, int(size), _USAGE)
        self._untrack = gpu.memory.track(self, size)

    def __len__(self) -> int:
        return self.shape[0]

    @property
    def freed(self) -> bool:
        return self._handle is None

    @property
    def handle(self) -> native.Handle:
        """wgpu's buffer. Submitting a destroyed one aborts the process, so this raises instead."""
        if self._handle is None:
            raise GpuError("This device buffer has been freed.")
        return self._handle

    def read(self, start: int = 0, count: int | None = None) -> NDArray[Any]:
        """`count` rows from `start`, in a fresh array, once all earlier work has finished."""
        count = len(self) - start if count is None else count
        self._check_rows(start, count)
        result = np.empty((count, *self.shape[1:]), self.dtype)
        self.gpu.download([(self, start * self.row_bytes, result)])
        return result

    def write(self, rows: NDArray[Any], start: int = 0) -> None:
        """Overwrite the rows from `start` on, after all earlier work."""
        data = np.ascontiguousarray(rows, self.dtype).reshape(-1, *self.shape[1:])
        self._check_rows(start, len(data))
        if len(data):
            self.gpu.upload(self, start * self.row_bytes, data.reshape(-1).view(np.uint8))

    def _check_rows(self, start: int, count: int) -> None:
        if not 0 <= start <= start + count <= len(self):
            raise IndexError(f"Rows {start} to {start + count} of a buffer of {len(self)}.")

    def free(self) -> None:
        """Give the memory back, once the work already asked of it is submitted."""
        with self.gpu.lock:
            if self._handle is not None:
                if not self.gpu.lost:
                    self.gpu.submit()
                handle, self._handle = self._handle, None
                native.destroy(handle)
                self._untrack()


class Arena:
    """Owns buffers, and frees them when it is closed, left as a context, or collected."""

    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self._buffers: set[Buffer] = set()

    @property
    def nbytes(self) -> int:
        return sum(buffer.nbytes for buffer in self._buffers.copy() if not buffer.freed)

    def zeros(self, shape: int | tuple[int, ...], dtype: DTypeLike = np.uint32) -> Buffer:
        buffer = Buffer(self.gpu, shape if isinstance(shape, tuple) else (int(shape),), dtype)
        self._buffers.add(buffer)
        return buffer

    def upload(self, array: NDArray[Any], dtype: DTypeLike = np.uint32) -> Buffer:
        buffer = self.zeros(array.shape, dtype)
        buffer.write(array)
        return buffer

    def close(self) -> None:
        while self._buffers:
            self._buffers.pop().free()

    @contextmanager
    def closed_on_failure(self) -> Iterator[Self]:
        """For filling an arena that is to last: only an error or an interrupt frees it."""
        try:
            yield self
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
