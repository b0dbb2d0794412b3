"""What the kernel sends to a page, and what it does for one."""

from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from benchmarks.graphs import uniform
from gpugraph_widget.gpu import GpuError
from gpugraph_widget.layouts.simulation import Simulation
from gpugraph_widget.widget import pacing, stream, wire
from tests.widget.page import Page
from tests.widget.samples import COMPASS, ENDLESS, STAR


@pytest.fixture
def star(make):
    page = Page(make(STAR))
    page.widget.layout(positions=COMPASS).wait()
    return page


def test_the_graph_goes_out_once_and_the_last_frame_is_exact(widget, page):
    widget.layout().wait()
    widget.layout(seed=1)
    frame, positions = page.last_frame()
    assert page.kinds()[:2] == ["graph", "style"]
    assert [page.kinds().count(kind) for kind in ("graph", "edges", "style")] == [1, 1, 1]
    assert (frame["epoch"], frame["status"]["state"]) == (2, "settled")
    np.testing.assert_array_equal(positions, widget.positions)


def received_edges(page):
    """The edges as the page puts them together."""
    page.last_frame()
    facts, _ = page.last("graph")
    ends = np.zeros((2, facts["sampled"]), int)
    for content, buffers in page.messages:
        if content["kind"] == "edges":
            steps, targets = (np.frombuffer(b, f"<u{len(b) // content['count']}") for b in buffers)
            ends[:, content["part"] :: facts["parts"]] = content["first"] + steps.cumsum(), targets
    return ends


def test_the_first_frame_follows_one_part_of_the_edges_and_all_arrive(make, monkeypatch):
    monkeypatch.setattr(wire, "EDGES_PER_PART", 400)
    page = Page(make(uniform(2000, 2500)))
    page.widget.pause()
    np.testing.assert_array_equal(received_edges(page), page.widget.graph.topology.edge_ends())
    kinds = page.kinds()
    assert (kinds[: kinds.index("frame")].count("edges"), kinds.count("edges")) == (1, 7)


def test_too_many_edges_are_sampled_along_with_their_style(make, monkeypatch):
    monkeypatch.setattr(wire, "MOST_EDGES", 1000)
    page = Page(make(uniform(2000, 2500)))
    widget = page.widget
    widget.pause()
    ends = widget.graph.topology.edge_ends()
    np.testing.assert_array_equal(received_edges(page), np.array(ends)[:, ::3])
    assert page.last("graph")[0]["edges"] == widget.n_edges

    numbers = np.random.default_rng(0).random(widget.n_edges)
    widget.set_style(edge_color=numbers, edge_size=-numbers, edge_filter=numbers > 0.5)
    (content, buffers), style = page.last("style"), widget.style
    for name in ("edge_colors", "edge_widths"):
        assert buffers[content[name]["codes"]] == getattr(style, name).codes[::3].tobytes()
    bits = np.packbits(style.shown_edges[::3], bitorder="little")
    assert buffers[content["shown_edges"]] == bits.tobytes()


def test_moving_frames_of_a_large_graph_are_16_bit(widget, page, monkeypatch):
    monkeypatch.setattr(stream, "MOST_EXACT_NODES", 10)
    monkeypatch.setattr(wire, "_BLOCK", 7)
    widget.layout(init="random", max_iter=1)
    _, exact = page.last_frame()
    content, [buffer] = page.messages[-2]
    low, high = np.reshape(content["framing"]["whole"], (2, 2))
    decoded = low + np.frombuffer(buffer, np.uint16).reshape(-1, 2) / 65535 * (high - low)
    np.testing.assert_allclose(decoded, exact, atol=(high - low).max() / 65535)


class TestFramesMadeBesideTheLayout:
    @pytest.fixture
    def page(self, make, monkeypatch, each_tuning):
        monkeypatch.setattr(stream, "MOST_EXACT_NODES", 10)
        monkeypatch.setattr(wire, "EDGES_PER_PART", 200)
        return Page(make())

    def test_they_keep_their_order_and_the_last_is_exact(self, page):
        widget = page.widget.layout()
        np.testing.assert_array_equal(page.last_frame()[1], widget.positions)
        np.testing.assert_array_equal(received_edges(page), widget.graph.topology.edge_ends())
        numbers = [content["number"] for content, _ in page.messages if content["kind"] == "frame"]
        assert numbers == [*range(1, max(len(numbers), 3) + 1)]

    def test_their_failure_ends_the_layout(self, page, monkeypatch):
        monkeypatch.setattr(stream, "framing", Mock(side_effect=MemoryError("no room")))
        with pytest.raises(MemoryError):
            page.widget.layout(**ENDLESS).wait()
        assert "no room" in page.status()["error"]


