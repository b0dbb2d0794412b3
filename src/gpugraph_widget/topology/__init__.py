"""The graph on the device: CSR views, built on first use and freed with the graph."""

from gpugraph_widget.topology.csr import LONG_ROW, PIECE, Csr
from gpugraph_widget.topology.views import Topology
from gpugraph_widget.topology.weights import Lengths

__all__ = ["LONG_ROW", "PIECE", "Csr", "Lengths", "Topology"]
