"""The few calls made on wgpu-native's C interface, past wgpu-py's wrappers.

Binding and recording bound the speed of small graphs, and the wrappers are most of their cost.
This uses wgpu-py's private handles, which is why its minor version is pinned.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import wgpu
from wgpu.backends.wgpu_native import ffi, lib
from wgpu.backends.wgpu_native._api import libf

if TYPE_CHECKING:
    from gpugraph_widget.gpu.device import Dispatch

Handle = Any
"""A C pointer that releases its object when it is collected.

That runs no Python code, unlike the wrappers' `__del__`, which would swallow an interrupt.
"""


def buffer(device: wgpu.GPUDevice, size: int, usage: int) -> Handle:
    descriptor = ffi.new("WGPUBufferDescriptor *", {"size": size, "usage": usage})
    return ffi.gc(libf.wgpuDeviceCreateBuffer(device._internal, descriptor), lib.wgpuBufferRelease)


def destroy(buffer: Handle) -> None:
    lib.wgpuBufferDestroy(buffer)


def write(device: wgpu.GPUDevice, buffer: Handle, offset: int, data: bytes | memoryview) -> None:
    source = ffi.from_buffer(data)
    libf.wgpuQueueWriteBuffer(device.queue._internal, buffer, offset, source, len(source))


def uniform(device: wgpu.GPUDevice, data: bytes) -> Handle:
    made = buffer(device, len(data), wgpu.BufferUsage.UNIFORM | wgpu.BufferUsage.COPY_DST)
    write(device, made, 0, data)
    return made


def copy(
    encoder: wgpu.GPUCommandEncoder,
    source: Handle,
    offset: int,
    target: wgpu.GPUBuffer,
    place: int,
    size: int,
) -> None:
    libf.wgpuCommandEncoderCopyBufferToBuffer(
        encoder._internal, source, offset, target._internal, place, size
    )


def bind_group(
    device: wgpu.GPUDevice, layout: wgpu.GPUBindGroupLayout, buffers: Sequence[Handle]
) -> Handle:
    """Binds the whole of each buffer, in order."""
    entries = ffi.new("WGPUBindGroupEntry[]", len(buffers))
    for slot, (entry, buffer) in enumerate(zip(entries, buffers, strict=True)):
        entry.binding, entry.buffer, entry.size = slot, buffer, lib.WGPU_WHOLE_SIZE
    fields = {"layout": layout._internal, "entries": entries, "entryCount": len(buffers)}
    descriptor = ffi.new("WGPUBindGroupDescriptor *", fields)
    made = libf.wgpuDeviceCreateBindGroup(device._internal, descriptor)
    return ffi.gc(made, lib.wgpuBindGroupRelease)


def record(compute: wgpu.GPUComputePassEncoder, dispatches: Iterable[Dispatch]) -> None:
    """Records `dispatches` and ends the pass. WebGPU reports their errors only from then on."""
    encoder, pipeline = compute._internal, None
    for dispatch in dispatches:
        if dispatch.pipeline is not pipeline:
            pipeline = dispatch.pipeline
            lib.wgpuComputePassEncoderSetPipeline(encoder, pipeline._internal)
        lib.wgpuComputePassEncoderSetBindGroup(encoder, 0, dispatch.bind_group, 0, ffi.NULL)
        lib.wgpuComputePassEncoderDispatchWorkgroups(encoder, *dispatch.groups, 1)
    compute.end()


def timestamp_nanoseconds(device: wgpu.GPUDevice) -> float:
    """The length of a timestamp's tick, which wgpu-py does not wrap."""
    return float(lib.wgpuQueueGetTimestampPeriod(device.queue._internal))
