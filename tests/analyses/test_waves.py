"""Betweenness and closeness."""

from itertools import pairwise
from unittest.mock import patch

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import public, references
from gpugraph_widget import Graph, progress
from gpugraph_widget.algorithms import lone, waves
from tests.analyses import oracle, scores
from tests.analyses.scores import assert_scores
from tests.engine.samples import clustered, table


@pytest.fixture(scope="class", params=["waves", "lone"])
def each_search(request):
    """Forces either kind of search."""
    depth = {"waves": np.inf, "lone": -1}[request.param]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(waves, "break_even_depth", lambda *_: depth)
        yield


def assert_samples(graph, k):
    assert_scores(
        graph.betweenness(k)["betweenness"], references.sampled_betweenness(graph, k), 1e-5
    )
    assert_scores(graph.closeness(k)["closeness"], references.sampled_closeness(graph, k), 1e-12)


@pytest.mark.usefixtures("each_tuning", "each_search")
class TestAgainstReferences:
    @settings(max_examples=30)
    @given(oracle.cases(), st.booleans())
    def test_small_graphs(self, case, normalized):
        graph = case.graph()
        scores.assert_betweenness(case, graph, normalized)
        scores.assert_closeness(case, graph)

    def test_all_sources_in_several_passes(self, small_gpu):
        graph = Graph(clustered(1100), device=small_gpu)
        peer = references.peer_of(graph, False)
        assert_scores(graph.betweenness(normalized=False)["betweenness"], peer.betweenness(), 1e-5)


@pytest.mark.usefixtures("each_tuning")
@pytest.mark.parametrize("directed", [False, True])
def test_hubs_and_windows(small_gpu, directed):
    edges = oracle.large_case(directed, 2000).edges.query("source < 2020 or source > 2300")
    graph = Graph(pd.concat([edges] * 8), directed=directed, device=small_gpu)
    assert len(graph.topology.outgoing().windows) > 1
    assert_samples(graph, 20)


@pytest.mark.parametrize("name", public.figures())
def test_public_graph(name, public_graph):
    assert_samples(public_graph(name), 2 if public_graph(name).n_nodes > 100_000 else 33)


@pytest.mark.usefixtures("each_search")
def test_path_counts_past_any_float_do_not_overflow():
    """A chain of diamonds with four ways through each has 4**600 shortest paths end to end."""
    count = 600
    pairs = [
        (5 * k + end, 5 * k + way) for k in range(count) for way in (1, 2, 3, 4) for end in (0, 5)
    ]
    graph, k = Graph(table(*pairs)), 3
    n, expected = graph.n_nodes, np.zeros(graph.n_nodes)
    sources = np.random.default_rng(0).choice(n, k, replace=False)
    reference = nx.Graph(pairs)
    for source in graph.nodes.index[sources]:  # Brandes's sums, with Python's integers.
        parents, depth = nx.predecessor(reference, source, return_seen=True)
        order, paths, owed = sorted(depth, key=depth.get)[1:], {source: 1}, dict.fromkeys(depth, 0)
        for node in order:
            paths[node] = sum(paths[parent] for parent in parents[node])
        for node in reversed(order):
            for parent in parents[node]:
                owed[parent] += paths[parent] / paths[node] * (1 + owed[node])
        expected += graph.nodes.index.map(owed | {source: 0.0})
    expected /= (k - np.isin(np.arange(n), sources)) * (n - 2)
    assert_scores(graph.betweenness(k)["betweenness"], expected)


@pytest.mark.usefixtures("each_search")
def test_an_overflow_short_of_the_deepest_level_and_among_hubs():
    """Layers of 130 nodes, each joined to all of the next, beside a longer chain of single ones."""
    layers = np.arange(21 * 130).reshape(21, 130)
    pairs = [(a, b) for near, far in pairwise(layers) for a in near for b in far]
    tail = [0, *range(layers.size, layers.size + 30)]
    (source,), _ = references.sample(tail[-1] + 1, 1)
    nodes = pd.DataFrame(index=np.roll(range(tail[-1] + 1), source))  # So node 0 is drawn.
    graph = Graph(table(*pairs, *pairwise(tail)), nodes=nodes, directed=True)
    expected = np.r_[np.zeros(130), np.arange(19, -1, -1).repeat(130), np.arange(29, -1, -1)]
    assert_scores(graph.betweenness(1)["betweenness"].sort_index() * (len(nodes) - 2), expected)


@pytest.mark.usefixtures("each_search")
def test_a_mesh_whose_path_counts_pass_32_bit_floats():
    graph = Graph(
        nx.to_pandas_edgelist(nx.convert_node_labels_to_integers(nx.grid_2d_graph(120, 120)))
    )
    assert_scores(graph.betweenness(4)["betweenness"], references.sampled_betweenness(graph, 4))


@pytest.mark.usefixtures("each_search")
@pytest.mark.parametrize("leaves", [lone.LONGEST_SUM - 1, 50_000])
def test_long_sums_of_thirds_keep_their_digits(leaves):
    graph = Graph(table(*((leaf, hub) for hub in range(3) for leaf in range(3, 3 + leaves))))
    expected = references.sampled_betweenness(graph, 3)
    assert_scores(graph.betweenness(3)["betweenness"], expected, 5e-5)


@pytest.mark.parametrize("directed", [False, True])
def test_a_long_tail_is_left_to_lone_searches_which_go_on_between_dispatches(directed, monkeypatch):
    monkeypatch.setattr(lone, "_TURNS", 101)
    edges = pd.concat([oracle.large_case(directed, 500).edges, table(*pairwise(range(4000)))])
    graph = Graph(edges, directed=directed, weight=None)
    with patch.object(lone, "batches", wraps=lone.batches) as resumed:
        assert_samples(graph, 9)
    assert resumed.call_count == 3  # Out and back for one measure, and out for the other.


@pytest.mark.parametrize("method", ["betweenness", "closeness"])
class TestEither:
    def test_samples_follow_the_seed_and_estimate_the_whole(self, method):
        run = getattr(Graph(clustered(400, weighted=True)), method)
        whole, sample = run(), run(k=200)
        assert whole.attrs == {"distance": "hops", "sources": len(whole), "exact": True}
        assert sample.attrs == {"distance": "hops", "sources": 200, "exact": False}
        assert sample.equals(run(k=200))
        assert not sample.equals(run(k=200, seed=1))
        assert_scores(sample[method], whole[method], 0.15)
        assert run(k=10**9).equals(whole)

    @pytest.mark.parametrize("n", [0, 1, 4])
    def test_without_edges(self, method, n):
        found = getattr(Graph(table(), nodes=pd.DataFrame({"id": range(n)})), method)()
        assert found[method].tolist() == [0] * n

    def test_weights_and_bad_counts_are_refused(self, method):
        run = getattr(Graph(table((0, 1), weight=-2)), method)
        with pytest.raises(ValueError, match="counts hops"):
            run(weight="weight")
        with pytest.raises(ValueError, match="k must be at least 1"):
            run(k=0)
        with pytest.raises(TypeError, match="k must be a whole number"):
            run(k=0.5)

    def test_a_long_run_shows_progress(self, method, monkeypatch, capsys):
        monkeypatch.setattr(progress, "DELAY", 0)
        getattr(Graph(clustered(100)), method)()
        assert f"{method}:" in capsys.readouterr().err
