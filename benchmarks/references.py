"""Right answers for the centralities and communities, in 64 bits, from SciPy and igraph."""

from __future__ import annotations

import random

import igraph
import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from gpugraph_widget import Graph


def numbered_edges(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """The distinct edges' ends as places in `nodes`, and their weights."""
    edges = graph.edges
    ends = np.array([graph.nodes.index.get_indexer(edges[end]) for end in ("source", "target")])
    return ends, edges["weight"].to_numpy(float) if graph.weighted else np.ones(len(edges))


def peer_of(graph: Graph, directed: bool) -> igraph.Graph:
    ends, weights = numbered_edges(graph)
    return igraph.Graph(graph.n_nodes, ends.T, directed, edge_attrs={"weight": weights.tolist()})


def adjacency(graph: Graph) -> sparse.sparray:
    ends, weights = numbered_edges(graph)
    matrix = sparse.csr_array((weights, ends), (graph.n_nodes,) * 2)
    return matrix if graph.directed else matrix + matrix.T - sparse.diags_array(matrix.diagonal())


def power_pagerank(matrix: sparse.sparray, alpha: float = 0.85) -> np.ndarray:
    """Within 1e-8 in sum."""
    out = matrix.sum(axis=1)
    step = (sparse.diags_array(alpha / np.where(out > 0, out, 1)) @ matrix).T.tocsr()
    scores = np.full(len(out), 1 / len(out))
    for _ in range(int(np.log(5e-9) / np.log(alpha))):
        scores = step @ scores
        scores += (1 - scores.sum()) / len(scores)
    return scores


def series_katz(matrix: sparse.sparray, alpha: float) -> np.ndarray:
    """Not normalised. Within 1e-6, for an `alpha` up to 0.87 of the limit."""
    scores = np.ones(matrix.shape[0])
    for _ in range(100):
        scores = 1 + alpha * (matrix.T @ scores)
    return scores


def arpack_eigenvector(matrix: sparse.sparray) -> tuple[np.ndarray, float]:
    """The scores, and their eigenvalue."""
    (value,), vector = linalg.eigs(matrix.T, 1, which="LR", v0=np.ones(matrix.shape[0]), tol=1e-9)
    return np.abs(vector[:, 0]), value.real


def arpack_hits(matrix: sparse.sparray) -> list[np.ndarray]:
    """Hubs and authorities, if the largest singular value is simple."""
    hubs, _, authorities = linalg.svds(matrix, 1, v0=np.ones(matrix.shape[0]))
    return [vector.ravel() / vector.sum() for vector in (hubs, authorities)]


def sample(n: int, k: int) -> tuple[list[int], np.ndarray]:
    """The sources that seed 0 draws, and for each node how many of them are not itself."""
    sources = np.random.default_rng(0).choice(n, k, replace=False)
    return sources.tolist(), k - np.isin(np.arange(n), sources)


def sampled_betweenness(graph: Graph, k: int) -> np.ndarray:
    """igraph's sums, scaled as networkx scales a sample."""
    sources, others = sample(graph.n_nodes, k)
    sums = np.array(peer_of(graph, graph.directed).betweenness(sources=sources))
    return sums * (2 - graph.directed) / others / (graph.n_nodes - 2)


def sampled_closeness(graph: Graph, k: int) -> np.ndarray:
    sources, others = sample(graph.n_nodes, k)
    hops = np.array(peer_of(graph, graph.directed).distances(sources), float)
    arrived = np.isfinite(hops) & (hops > 0)
    mean = hops.sum(axis=0, where=arrived) / np.maximum(arrived.sum(axis=0), 1)
    return arrived.sum(axis=0) / others / np.maximum(mean, 1)


def leiden_modularity(graph: Graph, resolution: float = 1, iterations: int = 2) -> float:
    """igraph's Leiden is run without direction, and its communities are scored with it.

    Two `iterations` are its default; with -1 it goes on until nothing changes.
    """
    random.seed(0)
    found = peer_of(graph, False).community_leiden(
        "modularity", "weight", resolution, n_iterations=iterations
    )
    return peer_of(graph, graph.directed).modularity(found.membership, "weight", resolution)
