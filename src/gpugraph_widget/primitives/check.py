"""Opening a device only if it computes rightly."""

from __future__ import annotations

import threading

import numpy as np

from gpugraph_widget.gpu import Adapter, Arena, Gpu, GpuError, choose_adapter
from gpugraph_widget.primitives.scan import TILE, exclusive_scan

_opened: dict[Adapter, Gpu] = {}
_opening = threading.Lock()


def check_device(gpu: Gpu) -> None:
    """Raise unless a scan over several workgroups gives the known answer."""
    values = np.arange(3 * TILE + 77, dtype=np.uint32) * 7 % 251
    with Arena(gpu) as scratch:
        buffer = scratch.upload(values)
        exclusive_scan(buffer)
        wrong = np.count_nonzero(buffer.read() != np.cumsum(values) - values)
    if wrong:
        raise GpuError(
            f"{gpu.adapter} got {wrong:,} of {len(values):,} values of a test computation wrong, "
            "so its results cannot be trusted. Update its driver, or choose another with device=."
        )


def open_gpu(device: str | int | Gpu | None = None) -> Gpu:
    """The process's one checked `Gpu` for the adapter that `device` chooses."""
    if isinstance(device, Gpu):
        return device.alive()
    adapter = choose_adapter(device)
    with _opening:
        if adapter not in _opened:
            gpu = Gpu(adapter)
            check_device(gpu)
            _opened[adapter] = gpu
        return _opened[adapter].alive()
