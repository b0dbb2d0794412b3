"""Leading eigenvectors: eigenvector centrality (Bonacich 1972) and HITS (Kleinberg 1999).

Each is the one that power iteration from equal scores tends to. For a symmetric matrix, LOBPCG
(Knyazev 2001) gets there in about the square root of the steps, which meshes and roads need.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.iteration import Iteration, Outcome, Stopping
from gpugraph_widget.algorithms.product import product
from gpugraph_widget.gpu import Arena, Buffer, Kernel
from gpugraph_widget.primitives import fill, filled_floats
from gpugraph_widget.topology import Matrix, Side, Topology

LOBPCG = Kernel("algorithms/spectrum_lobpcg")
POWER = Kernel("algorithms/spectrum_power")
_ROUGHLY = Stopping(tol=1e-2, max_iter=1000)
_TRUSTED = 2e-3
"""Rounding can spoil a few hundredths of a correction, so a larger one is corrected in turn."""


def eigenvector(topology: Topology, stopping: Stopping) -> tuple[NDArray[np.float64], Outcome]:
    """Scores of any scale, each in proportion to the sum of those that point to it."""
    matrix = topology.matrix("incoming")
    with Arena(topology.gpu) as scratch:
        if topology.directed:
            scores, outcome = _power(scratch, matrix, stopping)
        else:
            scores, outcome = _lobpcg(scratch, "eigenvector", topology, stopping)
        return _read(scores, len(matrix)), replace(
            outcome, eigenvalue=outcome.eigenvalue * matrix.unit
        )


def hits(
    topology: Topology, stopping: Stopping
) -> tuple[NDArray[np.float64], NDArray[np.float64], Outcome]:
    """Hubs and authorities, of any scale. Without direction, both are the eigenvector."""
    n = topology.n_nodes
    with Arena(topology.gpu) as scratch:
        authorities, outcome = _lobpcg(scratch, "hits", topology, stopping)
        hubs = authorities
        if topology.directed and outcome.eigenvalue:
            work, hubs = product(scratch, topology.matrix("outgoing"), authorities)
            topology.gpu.queue(work)
        return _read(hubs, n), _read(authorities, n), outcome


def spectral_norm(topology: Topology) -> float:
    """The largest singular value of the adjacency matrix, to three digits or so, from below."""
    with Arena(topology.gpu) as scratch:
        eigenvalue = _lobpcg(scratch, "katz", topology, _ROUGHLY)[1].eigenvalue
    return float(eigenvalue ** (1 / len(_sides(topology)))) * topology.matrix("incoming").unit


def _sides(topology: Topology) -> list[Side]:
    """The factors of a symmetric matrix whose leading eigenvector is the authorities."""
    return ["outgoing", "incoming"] if topology.directed else ["undirected"]


def _read(scores: Buffer, n: int) -> NDArray[np.float64]:
    return scores.read(0, n).clip(0).astype(np.float64)


def _lobpcg(
    arena: Arena, name: str, topology: Topology, stopping: Stopping
) -> tuple[Buffer, Outcome]:
    n, factors = topology.n_nodes, [topology.matrix(side) for side in _sides(topology)]
    arena.gpu.require(name, 16 * n + sum(4 * matrix.csr.segments.places for matrix in factors))
    iteration = Iteration(arena, name, n, stopping)
    vectors = {key: arena.zeros(n, "f4") for key in ("scores", "headings", "heading_images")}
    # Of a length near 1, and a power of two, so that the nodes do not all round the same way.
    vectors["residuals"] = image = filled_floats(arena, n, 0.5 ** (n.bit_length() // 2))
    work = []
    for matrix in factors:
        multiply, image = product(arena, matrix, image, iteration.state)
        work += multiply
    work += [
        iteration.each_node(LOBPCG(moving=False), images=image, **vectors),
        iteration.conclusion(LOBPCG(moving=False)),
        iteration.each_node(LOBPCG(moving=True), images=image, **vectors),
    ]
    entries = sum(matrix.csr.n_entries for matrix in factors)
    outcome = iteration.run(work, entries)
    is_rough = outcome.paused
    while is_rough and outcome.iterations < stopping.max_iter:
        rough = vectors["scores"].read()
        eigenvalue, residuals = _exact_residuals(topology, rough)
        vectors["residuals"].write(residuals)
        arena.gpu.queue(fill(vectors[key], 0) for key in ("headings", "heading_images"))
        iteration.resume(outcome, eigenvalue)
        outcome = iteration.run(work, entries)
        is_rough = np.abs(vectors["scores"].read() - rough).max() > _TRUSTED * rough.max()
    return vectors["scores"], outcome


def _exact_residuals(
    topology: Topology, rough: NDArray[np.float32]
) -> tuple[float, NDArray[np.float64]]:
    """The eigenvalue that suits `rough` scores best, and what it leaves of their image."""
    image = scores = rough.astype(np.float64)
    for side in _sides(topology):
        image = topology.exact_product(side, image)
    eigenvalue = float((scores * image).sum() / np.square(scores).sum())
    return eigenvalue, image - eigenvalue * scores


def _power(arena: Arena, matrix: Matrix, stopping: Stopping) -> tuple[Buffer, Outcome]:
    n = len(matrix)
    arena.gpu.require("eigenvector", 12 * matrix.csr.segments.places)
    iteration, scores = Iteration(arena, "eigenvector", n, stopping), filled_floats(arena, n, 1)
    work, images = product(arena, matrix, scores, iteration.state)
    vectors = {"scores": scores, "images": images, "earlier": arena.zeros(n, "f4")}
    work += [
        iteration.each_node(POWER(moving=False), **vectors),
        iteration.conclusion(POWER(moving=False)),
        iteration.each_node(POWER(moving=True), **vectors),
    ]
    return scores, iteration.run(work, matrix.csr.n_entries)
