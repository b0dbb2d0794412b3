"""The graph on the device: CSR views, built on first use and freed with the graph."""

from gpugraph_widget.topology.csr import Csr, Window
from gpugraph_widget.topology.views import Topology

__all__ = ["Csr", "Topology", "Window"]
