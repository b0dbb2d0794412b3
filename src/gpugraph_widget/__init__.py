"""Live GPU graph layout in a notebook, straight from a pandas edge table."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gpugraph_widget.analyses import ConvergenceError
    from gpugraph_widget.calibration import calibrate
    from gpugraph_widget.gpu import GpuError, list_adapters
    from gpugraph_widget.graph import Graph
    from gpugraph_widget.layouts.simulation import Simulation
    from gpugraph_widget.widget import GraphWidget

__all__ = [
    "ConvergenceError",
    "GpuError",
    "Graph",
    "GraphWidget",
    "Simulation",
    "calibrate",
    "list_adapters",
]

# Imported on first use, so that `Graph` does not load the widget stack.
_HOMES = {
    "ConvergenceError": "analyses",
    "GpuError": "gpu",
    "Graph": "graph",
    "GraphWidget": "widget",
    "Simulation": "layouts.simulation",
    "calibrate": "calibration",
    "list_adapters": "gpu",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
