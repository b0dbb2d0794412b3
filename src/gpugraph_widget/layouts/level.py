"""A graph as the forces see it: the whole graph, or a contraction of it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.topology import Csr, Strengths


@dataclass(frozen=True, eq=False)
class Parts:
    """Components that are laid out apart: the main one, number 0, and its satellites."""

    count: int
    """The number of nodes."""
    satellites: NDArray[np.intp]
    """Their nodes, one satellite after another."""
    sizes: NDArray[np.intp]
    """The number of nodes of each satellite."""

    @classmethod
    def of(cls, numbers: NDArray[np.int64]) -> Self:
        satellites = np.flatnonzero(numbers)
        own = numbers[satellites]
        return cls(len(numbers), satellites[np.argsort(own, kind="stable")], np.bincount(own)[1:])

    @classmethod
    def one(cls, count: int) -> Self:
        return cls(count, np.zeros(0, np.intp), np.zeros(0, np.intp))

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def numbers(self) -> NDArray[np.int64]:
        numbers = np.zeros(self.count, np.int64)
        numbers[self.satellites] = self.spread(np.arange(1, len(self.sizes) + 1))
        return numbers

    @cached_property
    def main(self) -> NDArray[np.intp]:
        return np.delete(np.arange(self.count), self.satellites)

    def sums(self, values: NDArray[np.number]) -> NDArray[np.float64]:
        """For each satellite, the sum of its nodes' rows of `values`."""
        return np.add.reduceat(values[self.satellites], self.starts, dtype=np.float64)

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """A row for each of `satellites`, from one for each satellite."""
        return np.repeat(values, self.sizes, axis=0)

    def merged(self, groups: NDArray[np.intp], count: int) -> Parts:
        """The same parts, once their nodes have been contracted into `count` groups."""
        numbers = np.zeros(count, np.int64)
        numbers[groups[self.satellites]] = self.numbers[self.satellites]
        return Parts.of(numbers)


@dataclass(frozen=True, eq=False)
class Level:
    csr: Csr
    strengths: Strengths | None
    masses: NDArray[np.float64]
    parts: Parts

    def __len__(self) -> int:
        return len(self.masses)

    def as_one(self) -> Self:
        return replace(self, parts=Parts.one(len(self)))

    @property
    def packed(self) -> bool:
        return len(self.parts.sizes) > 0

    @property
    def main_count(self) -> int:
        return max(len(self) - len(self.parts.satellites), 1)

    @cached_property
    def main_mass(self) -> float:
        return float(np.delete(self.masses, self.parts.satellites).sum()) or 1.0

    @cached_property
    def bulks(self) -> NDArray[np.float64]:
        """For each satellite, the number of its nodes and ends of edges."""
        return self.parts.sums(self.csr.degrees) + self.parts.sizes

    @cached_property
    def main_bulk(self) -> float:
        return max(self.csr.n_entries + len(self) - float(self.bulks.sum()), 1)

    @property
    def heaviness(self) -> float:
        """The mass as a multiple of ForceAtlas2's, whose lengths and forces grow by this factor."""
        return self.main_mass / self.main_bulk