def test_without_acknowledgements_the_layout_runs_on_and_its_end_is_sent(widget, page, monkeypatch):
    monkeypatch.setattr(pacing, "BLIND_BYTES", 0)
    widget.layout(**ENDLESS).wait(0.5)
    assert page.kinds().count("frame") <= pacing.WINDOW
    widget.gravity = 1
    assert page.status()["state"] == "settled"


def test_a_new_page_gets_a_frame_and_then_on_request_the_graph(star):
    frame, positions = star.last_frame()
    for request, answer in [("hello", ["frame"]), ("resend", ["graph", "style"])]:
        star.messages.clear()
        star.send({"kind": request})
        assert star.status() == frame["status"]
        assert star.kinds()[: len(answer)] == answer
        assert ("edges" in star.kinds()) == (request == "resend")
        np.testing.assert_array_equal(star.last_frame()[1], positions)


def test_a_view_starts_the_default_layout(page):
    page.send({"kind": "hello"})
    assert page.status()["state"] == "settled"


def test_a_view_shows_why_the_default_layout_cannot_start(make):
    page = Page(make(STAR.assign(weight=[1, -5, 1, 1])))
    page.send({"kind": "hello"})
    assert page.status()["state"] == "failed"
    assert "negative" in page.status()["error"]
    with pytest.raises(ValueError, match="negative"):
        page.widget.wait()


def test_play_continues_a_capped_layout_and_pause_holds_it(widget, page):
    widget.layout(max_iter=5)
    assert page.status()["state"] == "stopped"
    page.ask("play")
    assert page.status()["iterations"] == 10
    page.ask("pause")
    assert page.status()["state"] == "paused"


def test_a_dragged_node_is_held_and_then_rejoins_the_layout(star):
    star.drag("east", 500, 20, release=False, serial=7)
    assert star.widget.positions.loc["east"].tolist() == [500, 20]
    assert star.last_frame()[0]["dragged"] == 7
    star.drag("east", 500, 20, release=True, serial=8)
    assert star.widget.positions.loc["east", "x"] < 400
    assert star.widget.pinned.empty


@pytest.mark.parametrize("prepare", [lambda w: w.pause(), lambda w: w.pin(["east"])])
def test_a_node_stays_where_it_is_dropped_if_paused_or_pinned(star, prepare):
    prepare(star.widget)
    star.drag("east", 400, 0, release=False)
    star.drag("east", 500, 20, release=True)
    assert star.widget.positions.loc["east"].tolist() == [500, 20]


def test_a_reload_ends_a_drag(star):
    star.drag("east", 500, 20, release=False)
    star.send({"kind": "resend"})
    star.widget.wait()
    assert star.widget.pinned.empty


DRAG = {"kind": "drag", "serial": 1, "node": 0, "place": [1, 1], "release": True}


@pytest.mark.parametrize(
    "content",
    [
        None,
        {"kind": "dance"},
        {"kind": "ack"},
        {**DRAG, "node": 5},
        {**DRAG, "node": -1},
        {**DRAG, "place": [None, 1]},
        {**DRAG, "place": [1, float("inf")]},
    ],
)
def test_a_malformed_message_is_refused(star, content, caplog):
    before = star.widget.positions
    star.send(content)
    assert "ignored a message" in caplog.text
    assert_frame_equal(star.widget.positions, before)


def test_a_device_fault_reaches_python_and_the_page_and_a_new_layout_works(
    widget, page, monkeypatch
):
    def fault(*_, **__):
        raise GpuError("The device was lost.")

    with monkeypatch.context() as patch:
        patch.setattr(Simulation, "advance", fault)
        patch.setattr(Simulation, "coordinates", fault)
        with pytest.raises(GpuError, match="lost"):
            widget.layout().wait()
        assert page.status()["error"] == "GpuError: The device was lost."
    widget.layout()
    assert page.status()["error"] is None


def test_closing_the_graph_under_a_running_layout_is_an_error_not_a_hang(widget, page):
    widget.layout(**ENDLESS).wait(0.1)
    widget.graph.close()
    with pytest.raises(RuntimeError, match="closed"):
        widget.wait()
    assert page.status()["state"] == "failed"


def test_a_drag_tells_apart_ids_that_a_float_would_not(make):
    huge = 2**60
    page = Page(make(pd.DataFrame({"source": [huge, huge + 1], "target": [huge + 1, huge + 2]})))
    page.widget.pause()
    page.drag(huge + 1, 3, 4, release=True)
    assert page.widget.positions.loc[huge + 1].tolist() == [3, 4]
