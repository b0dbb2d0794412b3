"""The widget's Python interface, with no front end."""

import gc
import signal
import subprocess
import sys
import threading
import weakref
from pathlib import Path

import ipywidgets
import numpy as np
import pandas as pd
import pytest
import traitlets
from pandas.testing import assert_frame_equal
from scipy.spatial.distance import pdist

from gpugraph_widget import Graph, GraphWidget
from gpugraph_widget.layouts.parameters import PARAMETERS
from tests.widget.page import workers
from tests.widget.samples import CLUSTERS, COMPASS, ENDLESS, STAR


def radius(positions):
    return np.sqrt(positions.var().sum())


@pytest.mark.parametrize("options", [{}, {"seed": 3, "linlog": True}, {"max_iter": 7}])
def test_an_undisturbed_layout_equals_the_graphs(widget, options):
    assert widget.layout(**options) is widget
    assert_frame_equal(widget.positions, widget.graph.layout(**options), check_exact=True)


def test_positions_start_the_default_layout_with_the_widgets_parameters(make):
    widget = make(gravity=5)
    assert_frame_equal(widget.positions, widget.graph.layout(gravity=5), check_exact=True)


def test_layout_returns_while_it_runs_and_a_new_one_replaces_it(widget):
    assert not widget.layout(**ENDLESS).wait(0.05)
    assert widget.layout(max_iter=3).positions.attrs["iterations"] == 3


def test_layout_arguments_become_traits_and_traits_carry_over(widget):
    widget.layout(gravity=3).layout(scaling_ratio=9)
    assert (widget.gravity, widget.scaling_ratio) == (3, 9)
    assert_frame_equal(widget.positions, widget.graph.layout(gravity=3, scaling_ratio=9))


def test_a_trait_wakes_a_settled_layout(widget):
    before = widget.positions
    widget.scaling_ratio = 50
    assert radius(widget.positions) > 2 * radius(before)


def test_pause_holds_the_layout_even_against_a_trait(widget):
    widget.layout(**ENDLESS).pause()
    held = widget.positions
    widget.gravity = 1
    assert_frame_equal(widget.positions, held)
    widget.resume()
    assert widget.positions.attrs["iterations"] > held.attrs["iterations"]


def test_pause_before_any_layout_keeps_the_start(widget):
    widget.pause()
    assert widget.positions.attrs["iterations"] == 0


def test_pin_move_and_unpin(make):
    widget = make(STAR).layout(positions=COMPASS)
    widget.pin(["west"])
    widget.move({"west": (-300, 40)})
    assert widget.positions.loc["west"].tolist() == [-300, 40]
    assert widget.pinned.tolist() == ["west"]
    widget.unpin()
    assert widget.positions.loc["west", "x"] > -200


@pytest.mark.parametrize(
    "edges", [STAR[:0], pd.DataFrame({"source": ["a"], "target": ["a"]}), STAR[:1]]
)
def test_the_smallest_graphs(make, edges):
    widget = make(edges)
    assert widget.positions.shape == (widget.n_nodes, 2)
    assert np.isfinite(widget.positions.to_numpy()).all()


@pytest.mark.parametrize(
    ("arguments", "error", "text"),
    [
        ({"gravty": 1}, TypeError, "Did you mean 'gravity'"),
        ({"sorce": "a"}, TypeError, "Did you mean 'source'"),
        ({"seed": 1}, TypeError, r"argument of layout\(\)"),
        ({"gravity": -1}, ValueError, "gravity must be between"),
        ({"height": 5}, traitlets.TraitError, "height"),
        ({"layout": "circle"}, TypeError, "CSS"),
    ],
)
def test_a_bad_constructor_argument_leaves_no_widget(arguments, error, text):
    before = ipywidgets.Widget.get_manager_state()["state"].keys()
    with pytest.raises(error, match=text):
        GraphWidget(STAR, **arguments)
    assert ipywidgets.Widget.get_manager_state()["state"].keys() == before


