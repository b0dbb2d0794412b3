"""Communities by modularity and by label propagation."""

import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from benchmarks import graphs, public, references
from benchmarks.references import leiden_modularity
from gpugraph_widget import GpuError, Graph, progress
from gpugraph_widget.topology import shifts
from tests.analyses import oracle
from tests.engine.samples import clustered, table

METHODS = ["communities", "label_propagation"]
KARATE = nx.to_pandas_edgelist(nx.karate_club_graph())
CASES = oracle.cases(weights=(0, 0.25, 1, 2, 7.5))


def assert_sound(graph, found, resolution=1):
    """Connected, numbered by size and then by first node, and of the modularity that it reports."""
    labels, peer = found["community"].to_numpy(), references.peer_of(graph, graph.directed)
    ends, weights = references.numbered_edges(graph)
    inside = ends[:, labels[ends[0]] == labels[ends[1]]]
    links = sparse.coo_array((np.ones(inside.shape[1]), inside), (graph.n_nodes,) * 2)
    numbers, firsts, sizes = np.unique(labels, return_index=True, return_counts=True)
    assert found.attrs["count"] == len(numbers) == sparse.csgraph.connected_components(links)[0]
    assert np.lexsort([firsts, -sizes]).tolist() == numbers.tolist()
    expected = peer.modularity(labels.tolist(), "weight", resolution) if weights.any() else 0
    assert found.attrs["modularity"] == pytest.approx(expected, abs=1e-6)


def assert_majorities(graph, found):
    """No node has more weight to another community than to its own."""
    labels, matrix = found["community"].to_numpy(), references.adjacency(graph)
    matrix = matrix + matrix.T - 2 * sparse.diags_array(matrix.diagonal())
    nodes = np.arange(len(labels))
    votes = (matrix @ sparse.csr_array((np.ones(len(labels)), (nodes, labels)))).tocsr()
    assert found.attrs["converged"]
    assert (votes[nodes, labels] >= (1 - 1e-5) * votes.max(axis=1).toarray()).all()


@pytest.mark.usefixtures("each_tuning")
class TestAgainstReferences:
    @settings(max_examples=20)
    @given(CASES, st.sampled_from([0, 0.5, 1, 1, 3]), st.integers(0, 9))
    def test_small_graphs(self, case, resolution, seed):
        graph, reference = case.graph(), case.networkx("sum")
        found = graph.communities(resolution, seed)
        assert_sound(graph, found, resolution)
        if case.edges["weight"].any():
            parts = [set(part.index) for _, part in found.groupby("community")]
            modularity = nx.community.modularity(reference, parts, resolution=resolution)
            assert found.attrs["modularity"] == pytest.approx(modularity, abs=1e-6)
            assert modularity > leiden_modularity(graph, resolution) - 0.05
        found = graph.label_propagation(seed)
        assert_sound(graph, found)
        assert_majorities(graph, found)

    @pytest.mark.parametrize("directed", [False, True])
    def test_hubs_and_windows(self, small_gpu, directed):
        case = oracle.large_case(directed, 2000)
        case.edges = pd.concat([case.edges] * 4, ignore_index=True)
        graph = case.graph(device=small_gpu)
        assert len(graph.topology.undirected().windows) > 1
        assert_as_good_as_leiden(graph)


def assert_as_good_as_leiden(graph):
    found = graph.communities()
    assert_sound(graph, found)
    assert found.attrs["modularity"] > leiden_modularity(graph) - 0.01
    found = graph.label_propagation()
    assert_sound(graph, found)
    assert_majorities(graph, found)


@pytest.mark.parametrize("name", public.figures())
def test_public_graph(name, public_graph):
    assert_as_good_as_leiden(public_graph(name))


@pytest.mark.parametrize("method", METHODS)
def test_the_order_of_the_threads_does_not_matter(method, monkeypatch):
    """Another run of parts for each thread fills the hash tables of long rows in another order."""
    graph, results = Graph(graphs.rmat(10, 20_000)), []
    assert graph.topology.degrees().max() > 10 * shifts.PART
    for run in (1, 3, 16):
        monkeypatch.setattr(
            "gpugraph_widget.algorithms.moves._RUN", {"software": run, "hardware": run}
        )
        results.append(getattr(graph, method)())
    assert all(found.equals(results[0]) and found.attrs == results[0].attrs for found in results)


def test_a_hub_past_the_loop_limit_joins_its_heaviest_side():
    """Leaves hold to one of two anchors, and a hub is tied weakly to all, the last a bit more."""
    n, hub = 110_602, 110_604
    leaves = np.arange(n)
    held = pd.DataFrame({"source": leaves, "target": n + leaves % 2, "weight": 10.0})
    tied = pd.DataFrame({"source": leaves, "target": hub, "weight": 1.0 + (leaves == n - 1)})
    graph = Graph(pd.concat([held, tied]), nodes=pd.DataFrame({"id": range(hub + 1)}))
    labels = graph.label_propagation()["community"]
    assert (labels[leaves] == 1 - leaves % 2).all()
    assert labels[hub] == labels[n - 1]


