"""Tables to a graph on the device, against networkx."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import public
from gpugraph_widget import GpuError, Graph
from gpugraph_widget.algorithms.components import component_roots
from tests.engine.samples import clustered, edge_tables, table


def assert_same_graph(graph, edges):
    kind = nx.DiGraph if graph.directed else nx.Graph
    expected = nx.from_pandas_edgelist(edges, create_using=kind)
    ids = graph.nodes.index
    assert (set(ids), graph.n_edges) == (set(expected), expected.number_of_edges())
    edge = tuple if graph.directed else frozenset
    for sources, targets in (
        [ids[end] for end in graph.topology.edge_ends()],
        [graph.edges["source"], graph.edges["target"]],
    ):
        assert len(sources) == graph.n_edges
        assert set(map(edge, zip(sources, targets, strict=True))) == set(map(edge, expected.edges))
    numbered = np.column_stack(graph.topology.edge_ends()).tolist()
    assert numbered == sorted(numbered)
    simple = nx.Graph(expected)
    assert graph.topology.degrees().tolist() == [len(set(simple[node]) - {node}) for node in ids]
    lowest = {}
    for part in nx.connected_components(simple):
        lowest |= dict.fromkeys(part, min(part))
    assert ids[component_roots(graph.topology.undirected())].tolist() == [
        lowest[node] for node in ids
    ]


@settings(max_examples=60)
@given(edge_tables(), st.booleans())
def test_any_small_graph(edges, directed):
    graph = Graph(edges, directed=directed)
    assert_same_graph(graph, edges)
    assert graph.edges["weight"].sum() == edges["weight"].sum()


@pytest.mark.parametrize("directed", [False, True])
def test_a_graph_larger_than_one_binding(small_gpu, directed):
    edges = clustered(20_000)
    graph = Graph(edges, directed=directed, device=small_gpu)
    assert len(graph.topology.outgoing().windows) > 1
    assert_same_graph(graph, edges)


def test_a_row_that_fits_no_window_is_refused(small_gpu):
    with pytest.raises(GpuError, match="One node is in 40,000 edge rows"):
        Graph(table(*[(0, 1)] * 40_000), device=small_gpu)


def test_a_long_path_is_one_component():
    graph = Graph(pd.DataFrame({"source": range(100_000), "target": range(1, 100_001)}))
    assert not component_roots(graph.topology.undirected()).any()


def test_a_pair_repeated_a_million_times_sums_every_row():
    rows = 1_100_000
    edges = pd.DataFrame({"source": np.arange(rows) % 2, "weight": 1.0})
    edges = pd.concat([edges.assign(target=1 - edges["source"]), table((1, 2), weight=1.0)])
    simulation = Graph(edges).simulation(positions=[(0, 0), (1, 0), (1, 2)])
    np.testing.assert_allclose(
        simulation.forces("attraction"), [(rows, 0), (-rows, 2), (0, -2)], rtol=1e-5
    )


def test_the_spelling_of_an_undirected_table_does_not_matter():
    edges = clustered(200)
    flipped = edges.rename(columns={"source": "target", "target": "source"})
    untidy = edges.iloc[::-1].set_axis(["Source", " Target "], axis=1).reset_index(names="no")
    expected = Graph(edges).layout(max_iter=20)
    for other in (flipped, pd.concat([edges, flipped]), untidy):
        pd.testing.assert_frame_equal(Graph(other).layout(max_iter=20), expected, check_exact=True)


@pytest.mark.parametrize(
    "ids", [[2**53, 2**53 + 1, -(10**10)], ["NAN", "żółć", "🙂"], [("a", 1), ("a", 2), ("b", 1)]]
)
def test_ids_come_back_as_given(ids):
    graph = Graph(pd.DataFrame({"source": ids[:2], "target": ids[1:], "x": 0.5}))
    positions = graph.layout(positions={ids[1]: (3, 4)}, pinned=[ids[1]])
    assert set(positions.index) == set(ids)
    assert positions.iloc[positions.index.tolist().index(ids[1])].tolist() == [3, 4]


def test_later_changes_to_the_table_change_nothing():
    edges = clustered(50, weighted=True)
    graph, twin = Graph(edges), Graph(edges.copy())
    edges.iloc[:, :] = 0
    assert graph.edges.equals(twin.edges)
    assert graph.layout().equals(twin.layout())


def test_a_misspelt_keyword_offers_the_nearest():
    with pytest.raises(TypeError, match="Did you mean 'directed'"):
        Graph(table((0, 1)), direted=True)


def test_a_closed_graph_keeps_its_tables_and_frees_the_device(gpu):
    before = gpu.memory.used
    with Graph(clustered(100)) as graph:
        simulation = graph.simulation()
    assert gpu.memory.used <= before
    assert len(graph.edges) == graph.n_edges
    for use in (graph.layout, graph.degree, graph.minimum_spanning_tree, simulation.step):
        with pytest.raises(RuntimeError, match="closed"):
            use()


@pytest.mark.parametrize(("name", "figures"), public.figures().items())
def test_public_graph(name, figures, shared_graph):
    topology = Graph(shared_graph(name)[0], directed=figures["directed"]).topology
    degrees, sizes = topology.degrees(), np.bincount(component_roots(topology.undirected()))
    assert (len(degrees), degrees.sum() // 2, degrees.max()) == (
        figures["nodes"],
        figures["edges"],
        figures["max_degree"],
    )
    assert np.count_nonzero(sizes) == figures["components"]
    assert sizes.max() == figures["largest_component"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda nodes: nodes.sort_values("mass", ascending=False, inplace=True),
        lambda nodes: nodes.reset_index(inplace=True),
        lambda nodes: nodes.drop("a", inplace=True),
    ],
    ids=["sort", "reset_index", "drop"],
)
@pytest.mark.filterwarnings("ignore:.*inplace")
def test_editing_nodes_in_place_moves_no_result(edit):
    graph = Graph(pd.DataFrame({"source": list("abcb"), "target": list("bcde")}))
    graph.nodes["mass"] = [2.0, 5, 3, 9, 4]
    degree, positions = graph.degree(), graph.layout(node_mass="mass")
    edit(graph.nodes)
    assert graph.degree().equals(degree)
    assert graph.path("a", "d") == list("abcd")
    assert graph.layout(node_mass="mass").equals(positions)
    assert graph.nodes.index.tolist() == list("abcde")


@pytest.mark.filterwarnings("ignore:.*inplace")
def test_nodes_that_have_lost_their_ids_say_so():
    graph = Graph(table((5, 7), (7, 1)))
    graph.nodes.reset_index(drop=True, inplace=True)
    assert graph.degree()["degree"].to_dict() == {1: 1, 5: 1, 7: 2}
    with pytest.raises(ValueError, match="lost their ids"):
        graph.layout()
