"""Right answers for the centralities, in 64 bits, from networkx, SciPy and igraph."""

import igraph
import networkx as nx
import numpy as np
from scipy import sparse


def assert_scores(found, expected, within=1e-4):
    """Agreement relative to the largest score."""
    expected = np.asarray(list(expected.values()) if isinstance(expected, dict) else expected)
    np.testing.assert_allclose(found, expected, rtol=0, atol=within * expected.max(initial=0))


def numbered_edges(graph):
    """The distinct edges' ends as places in `nodes`, and their weights."""
    edges = graph.edges
    ends = np.array([graph.nodes.index.get_indexer(edges[end]) for end in ("source", "target")])
    return ends, edges["weight"].to_numpy(float) if graph.weighted else np.ones(len(edges))


def peer_of(graph, directed):
    ends, weights = numbered_edges(graph)
    return igraph.Graph(graph.n_nodes, ends.T, directed, edge_attrs={"weight": weights.tolist()})


def adjacency(graph):
    ends, weights = numbered_edges(graph)
    matrix = sparse.csr_array((weights, ends), (graph.n_nodes,) * 2)
    return matrix if graph.directed else matrix + matrix.T - sparse.diags_array(matrix.diagonal())


def power_pagerank(matrix, alpha=0.85):
    """Within 1e-8 in sum."""
    out = matrix.sum(axis=1)
    step = (sparse.diags_array(alpha / np.where(out > 0, out, 1)) @ matrix).T.tocsr()
    scores = np.full(len(out), 1 / len(out))
    for _ in range(int(np.log(5e-9) / np.log(alpha))):
        scores = step @ scores
        scores += (1 - scores.sum()) / len(scores)
    return scores


def leading_vector(symmetric):
    """What power iteration from equal scores tends to, and the gap below its eigenvalue."""
    values, vectors = np.linalg.eigh(symmetric)
    leading = values > values[-1] - 1e-9
    vector = vectors[:, leading] @ vectors[:, leading].sum(axis=0)
    gap = 1 - values[~leading].max(initial=0) / values[-1] if values[-1] > 0 else 1
    return vector / np.linalg.norm(vector), gap


def assert_pagerank(case, graph, **options):
    expected = nx.pagerank(case.networkx("sum"), tol=1e-12, max_iter=10_000, **options)
    found = graph.pagerank(**options)
    assert found.index.tolist() == case.nodes
    assert_scores(found["pagerank"], expected, 1e-5)
    np.testing.assert_allclose(found["pagerank"].sum(), 1)


def assert_katz(case, graph):
    found = graph.katz()
    reference, alpha = case.networkx("sum"), found.attrs["alpha"]
    expected = nx.katz_centrality(reference, alpha, tol=1e-10, weight="weight")
    assert_scores(found["katz"], expected, 1e-5)


def assert_betweenness(case, graph, normalized=True):
    expected = nx.betweenness_centrality(case.networkx(), normalized=normalized)
    assert_scores(graph.betweenness(normalized=normalized)["betweenness"], expected, 1e-5)


def assert_closeness(case, graph):
    assert_scores(graph.closeness()["closeness"], nx.closeness_centrality(case.networkx()), 1e-12)


def sampled_betweenness(graph, k, seed=0):
    """igraph's sums from the sources that `seed` draws, scaled as networkx scales a sample."""
    n = graph.n_nodes
    sources = np.random.default_rng(seed).choice(n, k, replace=False)
    sums = np.array(peer_of(graph, graph.directed).betweenness(sources=sources.tolist()))
    return sums * (2 - graph.directed) / (k - np.isin(np.arange(n), sources)) / (n - 2)
