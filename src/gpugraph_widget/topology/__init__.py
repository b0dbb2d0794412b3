"""The graph on the device: CSR views, built on first use and freed with the graph."""

from gpugraph_widget.topology.contract import contract
from gpugraph_widget.topology.csr import LONG_ROW, PIECE, Csr
from gpugraph_widget.topology.matrix import Matrix, Walk
from gpugraph_widget.topology.segments import SEGMENT
from gpugraph_widget.topology.shifts import BALLOT_WORDS, PART
from gpugraph_widget.topology.views import Side, Topology
from gpugraph_widget.topology.weights import Lengths, Strengths

__all__ = [
    "BALLOT_WORDS",
    "LONG_ROW",
    "PART",
    "PIECE",
    "SEGMENT",
    "Csr",
    "Lengths",
    "Matrix",
    "Side",
    "Strengths",
    "Topology",
    "Walk",
    "contract",
]
