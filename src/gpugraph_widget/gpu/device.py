"""An open device: binding kernels by name, queueing them, and moving data."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import wgpu
from numpy.typing import NDArray

from gpugraph_widget.gpu import native, timing
from gpugraph_widget.gpu.adapters import Adapter
from gpugraph_widget.gpu.buffers import Buffer, Memory
from gpugraph_widget.gpu.capacity import free_bytes, megabytes
from gpugraph_widget.gpu.errors import GpuError
from gpugraph_widget.gpu.interrupts import uninterrupted
from gpugraph_widget.gpu.kernels import Kernel, Shader, load
from gpugraph_widget.gpu.readback import Readback

_PORTABLE = {
    "max-storage-buffers-per-shader-stage": 8,
    "max-uniform-buffers-per-shader-stage": 12,
    "max-compute-workgroup-storage-size": 16384,
    "max-compute-invocations-per-workgroup": 256,
    "max-compute-workgroup-size-x": 256,
    "max-compute-workgroups-per-dimension": 65535,
}
"""WebGPU's defaults. Every device is held to them, so a kernel that runs on one fits the others."""


@dataclass(frozen=True, eq=False)
class Dispatch:
    """A kernel bound to its arguments; it can be queued any number of times."""

    name: str
    pipeline: wgpu.GPUComputePipeline
    bind_group: native.Handle
    groups: tuple[int, int]
    buffers: tuple[Buffer, ...]


