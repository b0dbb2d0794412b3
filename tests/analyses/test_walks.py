"""PageRank, Katz, eigenvector centrality and HITS."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.linalg import eigh_tridiagonal

from benchmarks import public, references
from gpugraph_widget import ConvergenceError, Graph
from tests.analyses import oracle, scores
from tests.analyses.scores import assert_scores
from tests.engine.samples import clustered, table

METHODS = ["pagerank", "hits", "eigenvector", "katz"]
KARATE = nx.to_pandas_edgelist(nx.karate_club_graph())
CASES = oracle.cases(weights=(0, 0.25, 1, 2, 7.5))


@pytest.mark.usefixtures("each_tuning")
class TestAgainstReferences:
    @settings(max_examples=25)
    @given(CASES, st.sampled_from([0, 0.5, 0.85, 0.99]), st.booleans())
    def test_pagerank(self, case, alpha, personal):
        jumps = {node: 1 + node for node in case.nodes[::3]} if personal else None
        scores.assert_pagerank(case, case.graph(), alpha=alpha, personalization=jumps)

    @settings(max_examples=15)
    @given(CASES)
    def test_katz(self, case):
        scores.assert_katz(case, case.graph())

    @settings(max_examples=25)
    @given(CASES)
    def test_hits(self, case):
        matrix = nx.to_numpy_array(case.networkx("sum"))
        authority, gap = scores.leading_vector(matrix.T @ matrix if case.directed else matrix)
        assume(gap > 1e-3)
        hub = matrix @ authority if matrix.any() else authority
        found = case.graph().hits()
        assert_scores(found["authority"], authority / authority.sum())
        assert_scores(found["hub"], hub / hub.sum())

    @settings(max_examples=25)
    @given(oracle.cases())
    def test_eigenvector(self, case):
        if case.directed:  # A ring through all nodes makes the answer unique.
            ring = table(*zip(case.nodes, np.roll(case.nodes, 1), strict=True), weight=1.0)
            case.edges = pd.concat([case.edges, ring])
            values, vectors = np.linalg.eig(nx.to_numpy_array(case.networkx("sum")).T)
            expected = np.abs(vectors[:, values.real.argmax()])
            gap = 1 - np.sort(np.abs(1 + 2 * values / values.real.max()))[:-1].max(initial=0) / 3
            assume(gap > 0.02)  # Much below that, power iteration rightly gives up.
        else:
            expected, gap = scores.leading_vector(nx.to_numpy_array(case.networkx("sum")))
            assume(gap > 1e-3)
        assert_scores(case.graph().eigenvector()["eigenvector"], expected)

    @pytest.mark.parametrize("directed", [False, True])
    def test_hubs_and_windows(self, small_gpu, directed):
        case = oracle.large_case(directed, 2000)
        case.edges = pd.concat([case.edges] * 8, ignore_index=True)
        graph = case.graph(device=small_gpu)
        assert len(graph.topology.incoming().windows) > 1
        assert_all_scores(graph)


def assert_all_scores(graph):
    matrix = references.adjacency(graph)
    ranks, expected = graph.pagerank()["pagerank"], references.power_pagerank(matrix)
    assert_scores(ranks, expected)
    assert np.abs(ranks - expected).sum() < 1e-5

    katz = graph.katz(normalized=False)
    assert_scores(katz["katz"], references.series_katz(matrix, katz.attrs["alpha"]))

    eigenvector, (expected, value) = graph.eigenvector(), references.arpack_eigenvector(matrix)
    assert_scores(eigenvector["eigenvector"], expected)
    assert eigenvector.attrs["eigenvalue"] == pytest.approx(value, rel=1e-4)

    if graph.directed:
        found, (hub, authority) = graph.hits(), references.arpack_hits(matrix)
        assert_scores(found["hub"], hub)
        assert_scores(found["authority"], authority)


@pytest.mark.parametrize("name", public.figures())
def test_public_graph(name, public_graph):
    assert_all_scores(public_graph(name))


def test_the_definitions_are_networkxs():
    reference = nx.gnp_random_graph(30, 0.2, seed=1, directed=True)
    graph = Graph(nx.to_pandas_edgelist(reference), directed=True)
    assert graph.nodes.index.tolist() == list(reference)
    scores.assert_scores(graph.pagerank()["pagerank"], nx.pagerank(reference, tol=1e-12))
    hub, authority = nx.hits(reference)
    assert_scores(graph.hits()["hub"], hub)
    assert_scores(graph.hits()["authority"], authority)
    assert_scores(graph.eigenvector()["eigenvector"], nx.eigenvector_centrality_numpy(reference))
    beta = {node: node % 4 for node in reference}
    expected = nx.katz_centrality_numpy(reference, 0.1, beta, normalized=False)
    assert_scores(graph.katz(0.1, beta, normalized=False)["katz"], expected)


def test_a_directed_star_whose_first_node_has_no_way_out():
    case = oracle.Case(table(*((k, 0) for k in range(1, 9)), weight=1.0), list(range(9)), True)
    scores.assert_pagerank(case, case.graph(weight=None))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "reference", [nx.star_graph(20), nx.path_graph(30), nx.grid_2d_graph(9, 12)], ids=len
)
def test_bipartite_graphs_converge(reference, directed):
    reference = nx.convert_node_labels_to_integers(reference).to_directed()
    graph = Graph(nx.to_pandas_edgelist(reference), directed=directed)
    expected = scores.leading_vector(references.adjacency(graph).toarray())[0]
    assert_scores(graph.eigenvector()["eigenvector"], expected)
    assert_scores(
        graph.pagerank(0.99)["pagerank"],
        references.power_pagerank(references.adjacency(graph), 0.99),
    )
    assert graph.hits().attrs["converged"]
    assert graph.katz().attrs["converged"]


def strips(length, width, copies=1):
    """Lattices alike but for their ids, and each node's eigenvector score, in closed form."""
    place = np.random.default_rng(0).permutation(copies * length * width).reshape(copies, -1, width)
    sources = np.r_[place[:, 1:].ravel(), place[..., 1:].ravel()]
    targets = np.r_[place[:, :-1].ravel(), place[..., :-1].ravel()]
    along, across = (np.sin(np.pi * np.arange(1, n + 1) / (n + 1)) for n in (length, width))
    expected = np.tile(np.outer(along, across).ravel(), copies)
    edges = pd.DataFrame({"source": sources, "target": targets})
    return edges, pd.Series(expected / np.linalg.norm(expected), place.ravel())


