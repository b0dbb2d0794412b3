"""The few calls made on wgpu-native's C interface, past wgpu-py's wrappers.

Binding and recording bound the speed of small graphs, and the wrappers are most of their cost.
This uses wgpu-py's private handles, which is why its minor version is pinned.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import wgpu
from wgpu.backends.wgpu_native import GPUBindGroup, GPUBuffer, ffi, lib
from wgpu.backends.wgpu_native._api import libf

if TYPE_CHECKING:
    from gpugraph_widget.gpu.device import Dispatch


def buffer(device: wgpu.GPUDevice, size: int, usage: int) -> wgpu.GPUBuffer:
    descriptor = ffi.new("WGPUBufferDescriptor *", {"size": size, "usage": usage})
    handle = libf.wgpuDeviceCreateBuffer(device._internal, descriptor)
    return GPUBuffer("", handle, device, size, usage, "unmapped")


def uniform(device: wgpu.GPUDevice, data: bytes) -> wgpu.GPUBuffer:
    made = buffer(device, len(data), wgpu.BufferUsage.UNIFORM | wgpu.BufferUsage.COPY_DST)
    libf.wgpuQueueWriteBuffer(device.queue._internal, made._internal, 0, data, len(data))
    return made


def bind_group(
    device: wgpu.GPUDevice, layout: wgpu.GPUBindGroupLayout, buffers: Sequence[wgpu.GPUBuffer]
) -> wgpu.GPUBindGroup:
    """Binds the whole of each buffer, in order."""
    entries = ffi.new("WGPUBindGroupEntry[]", len(buffers))
    for slot, (entry, buffer) in enumerate(zip(entries, buffers, strict=True)):
        entry.binding, entry.buffer, entry.size = slot, buffer._internal, buffer.size
    fields = {"layout": layout._internal, "entries": entries, "entryCount": len(buffers)}
    descriptor = ffi.new("WGPUBindGroupDescriptor *", fields)
    return GPUBindGroup("", libf.wgpuDeviceCreateBindGroup(device._internal, descriptor), device)


def record(compute: wgpu.GPUComputePassEncoder, dispatches: Iterable[Dispatch]) -> None:
    """Records `dispatches` and ends the pass. WebGPU reports their errors only from then on."""
    encoder, pipeline = compute._internal, None
    for dispatch in dispatches:
        if dispatch.pipeline is not pipeline:
            pipeline = dispatch.pipeline
            lib.wgpuComputePassEncoderSetPipeline(encoder, pipeline._internal)
        group = dispatch.bind_group._internal
        lib.wgpuComputePassEncoderSetBindGroup(encoder, 0, group, 0, ffi.NULL)
        lib.wgpuComputePassEncoderDispatchWorkgroups(encoder, *dispatch.groups, 1)
    compute.end()


def timestamp_nanoseconds(device: wgpu.GPUDevice) -> float:
    """The length of a timestamp's tick, which wgpu-py does not wrap."""
    return float(lib.wgpuQueueGetTimestampPeriod(device.queue._internal))
