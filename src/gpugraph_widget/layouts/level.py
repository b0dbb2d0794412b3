"""A graph as the forces see it: the whole graph, or a contraction of it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.components import components
from gpugraph_widget.topology import Csr, Strengths, Topology


@dataclass(frozen=True, eq=False)
class Level:
    csr: Csr
    strengths: Strengths | None
    masses: NDArray[np.float64]
    satellites: NDArray[np.bool_]
    """The nodes of the components that have under a fifth of the largest one's nodes."""

    @classmethod
    def of(cls, topology: Topology, masses: NDArray[np.float64]) -> Self:
        numbers, sizes = components(topology.undirected())
        satellites = numbers >= np.count_nonzero(5 * sizes >= sizes.max(initial=0))
        return cls(topology.undirected(), topology.strengths(), masses, satellites)

    def __len__(self) -> int:
        return len(self.masses)

    @cached_property
    def total_mass(self) -> float:
        return float(self.masses.sum()) or 1.0

    @property
    def heaviness(self) -> float:
        """The mass as a multiple of the usual one. Lengths and forces grow by this factor."""
        return self.total_mass / max(self.csr.n_entries + len(self), 1)

    def natural_radius(self, scaling_ratio: float) -> float:
        """The scale of a layout at rest: about the length of its edges."""
        return math.sqrt(scaling_ratio * self.total_mass * self.heaviness)
