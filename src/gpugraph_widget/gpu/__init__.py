"""Adapters, kernels and buffers: the only package that imports wgpu."""

from gpugraph_widget.gpu.adapters import Adapter, choose_adapter, list_adapters
from gpugraph_widget.gpu.buffers import Arena, Buffer
from gpugraph_widget.gpu.capacity import megabytes
from gpugraph_widget.gpu.device import Dispatch, Gpu
from gpugraph_widget.gpu.errors import GpuError, cut_short
from gpugraph_widget.gpu.kernels import Kernel, constant, struct_dtype

__all__ = [
    "Adapter",
    "Arena",
    "Buffer",
    "Dispatch",
    "Gpu",
    "GpuError",
    "Kernel",
    "choose_adapter",
    "constant",
    "cut_short",
    "list_adapters",
    "megabytes",
    "struct_dtype",
]
