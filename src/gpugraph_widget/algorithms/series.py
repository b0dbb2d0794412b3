"""PageRank (Brin and Page 1998) and Katz's centrality (1953): the solution of x = b + alpha M x.

Only the residual goes through the product. It falls towards zero, where the difference of two
iterates would stop at the rounding of 32 bits. If M has real eigenvalues, as in an undirected
graph, the steps are Chebyshev's (Golub and Varga 1961), and far fewer.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.iteration import Iteration, Outcome, Stopping
from gpugraph_widget.algorithms.product import product
from gpugraph_widget.gpu import Arena, Buffer, Kernel
from gpugraph_widget.primitives import filled_floats
from gpugraph_widget.topology import Matrix, Topology

SERIES = Kernel("algorithms/series")
Scores = tuple[NDArray[np.float64], Outcome]


def pagerank(
    topology: Topology, alpha: float, jumps: NDArray[np.float64] | None, stopping: Stopping
) -> Scores:
    """Scores that sum to 1. A walker who jumps, or is stuck, lands in proportion to `jumps`."""
    walk = topology.walk()
    if jumps is not None:
        jumps = jumps / jumps.max()
        jumps /= jumps.mean()
    terms = {"alpha": alpha, "radius": alpha, "real": not topology.directed}
    scores, outcome = _solve("pagerank", walk.matrix, walk.factors, jumps, stopping, terms)
    scores /= scores.sum()
    return scores, outcome


def katz(
    topology: Topology,
    alpha: float,
    norm: float,
    beta: NDArray[np.float64] | None,
    stopping: Stopping,
) -> Scores:
    """`norm` is the largest singular value of the adjacency matrix; `beta` is 1 by default."""
    matrix, scale = topology.matrix("incoming"), 1.0 if beta is None else beta.max()
    terms = {
        "alpha": min(alpha * matrix.unit, 1e30),
        "radius": min(alpha * norm, 1),
        "real": not topology.directed,
    }
    sources = None if beta is None else beta / scale
    scores, outcome = _solve("katz", matrix, None, sources, stopping, terms)
    scores *= scale
    return scores, outcome


def _solve(
    name: str,
    matrix: Matrix,
    factors: Buffer | None,
    sources: NDArray[np.float64] | None,
    stopping: Stopping,
    terms: dict[str, float],
) -> Scores:
    gpu, n = matrix.csr.arena.gpu, len(matrix)
    gpu.require(name, 24 * matrix.csr.segments.places, largest=8 * n)
    with Arena(gpu) as scratch:
        iteration = Iteration(scratch, name, n, stopping)
        scores, sent = scratch.zeros(n, "f4"), scratch.zeros(n, "f4")
        multiply, received = product(scratch, matrix, sent, iteration.state)
        kernel = SERIES(walk=factors is not None)
        advance = iteration.each_node(
            kernel,
            sources=filled_floats(scratch, n, 1)
            if sources is None
            else scratch.upload(sources, "f4"),
            scores=scores,
            changes=scratch.zeros((n, 2), "f4"),
            sent=sent,
            received=received,
            **({} if factors is None else {"factors": factors}),
            **terms,
        )
        step = [advance, iteration.conclusion(kernel, **terms)]
        gpu.queue(step)
        outcome = iteration.run(multiply + step, matrix.csr.n_entries)
        return np.maximum(scores.read(), 0, dtype=np.float64), outcome
