"""Device faults as Python errors."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import wgpu


class GpuError(RuntimeError):
    """There is no usable device, the work does not fit it, or it failed."""


@contextmanager
def device_errors(doing: str) -> Iterator[None]:
    """Raise wgpu's errors as `GpuError`, saying what was under way."""
    try:
        yield
    except (wgpu.GPUError, wgpu.GPUPipelineError) as error:
        raise GpuError(f"The device failed while {doing}: {error}") from error


def cut_short(work: str) -> GpuError:
    """The error for a kernel that reports `loops_were_cut`."""
    return GpuError(f"{work} needs longer loops than this software adapter will run. Use a GPU.")
