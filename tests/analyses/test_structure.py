"""Degrees, triangles, components, spanning forests and the summary."""

from math import comb
from unittest.mock import patch

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from gpugraph_widget import Graph
from gpugraph_widget.algorithms import components, triangles
from tests.analyses.oracle import (
    assert_components,
    assert_spanning_forest,
    assert_triangles,
    cases,
    large_case,
)
from tests.engine.samples import table

some = settings(max_examples=40)


@some
@given(cases(weights=(-2, 0, 0.1, 5)))
def test_degree(case):
    reference, found = case.networkx("sum"), case.graph().degree()
    expected = {"degree": reference.degree}
    if case.directed:
        expected |= {"in_degree": reference.in_degree, "out_degree": reference.out_degree}
    assert list(found) == [*expected, "strength"]
    assert found[list(expected)].to_dict() == {name: dict(view) for name, view in expected.items()}
    assert found["strength"].to_dict() == pytest.approx(dict(reference.degree(weight="weight")))
    assert list(case.graph(weight=None).degree()) == list(expected)


@pytest.mark.parametrize("search_ratio", [0, 1, 10_000])
@some
@given(cases())
def test_triangles_by_search_and_by_merge(search_ratio, case):
    with patch.object(triangles, "SEARCH_RATIO", search_ratio):
        assert_triangles(case, case.graph())


@pytest.mark.parametrize("dense_from", [0, 2])
def test_triangles_in_many_slices_by_bits_and_by_lists(dense_from, monkeypatch):
    monkeypatch.setattr(triangles, "DENSE_FROM", dense_from)
    case = large_case(directed=False)
    with patch.dict(triangles.STEPS_PER_SUBMIT, hardware=9999, software=9999):
        assert_triangles(case, case.graph())


@pytest.mark.parametrize("n", [129, 256, 700])
def test_triangles_of_dense_graphs_in_several_windows(n, small_gpu):
    upper = np.triu(np.random.default_rng(n).random((n, n)) < 0.4, 1)
    matrix = (upper | upper.T).astype(float)
    found = Graph(np.argwhere(upper), device=small_gpu).triangles().sort_index()
    assert found["triangles"].tolist() == ((matrix @ matrix * matrix).sum(axis=1) / 2).tolist()


def test_a_loop_a_repeat_and_a_reversed_row_make_no_more_triangles():
    found = Graph(table((0, 1), (1, 2), (2, 0), (0, 0), (0, 1), (2, 1))).triangles()
    assert found.to_numpy().tolist() == [[1, 1]] * 3
    assert found.attrs == {"total": 1, "transitivity": 1}


def test_a_total_past_32_bits():
    n = 3000
    edges = pd.DataFrame(dict(zip(("source", "target"), np.triu_indices(n, 1), strict=True)))
    found = Graph(edges).triangles()
    assert found.attrs["total"] == comb(n, 3) > 2**32
    assert (found["triangles"] == comb(n - 1, 2)).all()


@pytest.mark.parametrize("sample_from", [0, 1000])
@some
@given(cases())
def test_components_with_and_without_sampling(sample_from, case):
    with patch.object(components, "SAMPLE_FROM_DEGREE", sample_from):
        assert_components(case, case.graph())


def test_components_of_trees_too_deep_for_one_pass():
    # Two interleaved chains that fall to nodes 0 and 1, joined only at their far ends.
    n = 400_000
    edges = pd.DataFrame({"source": np.r_[0 : n - 2, n - 2], "target": np.r_[2:n, n - 1]})
    assert Graph(edges).components().attrs == {"count": 1, "largest": n}


def test_components_joined_only_through_long_rows_away_from_the_hub():
    # Every node's two lowest neighbours lie in its own clique, so sampling joins no two cliques.
    cliques = nx.disjoint_union_all([nx.complete_graph(size) for size in (200, 80, 80, 70)])
    cliques.add_edge(279, 359)
    found = Graph(nx.to_pandas_edgelist(cliques)).components()["component"]
    assert found.tolist() == [0] * 200 + [1] * 160 + [2] * 70


@some
@given(cases(weights=(-3, -0.0, 0, 1, 1 + 1e-15, 1e300)))
def test_spanning_forest(case):
    assert_spanning_forest(case, case.graph())


def test_an_unweighted_spanning_tree_keeps_its_rows_attributes():
    edges = table((0, 1), (1, 0), (1, 2), (0, 2), kind=list("abcd"))
    assert Graph(edges).minimum_spanning_tree()["kind"].tolist() == ["a", "c"]


def test_a_spanning_tree_that_is_one_long_chain_of_choices():
    n = 100_000
    edges = pd.DataFrame(
        {"source": range(n), "target": range(1, n + 1), "weight": np.arange(n) / 2}
    )
    assert Graph(edges).minimum_spanning_tree().equals(edges)


@settings(max_examples=15)
@given(cases())
def test_summary(case):
    reference, simple, found = case.networkx(), case.simple(), case.graph().summary()
    degrees = [degree for _, degree in simple.degree]
    assert found.to_dict() == pytest.approx(
        {
            "nodes": len(reference),
            "edges": reference.number_of_edges(),
            "directed": case.directed,
            "weighted": True,
            "self_loops": nx.number_of_selfloops(reference),
            "density": nx.density(reference),
            "mean_neighbours": np.mean(degrees),
            "max_neighbours": max(degrees),
            "isolated": nx.number_of_isolates(simple),
            "components": nx.number_connected_components(simple),
            "largest_component": max(map(len, nx.connected_components(simple))),
            "triangles": sum(nx.triangles(simple).values()) // 3,
            "transitivity": nx.transitivity(simple),
        }
    )


def test_an_empty_graph_gives_empty_frames():
    graph = Graph(table(weight=np.zeros(0)))
    columns = {
        graph.degree: ["degree", "strength"],
        graph.triangles: ["triangles", "clustering"],
        graph.components: ["component"],
        graph.core_number: ["core"],
        graph.distances: [],
        graph.minimum_spanning_tree: ["source", "target", "weight"],
    }
    for method, names in columns.items():
        assert (len(method()), list(method())) == (0, names)
    assert graph.summary()["components"] == 0