def test_a_hub_past_one_binding_is_refused(small_gpu):
    star = Graph(table(*((0, k) for k in range(1, 9000))), device=small_gpu)
    with pytest.raises(GpuError, match=r"8,999 neighbours.*at most 5,\d\d\d"):
        star.communities()


@pytest.mark.parametrize(
    "reference",
    [
        nx.path_graph(2),
        nx.cycle_graph(60),
        nx.complete_bipartite_graph(40, 40),
        nx.hypercube_graph(6),
    ],
    ids=len,
)
def test_symmetric_graphs_with_tied_gains_end(reference):
    graph = Graph(nx.to_pandas_edgelist(nx.convert_node_labels_to_integers(reference)))
    assert graph.communities().attrs["modularity"] > leiden_modularity(graph) - 0.05
    assert_majorities(graph, graph.label_propagation())


def test_neighbours_in_one_shift_do_not_swap_for_ever():
    graph = Graph(table(*((k, k + 1) for k in range(0, 2000, 2))))
    for method in METHODS:
        assert getattr(graph, method)().attrs["count"] == 1000


def test_resolution_sets_the_size():
    graph = Graph(KARATE, weight=None)
    counts = [graph.communities(resolution).attrs["count"] for resolution in (0, 0.5, 1, 1000)]
    assert counts == [1, 2, 4, 34]
    assert graph.communities().attrs["modularity"] > 0.415  # The best possible is 0.4198.


def test_label_propagation_says_when_it_was_cut_short():
    attrs = Graph(clustered(500)).label_propagation(max_iter=2).attrs
    assert (attrs["iterations"], attrs["converged"]) == (2, False)


def test_a_new_process_gives_the_same_bits():
    code = (
        "from gpugraph_widget import Graph; from benchmarks.graphs import rmat\n"
        "g = Graph(rmat(9, 4000))\n"
        "seen = [str(f().to_numpy().tolist()) for f in (g.communities, g.pagerank, g.betweenness)]"
    )
    here = {}
    exec(code, here)
    command = [sys.executable, "-c", f"{code}\nprint(*seen, sep='\\n')"]
    there = subprocess.run(command, capture_output=True, text=True, check=True)
    assert there.stdout.splitlines() == here["seen"]


@pytest.mark.parametrize("method", METHODS)
class TestEither:
    def test_planted_communities_are_found(self, method):
        reference = nx.planted_partition_graph(8, 50, 0.5, 0.005, seed=0)
        labels = getattr(Graph(nx.to_pandas_edgelist(reference)), method)()["community"]
        assert (labels == labels.index // 50).all()

    def test_the_seed_decides_ties(self, method):
        run = getattr(Graph(graphs.lattice(12)), method)
        assert run(seed=1).equals(run(seed=1))
        assert not run(seed=1).equals(run(seed=2))

    @pytest.mark.parametrize("factor", [1e-200, 1, 1e200])
    def test_weights_of_any_magnitude_decide(self, method, factor):
        ring = table(*((k, (k + 1) % 6) for k in range(6)), weight=factor * np.array([1, 9] * 3))
        labels = getattr(Graph(ring), method)()["community"]
        assert labels.tolist() == [0, 1, 1, 2, 2, 0]

    def test_light_edges_beside_heavy_ones_still_count(self, method):
        edges = table((0, 1), (2, 3), (3, 4), (4, 2), weight=[1e9, 1e-9, 1e-9, 1e-9])
        assert getattr(Graph(edges), method)()["community"].tolist() == [1, 1, 0, 0, 0]

    @pytest.mark.parametrize("n", [0, 1, 4])
    def test_without_edges_each_node_is_alone(self, method, n):
        found = getattr(Graph(table(), nodes=pd.DataFrame({"id": range(n)})), method)()
        assert found["community"].tolist() == list(range(n))
        assert (found.attrs["count"], found.attrs["modularity"]) == (n, 0)

    def test_bad_input(self, method):
        with pytest.raises(ValueError, match=r"'weight' has 1 negative value.*weight=None"):
            getattr(Graph(table((0, 1), weight=-1)), method)()
        with pytest.raises(TypeError, match=r"no argument 'sead'.*seed"):
            getattr(Graph(KARATE), method)(sead=1)
        with pytest.raises(ValueError, match="must"):
            getattr(Graph(KARATE), method)(-1)

    def test_a_long_run_shows_progress(self, method, monkeypatch, capsys):
        monkeypatch.setattr(progress, "DELAY", 0)
        getattr(Graph(clustered(300)), method)()
        assert f"{method}:" in capsys.readouterr().err
