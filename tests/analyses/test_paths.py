"""Paths and distances by id: odd weights, odd ids and bad input."""

from itertools import pairwise
from unittest.mock import patch

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from benchmarks.graphs import lattice
from gpugraph_widget import Graph
from gpugraph_widget.algorithms import paths
from tests.analyses.oracle import as_dict, cases
from tests.engine.samples import clustered, table


@settings(max_examples=120)
@given(cases(weights=(-1, 0, 0, 0, 1, 2, 2, 3, 5, 8, 8, 13)))
def test_zero_and_negative_weights(case):
    graph, reference, source = case.graph(), case.networkx(), case.nodes[0]
    try:
        distance = nx.single_source_bellman_ford_path_length(reference, source)
    except nx.NetworkXUnbounded:
        with pytest.raises(ValueError, match="negative cycle"):
            graph.shortest_paths(source)
        return
    found = graph.shortest_paths(source)
    assert found["distance"].to_dict() == {node: distance.get(node, np.inf) for node in case.nodes}
    tree = nx.DiGraph((u, v) for v, u in as_dict(found["parent"]).items())
    tree.add_node(source)
    assert nx.descendants(tree, source) | {source} == set(distance)
    assert all(distance[u] + reference[u][v]["weight"] == distance[v] for u, v in tree.edges)


def test_many_negative_edges_without_a_cycle():
    edges = clustered(2000)
    rng = np.random.default_rng(0)
    height = rng.integers(100, size=2000)
    edges["weight"] = rng.integers(1, 9, len(edges)) + height[edges.source] - height[edges.target]
    edges = edges.drop_duplicates(["source", "target"])
    reference = nx.from_pandas_edgelist(edges, edge_attr="weight", create_using=nx.DiGraph)
    source = int(edges["source"].mode()[0])
    found = Graph(edges, directed=True).shortest_paths(source)["distance"]
    expected = nx.single_source_bellman_ford_path_length(reference, source)
    assert found[found < np.inf].to_dict() == expected


def test_a_negative_cycle_is_named_long_before_bellman_ford_would_know():
    edges = table(*((k, k + 1) for k in range(50_000)), (12, 10), weight=[1] * 50_000 + [-3])
    graph = Graph(edges, directed=True)
    with pytest.raises(ValueError, match=r"negative cycle through 1[012]\b"):
        graph.shortest_paths(0)
    assert graph.shortest_paths(49_990)["distance"].iloc[-1] == 10
    assert graph.bfs(0).attrs["max_depth"] == 50_000


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_weights_of_any_magnitude_on_a_mesh(scale):
    edges = lattice(40)
    edges["weight"] = scale * np.random.default_rng(0).lognormal(0, 6, len(edges))
    reference = nx.from_pandas_edgelist(edges, edge_attr="weight")
    graph = Graph(edges)
    expected = nx.single_source_dijkstra_path_length(reference, 0)
    assert graph.shortest_paths(0)["distance"].to_dict() == pytest.approx(expected, 1e-6, abs=0)
    length = nx.path_weight(reference, graph.path(0, 777), "weight")
    assert length == pytest.approx(expected[777], 1e-6, abs=0)


@pytest.mark.parametrize("weight", ["weight", None])
@settings(max_examples=25)
@given(cases())
def test_distances_and_paths(weight, case):
    graph, reference = case.graph(weight=weight), case.networkx()
    expected = nx.floyd_warshall_numpy(reference, case.nodes, weight=weight)
    with patch.dict(paths._SLOTS_AT_ONCE, hardware=400, software=400):
        np.testing.assert_array_equal(graph.distances(), expected)
    ends = [case.nodes[-1], case.nodes[0]]
    assert graph.distances(ends).index.tolist() == ends
    np.testing.assert_array_equal(graph.distances(ends), expected[[-1, 0]])
    np.testing.assert_array_equal(graph.shortest_paths(ends[0])["distance"], expected[-1])
    if expected[-1, 0] == np.inf:
        with pytest.raises(ValueError, match="no path"):
            graph.path(*ends)
    else:
        route = graph.path(*ends)
        assert [route[0], route[-1]] == ends
        assert sum(reference[u][v].get(weight, 1) for u, v in pairwise(route)) == expected[-1, 0]


def test_a_matrix_that_cannot_fit_is_refused_with_its_size():
    graph = Graph(table((0, 1)), nodes=pd.DataFrame({"id": range(2_000_000)}))
    with pytest.raises(MemoryError, match="2,000,000 by 2,000,000 distances takes 32,000,000 MB"):
        graph.distances()


@pytest.mark.parametrize(
    "ids",
    [
        [2**53 + 1, 2**53, -5, 7],
        [-2, -1, 0, 1],
        list(np.array([2**64 - 1, 2**64 - 2, 2**64 - 3, 2**64 - 4], np.uint64)),
        ["NAN", "b", "🙂", "a"],
        [("a", 1), ("a", 2), 3, "x"],
        [0.5, 1.5, 2.25, 9.75],
        list(pd.date_range("2020-01-01", periods=4)),
    ],
    ids=lambda ids: type(ids[0]).__name__,
)
def test_parents_and_paths_are_exact_ids(ids):
    a, b, c, lone = ids
    edges = pd.DataFrame({"source": [a, b], "target": [b, c]})
    graph = Graph(edges, nodes=pd.DataFrame({"id": ids}))
    for result in (graph.bfs(a), graph.shortest_paths(a)):
        assert result["parent"].isna().tolist() == [True, False, False, True]
        assert result["parent"].iloc[1:3].tolist() == [a, b]
    assert graph.path(c, a) == [c, b, a]
    assert graph.bfs(lone)["depth"].tolist() == [pd.NA, pd.NA, pd.NA, 0]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda g: g.bfs(99), KeyError, "99"),
        (lambda g: g.bfs([]), ValueError, "at least one source"),
        (lambda g: g.bfs(0, -1), ValueError, "max_depth"),
        (lambda g: g.bfs(0, direction="outt"), ValueError, "Did you mean 'out'"),
        (lambda g: g.bfs(0, maxdepth=1), TypeError, "Did you mean 'max_depth'"),
        (lambda g: g.path(0, "1"), KeyError, "There is the number 1"),
        (lambda g: g.shortest_paths(0), ValueError, "'weight' has 1 missing value.*fillna"),
        (lambda g: g.minimum_spanning_tree(), ValueError, "1 missing value"),
        (lambda g: g.degree(), ValueError, "1 missing value"),
    ],
)
def test_bad_input(call, error, message):
    graph = Graph(table((0, 1), (1, 2), weight=[-1, np.nan]))
    with pytest.raises(error, match=message):
        call(graph)
    assert graph.bfs(0)["depth"].tolist() == [0, 1, 2]


def test_weights_too_far_apart_are_refused():
    with pytest.raises(ValueError, match="powers of ten"):
        Graph(table((0, 1), (1, 2), weight=[1, 1e300])).shortest_paths(0)
