"""The grid tier's accuracy, and layout quality on the public graphs."""

import pytest

from benchmarks import public
from benchmarks.accuracy import error_percentiles
from benchmarks.quality import tension
from benchmarks.states import STATES
from benchmarks.tension import CLASSIC
from gpugraph_widget import Graph
from tests.engine.samples import clustered, scattered

FIGURES = public.figures()


def assert_accurate(graph, simulation):
    median, high = error_percentiles(graph, simulation)
    assert median <= 0.25
    assert high <= 1.5


@pytest.mark.usefixtures("each_tuning")
@pytest.mark.parametrize("n", [700, 20_000])
@pytest.mark.parametrize("dim", [2, 3])
@pytest.mark.parametrize("method", ["forceatlas2", "spring_electrical"])
@pytest.mark.parametrize("state", STATES)
def test_hard_states(state, method, dim, n):
    graph = Graph(clustered(n))
    options = {"dim": dim, "repulsion": "grid", "pack_components": False}
    start = STATES[state](graph.n_nodes, dim)
    assert_accurate(graph, graph.simulation(method, positions=start, **options))


def test_a_pyramid_tall_enough_for_two_summary_passes():
    graph = Graph(clustered(290_000).head(800_000))
    assert graph.n_nodes > 262_144
    simulation = graph.simulation(positions=scattered(graph.n_nodes, 1e4))
    assert_accurate(graph, simulation)


def test_accuracy_holds_between_sorts():
    graph = Graph(clustered(6000))
    simulation = graph.simulation(repulsion="grid", **CLASSIC).step(128)
    for _ in range(3):
        assert_accurate(graph, simulation.step(1))


@pytest.mark.parametrize("name", FIGURES)
def test_public_graph(name, shared_graph, slow):
    slow(FIGURES[name]["nodes"] > 25_000)
    edges, _ = shared_graph(name)
    graph = Graph(edges, weight=None)
    simulation = graph.simulation(repulsion="grid", **CLASSIC).step(500)
    allowed = 1.25 if name in ("road_new_york", "dbpedia_countries") else 1.05
    peer = FIGURES[name]["cugraph_500_iterations"]["tension"]
    assert tension(simulation.positions, edges) <= allowed * peer
    simulation.run()
    assert_accurate(graph, simulation)
