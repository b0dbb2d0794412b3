"""Graphs past one binding or past the device's memory, interrupts, and the public graphs."""

import gc
import threading
from unittest.mock import patch

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import wgpu

from benchmarks import public
from gpugraph_widget import GpuError, Graph, progress
from gpugraph_widget.algorithms import bfs
from gpugraph_widget.gpu import Gpu, choose_adapter
from gpugraph_widget.gpu.capacity import MEMORY_VARIABLE
from tests.analyses import oracle
from tests.analyses.test_searches import LOOKS
from tests.conftest import WEBGPU_DEFAULTS
from tests.engine.samples import clustered, table

ANALYSES = {
    "bfs": lambda graph: graph.bfs(0),
    "shortest_paths": lambda graph: graph.shortest_paths(0),
    "distances": lambda graph: graph.distances([0, 1]),
    "triangles": Graph.triangles,
    "components": Graph.components,
    "core_number": Graph.core_number,
    "minimum_spanning_tree": Graph.minimum_spanning_tree,
    "pagerank": Graph.pagerank,
    "katz": Graph.katz,
    "betweenness": lambda graph: graph.betweenness(k=3),
    "communities": Graph.communities,
    "layout": lambda graph: graph.layout(max_iter=5),
}


@pytest.mark.parametrize("directed", [False, True])
def test_every_analysis_in_windows(small_gpu, directed):
    case = oracle.large_case(directed, 2000)
    case.edges = pd.concat([case.edges] * 8, ignore_index=True)
    graph = case.graph(device=small_gpu)
    assert min(len(graph.topology.outgoing().windows), len(graph.topology.incoming().windows)) > 1
    for look in LOOKS.values():
        with patch.multiple(bfs, **look):
            for direction in ("out", "in", "both"):
                oracle.assert_bfs(case, graph, [1, 2], direction=direction)
    oracle.assert_shortest_paths(case, graph, [1, 2])
    oracle.assert_cores(case, graph)
    oracle.assert_triangles(case, graph)
    oracle.assert_components(case, graph)
    oracle.assert_spanning_forest(case, graph)
    assert graph.distances(range(20)).equals(case.graph().distances(range(20)))


