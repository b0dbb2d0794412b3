"""Whether work fits a device, known before it starts. WebGPU has no query for free memory."""

from __future__ import annotations

import os
from contextlib import suppress

import psutil
import wgpu

from gpugraph_widget.gpu.errors import GpuError

MEMORY_VARIABLE = "GPUGRAPH_MEMORY_MB"
_BLOCK = 256 << 20
_WORTH_ASKING = 1 << 30
"""Smaller needs are taken on trust: the allocation itself raises if it fails."""


def megabytes(count: float) -> str:
    return f"{count / 1e6:,.0f} MB" if count >= 1e7 else f"{count / 1e6:.2g} MB"


def free_bytes(device: wgpu.GPUDevice, shares_host: bool, used: int, wanted: int) -> int:
    """How many of `wanted` more bytes can be had, with `used` already taken by this process."""
    if allowance := os.environ.get(MEMORY_VARIABLE):
        if not allowance.strip().isdigit():
            raise GpuError(f"{MEMORY_VARIABLE} must be a whole number, not {allowance!r}.")
        wanted = min(wanted, max(0, int(allowance) * 10**6 - used))
    if wanted < _WORTH_ASKING:
        return wanted
    if shares_host:
        return min(wanted, psutil.virtual_memory().available)
    # Reserving memory that is never touched is quick, and a failure leaves the device usable.
    blocks: list[wgpu.GPUBuffer] = []
    with suppress(wgpu.GPUError):
        while len(blocks) * _BLOCK < wanted:
            blocks.append(device.create_buffer(size=_BLOCK, usage=wgpu.BufferUsage.STORAGE))
    for block in blocks:
        block.destroy()
    return min(wanted, len(blocks) * _BLOCK)
