"""Selection, text on demand, style updates and saved pages, with no browser."""

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from gpugraph_widget.widget import page as saved_page
from gpugraph_widget.widget import wire
from tests.widget.page import Page
from tests.widget.samples import PLACES, RING


@pytest.fixture
def chain(make):
    page = Page(make(RING, nodes=PLACES))
    page.widget.wait()
    return page


@pytest.mark.parametrize(
    ("value", "ids"),
    [
        (lambda nodes: "east", ["east"]),
        (lambda nodes: ["hub", "west", "hub"], ["west", "hub"]),
        (lambda nodes: nodes.climate == "wet", ["west", "east"]),
        (lambda nodes: (nodes.height > 2).to_numpy(), ["south", "hub"]),
        (lambda nodes: nodes.nlargest(2, "height"), ["south", "hub"]),
        (lambda nodes: [], []),
        (lambda nodes: None, []),
    ],
)
def test_the_selection_is_rows_of_the_node_table(chain, value, ids):
    widget = chain.widget
    widget.selection = "north"
    widget.selection = value(widget.nodes)
    widget.degree()
    assert_frame_equal(widget.selection, widget.nodes.loc[ids])
    assert chain.marked("selection") == ids


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        ("eats", KeyError, "east"),
        ([True, False], ValueError, "mask"),
        (PLACES, ValueError, "column of ids"),
    ],
)
def test_a_bad_selection_changes_nothing(chain, value, error, text):
    chain.widget.selection = "north"
    with pytest.raises(error, match=text):
        chain.widget.selection = value
    assert chain.widget.selection.index.tolist() == ["north"]


def test_observers_hear_of_changes_only_and_the_page_hears_of_their_errors(chain):
    seen = []
    chain.widget.observe(lambda c: seen.append((len(c.old), 1 / len(c.new))), "selection")
    chain.ask("select", ["west", "hub"])
    chain.widget.selection = ["hub", "west"]
    assert seen == [(0, 0.5)]
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        chain.ask("select", [])


def test_a_path_is_selected_in_its_order_unless_there_is_none(make):
    page = Page(make(RING, directed=True))
    assert page.widget.highlight_path("hub", "east") == ["hub", "north", "east"]
    assert page.widget.selection.index.tolist() == ["hub", "north", "east"]
    ends = page.widget.nodes.index.get_indexer(["west", "hub"]).tolist()
    with pytest.raises(RuntimeError, match="no path from 'west' to 'hub'"):
        page.ask("path", source=ends[0], target=ends[1])


def test_a_new_page_gets_the_style_selection_pins_and_settings(chain):
    chain.widget.node_color, chain.widget.selection = "climate", "east"
    chain.ask("pin", ["hub"], pinned=True)
    chain.ask("set", name="gravity", value=3)
    chain.last_frame()
    chain.messages.clear()
    chain.send({"kind": "resend"})
    chain.last_frame()
    assert chain.last("style")[0]["legends"][0]["title"] == "climate"
    assert (chain.marked("selection"), chain.marked("pinned")) == (["east"], ["hub"])
    settings = chain.last("settings")[0]["settings"]
    assert {setting["name"]: setting["value"] for setting in settings}["gravity"] == 3


def test_a_recolouring_sends_a_byte_a_node_and_labels_only_the_leaders(widget, page, monkeypatch):
    monkeypatch.setattr(wire, "LEADING_LABELS", 3)
    widget.layout(max_iter=1)
    page.last_frame()
    leaders = page.last("style")[0]["labels"]["items"]
    degrees = widget.graph.degree().degree.to_numpy()
    assert degrees[leaders].tolist() == sorted(degrees, reverse=True)[:3]
    page.messages.clear()
    widget.node_color = np.arange(widget.n_nodes)
    [(content, buffers)] = page.messages
    assert content.keys() == {"kind", "generation", "node_colors", "legends"}
    assert sorted(map(len, buffers)) == [widget.n_nodes, 1024, 1024]


def test_search_ranks_whole_matches_then_beginnings_then_importance(make):
    edges = pd.DataFrame({"source": ["joanna", "joanna", "7"], "target": ["Ann", "7", "anne"]})
    page = Page(make(edges, node_label={"7": "Ännika Anning"}))
    found = {
        text: [m["id"] for m in page.ask("search", text=text)] for text in (" ANN", "änn", "z")
    }
    assert found[" ANN"][:2] == ["Ann", "anne"]
    assert set(found[" ANN"][2:]) == {"joanna", "7"}
    assert (found["änn"], found["z"]) == (["7"], [])
    page.widget.node_label = {"Ann": "Zoe"}
    assert [match["label"] for match in page.ask("search", text="z")] == ["Zoe"]