def test_eighteen_million_edges_under_the_default_binding_limit():
    """A ring in which each node is joined to the next `reach`, so every answer has a formula."""
    n, reach = 1_500_000, 12
    source = np.arange(n, dtype=np.int32).repeat(reach)
    hop = np.tile(np.arange(1, reach + 1, dtype=np.int32), n)
    edges = pd.DataFrame({"source": source, "target": (source + hop) % n, "weight": hop})
    graph = Graph(edges, device=Gpu(choose_adapter(), WEBGPU_DEFAULTS))
    assert graph.n_edges == n * reach
    assert len(graph.topology.undirected().windows) > 1

    starts = np.arange(0, n, 1000)
    apart = np.minimum(np.arange(n) % 1000, -np.arange(n) % 1000)
    assert (graph.bfs(starts)["depth"] == -(-apart // reach)).all()
    assert (graph.shortest_paths(starts)["distance"] == apart).all()
    assert (graph.triangles()["triangles"] == 3 * reach * (reach - 1) // 2).all()
    assert (graph.core_number()["core"] == 2 * reach).all()
    assert graph.components().attrs["count"] == 1
    assert graph.minimum_spanning_tree()["weight"].sum() == n - 1

    simulation = graph.simulation(init="random")
    xy, steps = simulation.positions.to_numpy(), np.r_[-reach:0, 1 : reach + 1]
    pull = np.abs(steps) @ (xy[(n - 1 + steps) % n] - xy[-1])
    np.testing.assert_allclose(simulation.forces("attraction").iloc[-1], pull, rtol=1e-4)
    assert np.isfinite(simulation.step().coordinates()).all()


@pytest.mark.parametrize("name", ["build", *ANALYSES])
def test_what_cannot_fit_is_refused_with_both_sizes(gpu, monkeypatch, name):
    edges = clustered(20_000, weighted=True)
    graph = Graph(edges)
    gc.collect()
    before = gpu.memory.used
    monkeypatch.setenv(MEMORY_VARIABLE, str(before // 10**6))
    with pytest.raises(GpuError, match=r"needs [\d.]+ MB of device memory, and 0 MB is free"):
        Graph(edges) if name == "build" else ANALYSES[name](graph)
    monkeypatch.delenv(MEMORY_VARIABLE)
    assert graph.components().attrs["largest"] > 19_000


def test_more_than_any_device_has_is_refused(gpu):
    with pytest.raises(GpuError, match=r"needs 10,000,000 MB of device memory, and [\d,]+ MB"):
        gpu.require("This", 10**13)
    assert Graph(table((0, 1))).bfs(0).attrs["reached"] == 2


def test_too_many_nodes_for_one_binding_are_refused(small_gpu):
    with pytest.raises(GpuError, match=r"needs an array of 0.4 MB.*at most 0.26 MB"):
        Graph(table((0, 1)), nodes=pd.DataFrame({"id": range(100_000)}), device=small_gpu)


def test_memory_usage_accounts_for_what_the_device_holds(gpu):
    gc.collect()
    before = gpu.memory.used
    graph = Graph(clustered(5000, weighted=True), directed=True)
    for analysis in ANALYSES.values():
        analysis(graph)
    with graph.simulation():
        usage = graph.memory_usage()
        assert {"outgoing", "incoming", "oriented", "lengths", "layouts"} < set(usage.index)
        assert usage.sum() == pytest.approx(gpu.memory.used - before, rel=0.01)


@pytest.mark.parametrize("name", ANALYSES)
def test_an_interrupt_at_any_wait_leaks_nothing(gpu, name):
    edges = clustered(300, weighted=True)
    expected, wait = ANALYSES[name](Graph(edges)), wgpu.GPUPromise.sync_wait
    for allowed in (0, 1, 2, 3, 4, 5, 8, 13):
        gc.collect()
        before, graph, waits = gpu.memory.used, Graph(edges), iter(range(allowed))

        def interrupted(promise, waits=waits):
            if next(waits, None) is None:
                raise KeyboardInterrupt
            return wait(promise)

        try:
            with patch.object(wgpu.GPUPromise, "sync_wait", interrupted):
                ANALYSES[name](graph)
        except KeyboardInterrupt:
            # Checked while the traceback lives, as a notebook keeps the last one.
            assert gpu.memory.used - before == pytest.approx(graph.memory_usage().sum(), abs=300)
        assert ANALYSES[name](graph).equals(expected)
        graph.close()


def test_only_long_runs_show_progress(monkeypatch, capsys):
    graph = Graph(nx.to_pandas_edgelist(nx.path_graph(5000)))
    threads = threading.active_count()
    monkeypatch.setattr(progress, "DELAY", 1e9)
    graph.bfs(0)
    assert not capsys.readouterr().err
    monkeypatch.setattr(progress, "DELAY", 0)
    graph.bfs(0)
    assert "bfs:" in capsys.readouterr().err
    assert threading.active_count() == threads


@pytest.mark.parametrize(("name", "figures"), public.figures().items())
def test_public_graph(name, figures, shared_graph):
    graph = Graph(shared_graph(name)[0], directed=figures["directed"])
    summary = graph.summary()
    for key in ("nodes", "components", "largest_component", "triangles"):
        assert summary[key] == figures[key]
    assert summary["transitivity"] == pytest.approx(figures["transitivity"], abs=1e-8)
    expected = figures["bfs_from_hub"]
    found = graph.bfs(expected["source"], direction="both")
    assert found.attrs["reached"] == expected["reached"]
    assert found.attrs["max_depth"] == expected["max_depth"]
    assert found["depth"].sum() == expected["sum_of_depths"]


@pytest.mark.parametrize("n", [100_000, 130_000, 200_000])
def test_hubs_at_regular_intervals_stay_within_the_loop_limit(n):
    hubs = np.arange(0, n, 64)
    # No hub has a neighbour in the frontier, so looking up scans each of their rows to its end.
    spokes = table(*((hub, hub + k) for hub in hubs[:-1] for k in range(1, 61)))
    graph = Graph(pd.concat([spokes, table((n + 1, n + 2))]), nodes=pd.DataFrame({"id": range(n)}))
    with patch.multiple(bfs, **LOOKS["bottom-up"]):
        assert graph.bfs(n + 1).attrs["reached"] == 2