@pytest.mark.parametrize(
    ("action", "error", "text"),
    [
        (lambda w: w.layout(gravity=2, scaling_ration=1), TypeError, "'scaling_ratio'"),
        (lambda w: w.layout(gravity=2, repulsion="fast"), ValueError, "repulsion"),
        (lambda w: setattr(w, "gravity", float("nan")), ValueError, "gravity"),
        (lambda w: setattr(w, "linlog", "yes"), TypeError, "linlog"),
        (lambda w: w.pin(["nobody"]), (KeyError, ValueError), "nobody"),
        (lambda w: w.wait("soon"), ValueError, "timeout"),
    ],
)
def test_bad_input_changes_nothing(widget, action, error, text):
    before = widget.positions
    with pytest.raises(error, match=text):
        action(widget)
    assert_frame_equal(widget.positions, before)
    assert all(getattr(widget, name) == each.default for name, each in PARAMETERS.items())


def test_a_given_graph_is_shared_and_outlives_the_widget(make):
    graph = Graph(STAR)
    with pytest.raises(TypeError, match="directed cannot be given with a Graph"):
        make(graph, directed=True)
    widget = make(graph).layout()
    assert widget.graph is graph
    widget.close()
    assert len(graph.layout()) == 5
    graph.close()
    with pytest.raises(RuntimeError, match="closed"):
        make(graph)


def test_close_ends_the_thread_the_graph_and_every_comm():
    before = ipywidgets.Widget.get_manager_state()["state"].keys()
    widget = GraphWidget(CLUSTERS).layout(**ENDLESS)
    widget.controls()
    widget.close()
    widget.close()
    assert not workers()
    assert widget.graph.closed
    assert ipywidgets.Widget.get_manager_state()["state"].keys() == before
    for use in (widget.layout, widget.wait, widget.pause, widget.controls):
        with pytest.raises(RuntimeError, match="closed"):
            use()


def test_a_closed_widget_is_collected():
    widget = GraphWidget(STAR).layout()
    widget.controls()
    widget.close()
    graph = weakref.ref(widget.graph)
    del widget
    gc.collect()
    assert graph() is None


def test_no_thread_is_left_at_rest(widget):
    widget.wait()
    for thread in workers():
        thread.join(30)
    assert not workers()


def test_an_interrupt_ends_the_wait_and_not_the_layout(widget):
    widget.layout(**ENDLESS)
    timer = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        widget.wait()
    assert not widget.wait(0)
    widget.gravity = 1
    assert widget.positions.attrs["settled"]


def test_python_exits_cleanly_in_mid_layout():
    script = """
from gpugraph_widget import GraphWidget
from tests.widget.samples import CLUSTERS, ENDLESS
print(GraphWidget(CLUSTERS).layout(**ENDLESS).wait(0.3))
"""
    run = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (run.returncode, run.stdout) == (0, "False\n")
    assert "Traceback" not in run.stderr


def test_layout_is_also_the_css(make):
    widget = make(layout={"width": "300px"})
    assert widget.layout.width == "300px"
    ipywidgets.AppLayout(center=widget)
    assert widget.layout.grid_area == "center"

    widget.layout = shared = ipywidgets.Layout(border="1px solid")
    shared.height = "200px"
    assert (widget.layout.width, widget.layout.height) == (None, "200px")
    assert widget.layout(max_iter=2).positions.attrs["iterations"] == 2


def test_the_text_form_is_the_same_on_any_machine(make):
    data, _ = make(STAR)._repr_mimebundle_()
    assert data["text/plain"] == "GraphWidget(n_nodes=5, n_edges=4)"


@pytest.mark.parametrize("when", ["before", "after", "replaced"])
def test_prevent_overlap_makes_room_for_the_drawn_sizes(make, when):
    widget = make(prevent_overlap=True)
    if when != "before":
        widget.wait()
    widget.set_style(node_size="degree", node_size_range=(7, 16))
    if when == "replaced":
        widget.replace_data(CLUSTERS[:-50])
    positions = widget.positions
    radii = widget.style.node_sizes.fractions() * positions.attrs["picture_side"]
    first, second = np.triu_indices(widget.n_nodes, 1)
    assert (pdist(positions) >= 0.999 * (radii[first] + radii[second])).all()