def test_ids_and_attributes_are_exact_beside_floats(make):
    huge = 2**60
    nodes = pd.DataFrame({"id": [huge, huge + 1], "mass": [0.5, None], "code": [1, huge + 3]})
    page = Page(make(pd.DataFrame({"source": [huge], "target": [huge + 1]}), nodes=nodes))
    described = page.ask("describe", node=1)
    assert described["id"] == described["label"] == str(huge + 1)
    assert described["attributes"] == [("code", str(huge + 3)), ("neighbours", "1")]
    assert [match["node"] for match in page.ask("search", text=str(huge + 1))] == [1]
    page.ask("select", [huge + 1])
    assert page.widget.selection.index.tolist() == [huge + 1]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("labels", {"items": [5]}),
        ("edge_labels", {"items": [4]}),
        ("describe", {"node": -1}),
        ("select", {}),
        ("set", {"name": "gravity", "value": -1}),
        ("set", {"name": "height", "value": 200}),
    ],
)
def test_a_bad_question_gets_an_error_for_its_answer(chain, kind, fields):
    with pytest.raises(RuntimeError, match="ValueError"):
        chain.ask(kind, **fields)
    assert (chain.widget.gravity, chain.widget.height) == (1, 520)


@pytest.mark.parametrize(
    ("limit", "value"), [("MOST_NODES", 4), ("MOST_EDGES", 3), ("MOST_TEXT", 99)]
)
def test_a_page_too_large_to_open_is_refused(chain, limit, value, monkeypatch, tmp_path):
    monkeypatch.setattr(saved_page, limit, value)
    with pytest.raises(ValueError, match=rf"at most.* {value} "):
        chain.widget.save(tmp_path / "graph.html")
    assert not list(tmp_path.iterdir())


def test_an_edge_is_described_by_its_own_row(make):
    page = Page(make(RING.assign(km=[4, 3, 2, 1])))
    source, target = sorted(page.widget.nodes.index.get_indexer(["east", "south"]).tolist())
    answer = page.ask("edge", source=source, target=target)
    assert {end["id"] for end in answer["ends"]} == {"east", "south"}
    assert answer["attributes"] == [("km", "2")]
    with pytest.raises(RuntimeError, match="no such edge"):
        page.ask("edge", source=source, target=source)


@pytest.mark.parametrize("directed", [False, True])
def test_selected_edges_join_selected_nodes_or_follow_the_path(make, directed):
    edges = pd.DataFrame({"source": [*"cbacd"], "target": [*"dcbca"], "weight": [1, 1, 1, 1, 9]})
    w = make(edges, directed=directed)
    assert w.selected_edges.empty
    w.selection = ["b", "c", "d"]
    pd.testing.assert_frame_equal(w.selected_edges, w.edges.loc[[0, 1, 3]])
    assert w.highlight_path("a", "d") == [*"abcd"]
    pd.testing.assert_frame_equal(w.selected_edges, w.edges.loc[[2, 1, 0]])


def test_two_widgets_share_a_selection_by_id(make):
    one, other = make(RING), make(RING[::-1])
    ipywidgets.dlink((one, "selection"), (other, "selection"))
    ipywidgets.dlink((other, "selection"), (one, "selection"))
    one.selection = ["hub", "west"]
    assert set(other.selection.index) == {"hub", "west"}
    other.selection = "east"
    assert one.selection.index.tolist() == ["east"]


def test_edge_labels_are_numbered_among_the_edges_that_the_canvas_has(make, monkeypatch):
    monkeypatch.setattr(wire, "MOST_EDGES", 3)
    edges = pd.DataFrame({"source": range(6), "target": range(1, 7), "name": [*"abcdef"]})
    page = Page(make(edges, edge_label="name").layout(max_iter=1))
    page.last_frame()
    assert page.last("style")[0]["edge_labels"] == {"items": [0, 1, 2], "texts": [*"ace"]}
    assert page.ask("edge_labels", items=[2, 0]) == ["e", "a"]


@pytest.mark.parametrize(
    "camera",
    [(0, 0, 1), {"x": 0, "y": 0}, {"x": 0, "y": 0, "span": 0}, {"x": "0", "y": 0, "span": 1}],
)
def test_a_bad_camera_is_refused(widget, camera):
    with pytest.raises(ValueError, match="x, y and span"):
        widget.camera = camera
    assert widget.camera is None