class Gpu:
    """A device and its queue, safe to share between threads.

    Work is kept as Python objects until `submit`, which encodes and submits it in one step, so no
    command buffer outlives a call. Queueing checks for freed buffers and freeing submits first,
    both under `lock`, so none is ever submitted.
    """

    def __init__(
        self, adapter: Adapter, limits: Mapping[str, int] | None = None, optional: bool = True
    ) -> None:
        """Open `adapter` with `limits` for the usual ones, and its `optional` features or none."""
        self.adapter, self._options = adapter, (limits, optional)
        self.lost = False
        """Whether an error has shown that the driver took the device away."""
        self._successor: Gpu | None = None
        features = adapter.handle.features & {timing.FEATURE} if optional else set()
        usual = {name: min(most, adapter.handle.limits[name]) for name, most in _PORTABLE.items()}
        try:
            self.device = adapter.handle.request_device_sync(
                required_features=list(features), required_limits={**usual, **(limits or {})}
            )
        except RuntimeError as error:
            raise GpuError(f"{adapter} could not be opened: {error}") from error
        granted = self.device.limits
        # Shaders count bytes and entries in 32 bits.
        self.max_binding: int = min(
            granted["max-storage-buffer-binding-size"], granted["max-buffer-size"], 2**31
        )
        self._max_groups: int = granted["max-compute-workgroups-per-dimension"]
        self.memory = Memory()
        self.lock = threading.RLock()
        self._pipelines: dict[Kernel, tuple[wgpu.GPUComputePipeline, wgpu.GPUBindGroupLayout]] = {}
        self._queued: list[Dispatch] = []
        self._readback = Readback(self.device)
        self._timings: timing.Timings | None = None

    @contextmanager
    def errors(self, doing: str) -> Iterator[None]:
        """Raise wgpu's errors as `GpuError`, saying what was under way."""
        try:
            yield
        except (wgpu.GPUError, wgpu.GPUPipelineError) as error:
            try:
                # wgpu has no flag for a loss. Only a lost device fails to encode nothing.
                self.device.create_command_encoder().finish()
            except wgpu.GPUError:
                self.lost = True
                raise GpuError(
                    f"{self.adapter.name} was lost while {doing}. Call again to start afresh. "
                    "A layout cannot go on, but keeps the positions that it last gave."
                ) from error
            raise GpuError(f"The device failed while {doing}: {error}") from error

    def alive(self) -> Gpu:
        """This device or, once it is lost, the one that replaces it on the same adapter."""
        if not self.lost:
            return self
        with self.lock:
            self._successor = self._successor or Gpu(self.adapter, *self._options)
        return self._successor.alive()

    def require(self, work: str, total: int, largest: int = 0) -> None:
        """Raise unless `total` more bytes fit the device, and `largest` of them one buffer."""
        if largest > self.max_binding:
            raise GpuError(
                f"{work} needs an array of {megabytes(largest)}, and {self.adapter.name} takes at "
                f"most {megabytes(self.max_binding)} in one."
            )
        shares_host = self.adapter.kind != "discrete"
        if (free := free_bytes(self.device, shares_host, self.memory.used, total)) < total:
            raise GpuError(
                f"{work} needs {megabytes(total)} of device memory, and {megabytes(free)} is free "
                f"on {self.adapter.name}. Close other graphs, or use a smaller one."
            )

    def bind(self, kernel: Kernel, threads: int, /, **arguments: Any) -> Dispatch:
        """Bind `kernel`'s buffers and `Params` fields by name, for at least `threads` threads."""
        shader = load(kernel)
        shader.check_names(kernel.name, arguments)
        buffers = tuple(value for value in arguments.values() if isinstance(value, Buffer))
        if any(buffer.gpu is not self for buffer in buffers):
            raise GpuError(f"{kernel.name} was given a buffer of another device.")
        with self.lock, self.errors(f"preparing {kernel.name}"):
            if kernel not in self._pipelines:
                self._pipelines[kernel] = self._compile(kernel.name, shader)
            pipeline, layout = self._pipelines[kernel]
            handles = [
                native.uniform(self.device, shader.pack(arguments))
                if kind == "uniform"
                else arguments[name].handle
                for name, kind in shader.bindings.items()
            ]
            bind_group = native.bind_group(self.device, layout, handles)
        groups = -(-int(threads) // shader.workgroup)
        rows = max(1, -(-groups // self._max_groups))
        return Dispatch(kernel.name, pipeline, bind_group, (-(-groups // rows), rows), buffers)

    def run(self, kernel: Kernel, threads: int, /, **arguments: Any) -> None:
        """Bind and queue `kernel`."""
        self.queue([self.bind(kernel, threads, **arguments)])

    def queue(self, dispatches: Iterable[Dispatch]) -> None:
        """Add work, to start at the latest with the next `submit`, read or free."""
        work = [dispatch for dispatch in dispatches if dispatch.groups[0]]
        with self.lock:
            if any(buffer.freed for dispatch in set(work) for buffer in dispatch.buffers):
                raise GpuError("This work names a device buffer that has been freed.")
            self._queued += work

    def submit(self, then: Callable[[wgpu.GPUCommandEncoder], None] | None = None) -> None:
        """Start the queued work, followed by what `then` encodes, without waiting."""
        with self.lock, self.errors("submitting work"):
            if self._queued or then is not None:
                # Submitting calls back any thread's finished read. An interrupt would be swallowed
                # there, so that the thread waited for ever, or in the encoder's `__del__`.
                with uninterrupted():
                    self._submit(then)

    def _submit(self, then: Callable[[wgpu.GPUCommandEncoder], None] | None) -> None:
        queued, self._queued = self._queued, []
        encoder = self.device.create_command_encoder()
        if self._timings is not None:
            for dispatch in queued:
                native.record(self._timings.begin_pass(encoder, dispatch.name), [dispatch])
        elif queued:
            native.record(encoder.begin_compute_pass(), queued)
        if then is not None:
            then(encoder)
        # On a lost device `finish` raises, where `submit` would abort the process.
        self.device.queue.submit([encoder.finish()])

    def upload(self, buffer: Buffer, offset: int, data: NDArray[np.uint8]) -> None:
        """Write `data` at byte `offset`; `Buffer.write` is the typed way to call this."""
        with self.lock, self.errors("uploading"):
            if any(buffer in dispatch.buffers for dispatch in self._queued):
                self.submit()  # A write would overtake work that is not yet submitted.
            native.write(self.device, buffer.handle, offset, data.data)

    def read(self, *buffers: Buffer) -> list[NDArray[Any]]:
        """The whole of several buffers, for one wait."""
        arrays = [np.empty(buffer.shape, buffer.dtype) for buffer in buffers]
        self.download([(buffer, 0, array) for buffer, array in zip(buffers, arrays, strict=True)])
        return arrays

    def download(self, wanted: Iterable[tuple[Buffer, int, NDArray[Any]]]) -> None:
        """Fill each array from its buffer and byte offset, once all earlier work has finished."""
        with self.errors("reading a result"):
            self._readback.read(self.submit, wanted)

    @contextmanager
    def profile(self) -> Iterator[timing.Timings]:
        """Time each dispatch of this device while the context lasts."""
        if timing.FEATURE not in self.device.features:
            raise GpuError(f"{self.adapter.name} has no timestamp queries to time kernels with.")
        self.submit()
        self._timings = timing.Timings(self)
        try:
            yield self._timings
            self.submit()
        finally:
            self._timings = None

    def _compile(
        self, name: str, shader: Shader
    ) -> tuple[wgpu.GPUComputePipeline, wgpu.GPUBindGroupLayout]:
        # An explicit layout, since "auto" drops the bindings that a variant does not use.
        layout = self.device.create_bind_group_layout(
            entries=[
                {"binding": slot, "visibility": wgpu.ShaderStage.COMPUTE, "buffer": {"type": kind}}
                for slot, kind in enumerate(shader.bindings.values())
            ]
        )
        module = self.device.create_shader_module(label=name, code=shader.code)
        pipeline = self.device.create_compute_pipeline(
            label=name,
            layout=self.device.create_pipeline_layout(bind_group_layouts=[layout]),
            compute={"module": module, "entry_point": "main"},
        )
        return pipeline, layout
