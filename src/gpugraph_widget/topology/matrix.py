"""The graph as a sparse matrix: a CSR, its weights, and the self-loops that a CSR leaves out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer
from gpugraph_widget.topology.build import EdgeRows, merge_weights
from gpugraph_widget.topology.csr import Csr

_LEAST = 1e-30
"""Positive weights stay positive, at this share of the largest."""


@dataclass(frozen=True)
class Matrix:
    """Values are multiples of `unit`. Without `weights`, each entry of `csr` is 1."""

    csr: Csr
    weights: list[Buffer] | None
    loop_nodes: Buffer
    loop_weights: Buffer
    unit: float = 1.0

    def __len__(self) -> int:
        return len(self.csr.degrees)

    def weights_of(self, window: int) -> dict[str, Buffer]:
        """A window's weights as a kernel argument, if there are any."""
        return {"weights": self.weights[window]} if self.weights else {}


@dataclass(frozen=True)
class Walk:
    """A random walk, whose step from j to i has the chance `matrix[i, j] * factors[j]`.

    The factor of a node with no way out is 0.
    """

    matrix: Matrix
    factors: Buffer


def plain_matrix(
    arena: Arena, csr: Csr, loops: NDArray[np.uint32], weights: list[Buffer] | None = None
) -> Matrix:
    """For a table without weights, in which a self-loop weighs 1."""
    return Matrix(csr, weights, arena.upload(loops), arena.upload(np.ones(len(loops)), "f4"))


def weighted_matrix(arena: Arena, csr: Csr, rows: EdgeRows, weights: NDArray[np.float64]) -> Matrix:
    """`csr` must have been built from `rows`. The unit is the largest weight."""
    unit = float(weights.max(initial=0)) or 1.0
    scaled = np.maximum(weights / unit, _LEAST * (weights > 0))
    merged = merge_weights(arena, rows, scaled.astype(np.float32), "sum")
    return Matrix(csr, merged, *_loops(arena, rows, scaled), unit)


def weighted_walk(arena: Arena, csr: Csr, rows: EdgeRows, weights: NDArray[np.float64]) -> Walk:
    """A walk from the targets of `rows` to their sources.

    The chances are worked out in 64 bits, as only the ratios of one node's weights matter to it.
    """
    weights = weights / max(1.0, weights.max(initial=0) / 1e290)  # So that sums stay finite.
    totals = np.bincount(rows.target, weights, rows.n_nodes)
    if rows.symmetric:
        totals += np.bincount(rows.source, weights * (rows.source != rows.target), rows.n_nodes)
    divisors = np.where(totals > 0, totals, 1)
    ends = (rows.target, rows.source)[: 1 + rows.symmetric]
    chances = np.array([weights / divisors[end] for end in ends], np.float32)
    matrix = Matrix(
        csr, merge_weights(arena, rows, chances, "sum"), *_loops(arena, rows, chances[0])
    )
    return Walk(matrix, arena.upload(totals > 0, "f4"))


def host_product(
    rows: EdgeRows, weights: NDArray[np.float64] | float, vector: NDArray[np.float64]
) -> NDArray[np.float64]:
    """For each source of `rows`, the weighted sum of `vector` at its targets."""
    sums = np.bincount(rows.source, weights * vector[rows.target], rows.n_nodes)
    if rows.symmetric:
        mirrored = weights * vector[rows.source] * (rows.source != rows.target)
        sums += np.bincount(rows.target, mirrored, rows.n_nodes)
    return sums.astype(np.float64, copy=False)


def _loops(
    arena: Arena, rows: EdgeRows, weights: NDArray[np.float32] | NDArray[np.float64]
) -> tuple[Buffer, Buffer]:
    looping = np.flatnonzero(rows.source == rows.target)
    nodes, which = np.unique(rows.source[looping], return_inverse=True)
    return arena.upload(nodes), arena.upload(np.bincount(which, weights[looping]), "f4")
