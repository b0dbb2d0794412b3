"""Checks of the centralities on small graphs, against networkx and dense algebra."""

import networkx as nx
import numpy as np


def assert_scores(found, expected, within=1e-4):
    """Agreement relative to the largest score."""
    expected = np.asarray(list(expected.values()) if isinstance(expected, dict) else expected)
    np.testing.assert_allclose(found, expected, rtol=0, atol=within * expected.max(initial=0))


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
