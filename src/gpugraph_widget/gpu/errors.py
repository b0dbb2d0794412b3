"""Device faults as Python errors."""

from __future__ import annotations


class GpuError(RuntimeError):
    """There is no usable device, the work does not fit it, or it failed."""


def cut_short(work: str) -> GpuError:
    """The error for a kernel that reports `loops_were_cut`."""
    return GpuError(f"{work} needs longer loops than this software adapter will run. Use a GPU.")
