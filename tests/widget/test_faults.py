"""A lost device, a full one, and rough use."""

import gc
import itertools
import threading

import pytest
import wgpu

from benchmarks.soak import rough_use
from gpugraph_widget import GpuError, Graph, GraphWidget
from gpugraph_widget.gpu import Gpu, native
from tests.widget.page import Page
from tests.widget.samples import CLUSTERS, ENDLESS


@pytest.fixture
def doomed(gpu):
    return Gpu(gpu.adapter)


def lose(gpu):
    with gpu.lock:
        gpu.device.destroy()


def test_after_a_loss_positions_remain_and_the_next_call_starts_afresh(doomed):
    graph = Graph(CLUSTERS, device=doomed)
    simulation, depths = graph.simulation(init="random").step(2), graph.bfs(0)
    last = simulation.positions
    lose(doomed)
    for use in (simulation.step, simulation.run):
        with pytest.raises(GpuError, match="was lost"):
            use()
    assert simulation.lost
    assert simulation.positions.equals(last)
    assert simulation.stats == last.attrs
    assert graph.bfs(0).equals(depths)
    assert graph.simulation(init="random").step(2).positions.equals(last)
    assert Graph(CLUSTERS, device=doomed).topology.gpu is graph.topology.gpu
    graph.close()
    assert doomed.memory.used == graph.topology.gpu.memory.used == 0


def test_a_widget_carries_on_from_its_picture(make, doomed):
    widget = make(device=doomed)
    page = Page(widget)
    last = widget.positions
    page.last_frame()
    lose(doomed)
    with pytest.raises(GpuError, match="was lost"):  # noqa: PT012
        widget.gravity = 3
        widget.wait()
    assert widget.positions.equals(last)
    assert widget.layout(positions=widget.positions).positions.attrs["settled"]
    assert page.status()["state"] == "settled"


@pytest.mark.parametrize("call", ["layout", "triangles", "pagerank", "communities"])
def test_any_allocation_can_fail(gpu, monkeypatch, call):
    expected = getattr(Graph(CLUSTERS), call)()
    gc.collect()
    before, create = gpu.memory.used, native.buffer
    for allowed in (3**power for power in itertools.count()):
        graph, tickets = Graph(CLUSTERS), iter(range(allowed))

        def create_or_fail(*arguments, tickets=tickets):
            if next(tickets, None) is None:
                raise wgpu.GPUOutOfMemoryError("Not enough memory left.")
            return create(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(native, "buffer", create_or_fail)
            try:
                getattr(graph, call)()
            except GpuError as error:
                message = str(error)
            else:
                break
        assert "Not enough memory" in message
        assert getattr(graph, call)().equals(expected)
        graph.close()
        assert gpu.memory.used == before
    assert allowed > 1


def test_rough_use_during_a_layout_leaves_nothing(gpu):
    gc.collect()
    used, threads = gpu.memory.used, set(threading.enumerate())
    widget = GraphWidget(CLUSTERS).layout(**ENDLESS)
    for action in itertools.islice(rough_use(widget), 80):
        action()
    widget.close()
    assert gpu.memory.used <= used
    assert set(threading.enumerate()) <= threads
