"""The legend's picks, between the page and Python."""

import numpy as np
import pandas as pd
import pytest

from gpugraph_widget import GraphWidget
from tests.picture.drawn import Svg
from tests.widget.page import Page

EDGES = pd.DataFrame({"source": [*"abcde"], "target": [*"bcdea"], "kind": [*"xxyyy"]})
NODES = pd.DataFrame({"id": [*"abcde"], "team": ["007", "007", "red", None, "blue"]})


@pytest.fixture
def w():
    widget = GraphWidget(EDGES, nodes=NODES, node_color="team", edge_color="kind")
    yield widget
    widget.close()


def codes(widget, *labels):
    entries = widget.style.legends[0].entries
    return [entry.code for entry in entries if entry.label in labels]


def test_a_click_reaches_python_as_categories(w):
    changes = []
    w.observe(lambda change: changes.append((change.old, change.new)), "legend_picks")
    page = Page(w)
    for _ in range(2):
        page.ask("pick", picks={"node_color": codes(w, "007", "missing"), "edge_color": []})
    assert changes == [({}, {"node_color": ["007", None]})]
    with pytest.raises(RuntimeError, match="whole number"):
        page.ask("pick", picks={"node_color": [256]})
    assert w.legend_picks == {"node_color": ["007", None]}


def test_picks_from_python_reach_the_page_and_saved_pictures(w, tmp_path):
    page = Page(w)
    w.layout().wait()
    w.legend_picks = {"node_color": ["007", "red", np.nan], "edge_color": "x"}
    sent = page.last("picks")[0]["picks"]
    assert list(sent["node_color"]) == codes(w, "007", "red", "missing")
    w.node_filter = [*"bcde"]
    w.save(tmp_path / "picked.svg")
    assert {text.text for text in Svg(tmp_path / "picked.svg").all("labels", "text")} == {*"bcd"}
    seen = w.to_networkx().edges(data="viz")
    assert [(a, b) for a, b, viz in seen if viz["color"]["a"]] == [("b", "c")]


def test_picks_last_as_long_as_their_legend(w):
    w.legend_picks = {"node_color": "red", "edge_color": "y"}
    w.set_style(node_color_palette="Set1", node_size=9)
    assert w.legend_picks == {"node_color": ["red"], "edge_color": ["y"]}
    w.node_color = "id"
    assert w.legend_picks == {"edge_color": ["y"]}
    w.replace_data(EDGES.assign(kind=[*"yyzzz"]))
    assert w.legend_picks == {}


def test_the_other_categories_are_picked_together(w):
    w.node_color_palette = {"007": "teal"}
    w.legend_picks = {"node_color": "red"}
    assert w.legend_picks == {"node_color": ["red", "blue"]}


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        ({"node_color": "rde"}, "Did you mean 'red'"),
        ({"node_color": 7}, "no category 7"),
        ({"node_shape": "red"}, "must be 'node_color' or 'edge_color'"),
        (["red"], "is like"),
    ],
)
def test_bad_picks_change_nothing(w, picks, message):
    w.legend_picks = {"node_color": "blue"}
    with pytest.raises((KeyError, TypeError, ValueError), match=message):
        w.legend_picks = picks
    assert w.legend_picks == {"node_color": ["blue"]}
