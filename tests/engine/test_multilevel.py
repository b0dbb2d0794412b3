"""Contraction, and the multilevel start."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from benchmarks import public
from benchmarks.graphs import communities, lattice
from benchmarks.quality import fill, tension
from gpugraph_widget import Graph
from gpugraph_widget.gpu import Arena
from gpugraph_widget.topology import contract
from tests.engine.samples import clustered, edge_tables, table
from tests.engine.test_grid import assert_accurate

MESH = lattice(50)


def assert_contracts(graph, edges, n_groups):
    topology, strengths = graph.topology, graph.topology.strengths()
    groups = np.random.default_rng(0).integers(n_groups, size=graph.n_nodes)
    u, v = (groups[graph.nodes.index.get_indexer(edges[end])] for end in ("source", "target"))
    expected, linked = np.zeros((2, n_groups, n_groups))
    np.add.at(expected, (u, v), edges["weight"])
    linked[u, v] = 1
    rows, columns = np.nonzero((linked + linked.T) * (1 - np.eye(n_groups)))
    with Arena(topology.gpu) as arena:
        csr, weights = contract(
            arena, topology.undirected(), strengths.windows, arena.upload(groups), n_groups
        )
        assert np.repeat(range(n_groups), csr.degrees).tolist() == rows.tolist()
        assert csr.neighbours().tolist() == columns.tolist()
        found = np.concatenate(topology.gpu.read(*weights)) * strengths.unit
    np.testing.assert_allclose(found, (expected + expected.T)[rows, columns], rtol=1e-5)


@settings(max_examples=30)
@given(edge_tables())
def test_contraction_sums_the_weights_between_groups(edges):
    assert_contracts(Graph(edges), edges, 5)


def test_contraction_counts_unweighted_edges(arena):
    path = Graph(table((0, 1), (1, 2), (2, 3), (3, 4), (1, 0))).topology.undirected()
    csr, (weights,) = contract(arena, path, None, arena.upload(np.array([0, 1, 0, 1, 2])), 3)
    assert (csr.neighbours().tolist(), weights.read().tolist()) == ([1, 0, 2, 1], [3, 3, 1, 1])


def test_contraction_in_windows(small_gpu):
    edges = clustered(12_000, weighted=True)
    graph = Graph(edges, device=small_gpu)
    assert len(graph.topology.undirected().windows) > 1
    assert_contracts(graph, edges, 900)
    whole, windowed = (Graph(edges, weight=None, device=d).layout() for d in (None, small_gpu))
    assert tension(windowed, edges, 50_000) < 1.05 * tension(whole, edges, 50_000)


def test_a_mesh_unfolds_flat():
    graph = Graph(MESH)
    # A square lattice with equal edges, for comparison.
    square = nx.grid_2d_graph(50, 50)
    numbered = nx.to_pandas_edgelist(nx.convert_node_labels_to_integers(square))
    flat = tension(pd.DataFrame(list(square)), numbered, 50_000)
    assert tension(graph.layout(), MESH, 50_000) < 1.02 * flat
    assert tension(graph.layout(init="random", max_iter=100), MESH, 50_000) > 1.3 * flat


@pytest.mark.parametrize(
    "graph",
    [
        nx.star_graph(3000),
        nx.path_graph(3000),
        nx.complete_graph(120),
        nx.complete_bipartite_graph(3, 900),
        nx.disjoint_union_all([nx.path_graph(2)] * 500),
        nx.balanced_tree(3, 6),
    ],
    ids=["star", "path", "clique", "bipartite", "pairs", "tree"],
)
def test_shapes_that_contract_oddly(graph):
    positions = Graph(nx.to_pandas_edgelist(graph)).layout()
    assert positions.attrs["settled"]
    assert np.isfinite(positions.to_numpy()).all()
    assert not positions.duplicated().any()


@pytest.mark.parametrize("edges", [table(), table((0, 1)), table((0, 1), (1, 2), weight=0.0)])
def test_graphs_with_nothing_to_contract(edges):
    graph = Graph(edges, nodes=pd.DataFrame({"id": range(100)}))
    assert np.isfinite(graph.layout(init="multilevel").to_numpy()).all()


def test_polishing_ends_sooner_with_as_good_a_picture():
    edges = communities(5000, 50_000)[0]
    graph = Graph(edges)
    polished, hot = graph.layout(), graph.simulation()
    hot.reheat()
    trembled = hot.run()
    assert polished.attrs["iterations"] < trembled.attrs["iterations"]
    assert tension(polished, edges, 200_000) < 1.01 * tension(trembled, edges, 200_000)


def test_what_auto_chooses():
    graph = Graph(MESH)

    def start(**arguments):
        return graph.layout(max_iter=0, **arguments)

    assert start().equals(start(init="multilevel"))
    assert not start().equals(start(init="random"))
    assert start(pinned=[1]).equals(start(init="random"))
    given = {"positions": {1: (0, 0)}}
    assert start(init="multilevel", **given).equals(start(init="random", **given))


def test_watching_the_start_shows_it_unfold_and_changes_nothing():
    graph = Graph(MESH)
    watched, tensions = graph.begin_simulation(), []
    while not watched.stats["iterations"]:
        watched.advance(0)
        tensions.append(tension(watched.positions, MESH, 1000))
    assert len({round(value, 3) for value in tensions}) > 5
    assert tensions[-1] < tensions[0] / 5
    assert watched.run().equals(graph.layout())


def test_a_hand_on_a_node_ends_the_start_where_it_is():
    simulation = Graph(MESH).begin_simulation()
    while simulation.stats["progress"] < 0.05:
        simulation.advance(0)
    expected = simulation.positions
    expected.loc[7] = (1, 2)
    simulation.move({7: (1, 2)})
    assert simulation.positions.equals(expected)
    assert simulation.step(1).positions.sub(expected).abs().max().max() < expected.std().max()
    assert simulation.run().attrs["settled"]


@pytest.mark.parametrize(("name", "figures"), public.figures().items())
def test_public_graph(name, figures, shared_graph, slow):
    slow(figures["nodes"] > 300_000)
    edges, _ = shared_graph(name)
    graph = Graph(edges, weight=None)
    simulation = graph.simulation(repulsion="grid")
    positions = simulation.run()
    allowed = 1.15 if name == "road_new_york" else 1.05
    assert tension(positions, edges) <= allowed * figures["best_tension_seen"]
    assert fill(positions, edges) >= 0.6 or figures["largest_component"] < 0.9 * figures["nodes"]
    assert_accurate(graph, simulation)
