"""Parallel building blocks, and the check that a device computes them rightly."""

from gpugraph_widget.primitives.arrays import NONE, compact, fill, filled, filled_floats, gather
from gpugraph_widget.primitives.check import open_gpu
from gpugraph_widget.primitives.scan import exclusive_scan
from gpugraph_widget.primitives.sort import plan_sort

__all__ = [
    "NONE",
    "compact",
    "exclusive_scan",
    "fill",
    "filled",
    "filled_floats",
    "gather",
    "open_gpu",
    "plan_sort",
]