@pytest.mark.parametrize("shape", [(3000, 1), (1000, 6), (300, 12, 2), (90, 30, 3)], ids=str)
@pytest.mark.parametrize("columns", [{}, {"weight": 0.3}], ids=str)
def test_a_long_mesh_is_held_to_the_same_error(shape, columns):
    edges, expected = strips(*shape)
    found = Graph(edges.assign(**columns)).eigenvector()["eigenvector"]
    assert_scores(found[expected.index], expected)


@pytest.mark.parametrize("stopping", [{"tol": 1e-9}, {"tol": 0, "max_iter": 1500}], ids=str)
def test_tied_meshes_stay_level_however_long_the_run(stopping):
    for shape in [(100, 3, 3), (150, 2, 3), (120, 4, 2)]:
        edges, expected = strips(*shape)
        found = Graph(edges.assign(weight=0.37)).eigenvector(**stopping)["eigenvector"]
        assert_scores(found[expected.index], expected)


def test_hits_on_a_long_chain_with_uneven_weights():
    n = 3000
    own, onward = 1 + np.random.default_rng(2).normal(0, 1e-5, (2, n))
    nodes = np.arange(n)
    edges = table(*zip(np.r_[nodes, nodes[:-1]], np.r_[nodes, nodes[1:]], strict=True))
    graph = Graph(edges.assign(weight=np.r_[own, onward[:-1]]), directed=True)
    bands = own**2 + np.r_[0, onward[:-1] ** 2], (own * onward)[:-1]
    expected = eigh_tridiagonal(*bands, select="i", select_range=(n - 1, n - 1))[1][:, 0]
    assert_scores(graph.hits()["authority"][nodes], expected / expected.sum())


@settings(max_examples=25)
@given(CASES, st.booleans())
def test_the_hosts_product_is_the_adjacency_matrixs(case, weighted):
    graph = case.graph() if weighted else case.graph(weight=None)
    matrix, vector = references.adjacency(graph), np.sqrt(np.arange(graph.n_nodes))
    for side, expected in {"outgoing": matrix @ vector, "incoming": vector @ matrix}.items():
        found = graph.topology.exact_product(side, vector) * graph.topology.matrix(side).unit
        np.testing.assert_allclose(found, expected, rtol=1e-13)


def test_a_slow_run_can_be_cut_off_at_any_iteration():
    edges, expected = strips(150, 3)
    graph = Graph(edges)
    settled = graph.eigenvector().attrs["iterations"]
    for count in range(settled - 50, settled):
        found = graph.eigenvector(tol=0, max_iter=count)["eigenvector"]
        assert_scores(found[expected.index], expected, within=0.02)


