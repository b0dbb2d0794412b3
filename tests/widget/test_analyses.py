"""Analyses through the widget."""

import pandas as pd
import pytest

from gpugraph_widget import Graph, GraphWidget
from gpugraph_widget.analyses import Analyses
from tests.widget.samples import CLUSTERS, ENDLESS, STAR


def test_every_analysis_shows_in_completion_and_help():
    names = [name for name in dir(Analyses) if not name.startswith("_")]
    assert {"bfs", "triangles", "path", "summary", "pagerank"} < set(names) < set(dir(GraphWidget))
    assert all(getattr(GraphWidget, name).__doc__ for name in names)


def test_results_join_the_widgets_nodes_and_lose_none_of_the_users(make):
    graph = Graph(STAR, nodes=pd.DataFrame({"id": ["hub", "east"], "degree": ["PhD", "BSc"]}))
    widget = make(graph)
    widget.degree()
    widget.bfs("hub")
    found = widget.bfs("east")
    widget.degree()
    assert list(widget.nodes) == ["degree_input", "degree", "depth", "parent"]
    assert widget.nodes.loc["hub"].tolist() == ["PhD", 4, 1, "east"]
    found.loc["hub", "depth"] = 99
    assert widget.nodes.loc["hub", "depth"] == 1
    assert list(graph.nodes) == ["degree"]
    widget.close()
    with pytest.raises(RuntimeError, match="closed"):
        widget.triangles()


def test_analyses_run_while_the_layout_does(make):
    widget, graph = make().layout(**ENDLESS), Graph(CLUSTERS)
    for _ in range(5):
        assert widget.triangles().equals(graph.triangles())
        assert widget.bfs(0).equals(graph.bfs(0))
    assert not widget.wait(0)


@pytest.mark.filterwarnings("ignore:.*inplace")
def test_results_land_on_their_nodes_and_can_steer_the_layout(make):
    widget = make(STAR)
    widget.degree()
    widget.nodes.sort_values("degree", inplace=True)
    widget.bfs("hub")
    assert widget.nodes.loc["hub", ["degree", "depth"]].tolist() == [4, 0]
    widget.nodes["busy"] = widget.nodes["degree"] > 1
    widget.layout(node_mass="degree").pin("busy")
    assert widget.pinned.tolist() == ["hub"]
