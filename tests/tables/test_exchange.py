"""Other libraries' data through the constructors, and back out through networkx and GEXF."""

import io
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest

from gpugraph_widget import Graph, GraphWidget
from tests.tables.reference import edge_table

PLACES = {"a": (0, 0), "b": (40, 0), "c": (40, 30), "d": (10, 20)}
EDGES = edge_table(["c", "a", "b"], ["a", "b", "c"], weight=[1, 2, 3], type=["rail", "sea", "sea"])
NODES = pd.DataFrame(
    {
        "id": ["c", "a", "b", "d"],
        "name": ["<Cé>", "Ay", "Bee", None],
        "label": [3, 1, 2, 4],
        "start": pd.to_datetime(["2020-01-01", None, None, None]),
        "tags": [["x"], None, None, None],
    }
)


@pytest.fixture
def placed():
    """Makes widgets that rest at PLACES, and closes them after the test."""
    widgets = []

    def make(edges, places=PLACES, **arguments):
        widgets.append(GraphWidget(edges, **arguments))
        return widgets[-1].layout(positions=places, pinned=list(places), max_iter=1)

    yield make
    for widget in widgets:
        widget.close()


def through_gexf(graph):
    file = io.BytesIO()
    nx.write_gexf(graph, file)
    assert b'mode="dynamic"' not in file.getvalue()
    return nx.read_gexf(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_a_networkx_graph_comes_back_as_it_was_and_scores_alike(kind):
    reference = kind(nx.karate_club_graph())
    reference.remove_edge(0, 1)
    reference.add_edge((1, 2), (1, 2), weight=2)
    reference.graph.clear()
    graph = Graph(reference)
    assert nx.utils.graphs_equal(graph.to_networkx(), reference)
    assert type(graph.to_networkx()) is kind
    expected = nx.pagerank(reference, tol=1e-12, max_iter=1000)
    for each in (graph, Graph(nx.to_scipy_sparse_array(reference))):
        np.testing.assert_allclose(each.pagerank()["pagerank"], list(expected.values()), atol=1e-6)


def test_a_graph_exports_added_columns_and_a_layout():
    graph = Graph(pl.from_pandas(EDGES).lazy(), edge_columns=["type"])
    graph.nodes["depth"], positions = graph.bfs("a", 0)["depth"], graph.layout(max_iter=2)
    exported = graph.to_networkx(positions)
    assert exported.nodes["a"] == {**positions.loc["a"], "depth": 0}
    assert exported.nodes["b"] == {**positions.loc["b"]}
    assert exported.edges["a", "c"] == {"weight": 1, "type.1": "rail"}
    with pytest.raises(ValueError, match="this graph's layout"):
        graph.to_networkx(positions[1:])


def test_gexf_has_the_data_and_results(placed):
    widget = placed(EDGES, nodes=NODES, directed=True, node_label="name")
    widget.shortest_paths("a")
    read = through_gexf(widget.to_networkx())
    assert list(read) == list(NODES["id"])
    assert nx.get_edge_attributes(read, "weight") == {("c", "a"): 1, ("a", "b"): 2, ("b", "c"): 3}
    assert nx.get_node_attributes(read, "distance") == {"a": 0, "b": 2, "c": 5, "d": np.inf}
    assert nx.get_node_attributes(read, "parent") == {"b": "a", "c": "b"}
    expected = {"label": "<Cé>", "label.1": 3, "start.1": "2020-01-01 00:00:00", "tags": "['x']"}
    assert read.nodes["c"].items() >= (expected | {"x": 40, "y": 30}).items()


def test_control_characters_do_not_spoil_gexf():
    graph = Graph(EDGES.assign(note="pasted\x0bfrom\x00a\nsheet"))
    assert through_gexf(graph.to_networkx()).edges["a", "b"]["note"] == "pasted from a\nsheet"


def test_gexf_has_what_a_saved_picture_shows(placed, tmp_path):
    widget = placed(EDGES, nodes=NODES, node_color="component", node_size="degree")
    widget.save(tmp_path / "picture.svg", legend=False, labels=0)
    circles = ElementTree.parse(tmp_path / "picture.svg").iterfind(".//{*}circle")
    drawn = sorted((float(one.get("cx")), -float(one.get("cy")), one.attrib) for one in circles)
    looks = nx.get_node_attributes(through_gexf(widget.to_networkx()), "viz").values()
    looks = sorted((viz["position"]["x"], viz["position"]["y"], viz) for viz in looks)
    for (*_, circle), (*_, viz) in zip(drawn, looks, strict=True):
        assert circle["fill"] == "#{r:02x}{g:02x}{b:02x}".format(**viz["color"])
        radius = float(circle["r"]) + float(circle["stroke-width"]) / 2
        assert viz["size"] == pytest.approx(radius, abs=0.02)
    saved, exported = (np.diff([row[:2] for row in rows], axis=0) for rows in (drawn, looks))
    zoom = np.linalg.norm(exported) / np.linalg.norm(saved)
    assert 1 <= zoom < 1.2  # The saved picture has margins.
    np.testing.assert_allclose(exported, zoom * saved, atol=0.05)


def test_edge_styles_and_filters(placed):
    colors = {"rail": "red", "sea": "blue"}
    widget = placed(EDGES, nodes=NODES, edge_color="type", edge_color_palette=colors)
    widget.set_style(edge_size="weight", edge_size_range=(1, 5), node_filter=["a", "c", "d"])
    exported = widget.to_networkx()
    viz = exported.edges["a", "c"]["viz"]
    assert viz == {"color": {"r": 255, "g": 0, "b": 0, "a": 1}, "thickness": 1}
    alphas = [data["viz"]["color"]["a"] for _, data in exported.nodes(data=True)]
    assert alphas == [1, 1, 0, 1]
    assert exported.edges["a", "b"]["viz"]["color"]["a"] == 0


def test_a_widget_takes_a_graph_and_another_in_its_place(placed):
    graph = nx.DiGraph([("a", "b")])
    graph.add_nodes_from(PLACES, team="old")
    widget = placed(graph, node_color="team")
    assert widget.graph.directed
    nx.set_node_attributes(graph, "new", "team")
    widget.replace_data(graph)
    assert set(widget.nodes["team"]) == {"new"}
    assert len(through_gexf(placed(nx.Graph(), {}).to_networkx())) == 0
