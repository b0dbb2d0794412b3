"""Replacing a widget's data in place."""

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from gpugraph_widget import Graph
from tests.widget.page import Page
from tests.widget.samples import CLUSTERS, ENDLESS, PLACES, RING, STAR

OTHER = pd.DataFrame({"source": ["new", "south", "east"], "target": ["east", "east", "hub"]})
REMAINING = ["east", "south", "hub"]


def test_remaining_nodes_keep_their_places_pins_selection_and_attributes(make):
    page = Page(make(RING, nodes=PLACES, node_color="climate", node_size="degree", gravity=3))
    widget, seen = page.widget, []
    widget.pin(["west", "south"])
    widget.selection = ["north", "east"]
    widget.triangles()
    widget.observe(lambda change: seen.append(change.new.index.tolist()), "selection")
    widget.pause()
    before, graph = widget.positions, widget.graph

    widget.replace_data(OTHER)
    assert graph.closed
    assert_frame_equal(widget.positions.loc[REMAINING], before.loc[REMAINING])
    assert (page.status()["state"], widget.gravity) == ("paused", 3)
    assert widget.pinned.tolist() == page.marked("pinned") == ["south"]
    assert seen == [page.marked("selection")] == [["east"]]
    assert widget.nodes.columns.tolist() == ["climate", "height", "degree"]
    assert widget.nodes.loc["east"].tolist() == ["wet", 2, 3]
    assert widget.nodes.height.dtype == "Int64"
    assert widget.nodes.height.isna().tolist() == (widget.nodes.index == "new").tolist()
    assert [legend.title for legend in widget.style.legends] == ["climate", "degree"]


def test_a_running_layout_carries_on_with_its_arguments(make):
    widget = make()
    widget.layout(repulsion="grid", node_mass=[2] * widget.n_nodes, **ENDLESS)
    widget.replace_data(CLUSTERS[:200])
    assert not widget.wait(0)
    widget.pause()
    assert widget.positions.attrs["repulsion"] == "grid"
    assert len(widget.positions) == widget.n_nodes < 250


def test_columns_and_direction_are_read_as_before_unless_given(make):
    names = {"source": "a", "target": "b"}
    widget = make(STAR.rename(columns=names), source="b", target="a", directed=True)
    widget.replace_data(OTHER.rename(columns=names))
    assert widget.path("east", "new") == ["east", "new"]
    widget.replace_data(OTHER, source=None, target=None, directed=False, nodes=PLACES)
    assert (widget.graph.directed, widget.n_nodes) == (False, 6)


@pytest.mark.parametrize(
    ("edges", "options", "error"),
    [
        (OTHER.assign(weight=[1, -1, 1]), {}, ValueError),
        (OTHER, {"sorce": "a"}, TypeError),
        ("edges.csv", {}, TypeError),
    ],
)
def test_refused_data_changes_nothing(make, edges, options, error):
    widget = make(STAR)
    before = widget.positions
    with pytest.raises(error):
        widget.replace_data(edges, **options)
    assert_frame_equal(widget.positions, before)


def test_given_graphs_stay_open_and_data_may_share_no_node(make):
    with Graph(STAR) as first, Graph(CLUSTERS) as second:
        widget = make(first).layout()
        widget.replace_data(second)
        assert_frame_equal(widget.positions, second.layout())
        widget.replace_data(STAR[:0])
        assert widget.positions.empty
        widget.close()
        assert not first.closed
        assert not second.closed


def test_a_request_about_the_former_data_is_dropped(make):
    page = Page(make(STAR))
    page.widget.replace_data(OTHER)
    page.send({"kind": "select", "id": 1, "generation": 1}, b"\x01")
    assert page.widget.selection.empty
    page.send({"kind": "select", "id": 2, "generation": 2}, b"\x01")
    assert len(page.widget.selection) == 1