@pytest.mark.parametrize("stopping", [{"tol": 1e-9}, {"tol": 0, "max_iter": 30}], ids=str)
def test_a_tiny_graph_keeps_its_scores_when_only_rounding_is_left(stopping):
    rng = np.random.default_rng(0)
    for n in [2, 3, 4] * 10:
        edges = table(*rng.integers(0, n, (n + 1, 2)), weight=rng.choice([0.25, 1, 7.5], n + 1))
        graph = Graph(edges)
        expected = scores.leading_vector(references.adjacency(graph).toarray())[0]
        assert_scores(graph.eigenvector(**stopping)["eigenvector"], expected)


def test_a_large_graph_is_held_to_the_same_error_as_a_small_one():
    graph = Graph(clustered(50_000), directed=True)
    error = graph.pagerank()["pagerank"] - references.power_pagerank(references.adjacency(graph))
    assert error.abs().sum() < 2e-6


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("directed", [False, True])
def test_stopping(method, directed):
    run = getattr(Graph(clustered(200), directed=directed), method)
    settled = run()
    assert settled.attrs["converged"]
    assert run().equals(settled)
    assert run(tol=1e-2).attrs["iterations"] < settled.attrs["iterations"]
    for count in (1, 3, 150):
        found = run(tol=0, max_iter=count)
        assert (found.attrs["iterations"], found.attrs["converged"]) == (count, False)
    assert_scores(found, settled.to_numpy())
    with pytest.raises(ConvergenceError, match=r"not converged in 2 iter.*Raise max_iter or tol"):
        run(max_iter=2)


@pytest.mark.parametrize("method", METHODS)
def test_weights_of_any_magnitude_give_the_same_scores(method):
    expected = getattr(Graph(KARATE), method)()
    assert not np.allclose(getattr(Graph(KARATE, weight=None), method)(), expected, atol=1e-3)
    for factor in (1e-200, 1e-9, 1000, 1e200):
        graph = Graph(KARATE.assign(weight=KARATE["weight"] * factor))
        assert_scores(getattr(graph, method)(), expected.to_numpy())
    with pytest.raises(ValueError, match=r"'weight' has 78 negative values.*weight=None"):
        getattr(Graph(KARATE.assign(weight=-1)), method)()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("n", [0, 1, 4])
def test_without_edges_all_scores_are_equal(method, directed, n):
    graph = Graph(table(), nodes=pd.DataFrame({"id": range(n)}), directed=directed)
    found = getattr(graph, method)()
    assert list(found) == (["hub", "authority"] if method == "hits" else [method])
    power = 1 if method in ("pagerank", "hits") else 2
    np.testing.assert_allclose(found**power * n, np.ones((n, found.shape[1])))


def test_what_has_no_answer_says_what_to_do():
    chain = Graph(table((0, 1), (1, 2), (0, 2)), directed=True)
    with pytest.raises(ValueError, match=r"no cycle.*katz"):
        chain.eigenvector()
    assert_scores(chain.katz(alpha=5, normalized=False)["katz"], [1, 6, 36])
    for directed in (False, True):
        with pytest.raises(ConvergenceError, match=r"without bound.*alpha below"):
            Graph(clustered(200), directed=directed).katz(alpha=0.9)


@pytest.mark.parametrize(
    ("method", "arguments", "error", "words"),
    [
        ("pagerank", {"alpha": 1}, ValueError, "below 1"),
        ("pagerank", {"alpha": "high"}, TypeError, "alpha must be a number"),
        ("pagerank", {"personalisation": {0: 1}}, TypeError, "personalization"),
        ("pagerank", {"personalization": {0: 0}}, ValueError, "above 0 for some node"),
        ("pagerank", {"personalization": {0: 2, 1: -1}}, ValueError, "below 0 for none"),
        ("pagerank", {"personalization": {99: 1}}, KeyError, "99"),
        ("hits", {"tol": float("nan")}, ValueError, "tol must be"),
        ("eigenvector", {"max_iter": 0}, ValueError, "at least 1"),
        ("katz", {"alpha": -1}, ValueError, "at least 0"),
        ("katz", {"normalized": "no"}, TypeError, "True or False"),
    ],
)
def test_bad_arguments(method, arguments, error, words):
    with pytest.raises(error, match=words):
        getattr(Graph(KARATE), method)(**arguments)
