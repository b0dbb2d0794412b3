"""Both repulsion tiers, attraction and gravity against float64 references."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.accuracy import error_percentiles, repulsion_on
from gpugraph_widget import Graph
from tests.engine.reference import MODELS, model, relative_errors
from tests.engine.samples import clustered, edge_tables, scattered, table, with_debris

KINDS = ["repulsion", "attraction", "gravity"]
EDGES = with_debris(clustered(150, weighted=True), pairs=3)
EDGES = pd.concat(
    [EDGES, clustered(20, weighted=True) + np.array([500, 500, 0])], ignore_index=True
)
N = len(pd.unique(EDGES[["source", "target"]].to_numpy().ravel()))
SHARED = [
    {"gravity": 9.0},
    {"strong_gravity": True},
    {"pack_components": False},
    {"edge_weight_influence": 0.0},
    {"edge_weight_influence": 2.0},
    {"node_mass": np.random.default_rng(0).uniform(0.5, 20, N)},
    {"pinned": [3, 10, 11]},
]
OWN = {
    "forceatlas2": [
        {"scaling_ratio": 17.0},
        {"linlog": True},
        {"dissuade_hubs": True},
        {"jitter_tolerance": 0.2},
        {"edge_weight_influence": 0.5},
        {"linlog": True, "dissuade_hubs": True, "strong_gravity": True},
    ],
    "fruchterman_reingold": [{"k": 31.0}, {"temperature": 0.01}, {"cooling": "linear"}],
    "spring_electrical": [
        {"spring_length": 40.0},
        {"spring_coefficient": 0.2},
        {"charge": 300.0},
        {"drag": 3.0},
        {"time_step": 0.2},
    ],
}
CHANGES = [{"method": method, **change} for method in OWN for change in OWN[method] + SHARED]
OPTIONS = [{"method": method} for method in OWN] + CHANGES
each_dim = pytest.mark.parametrize("dim", [2, 3])


def named(options):
    return "+".join([options["method"], *list(options)[1:]])


@pytest.fixture(scope="module")
def graphs():
    return {weight: Graph(EDGES, weight=weight) for weight in ("weight", None)}


def assert_forces_match(edges, graph, places, **options):
    simulation = graph.simulation(
        repulsion="exact", positions=places, dim=places.shape[1], **options
    )
    expected = model(edges, graph.nodes.index, **options).forces(places)
    for kind in KINDS:
        assert relative_errors(simulation.forces(kind), expected[kind]).max() < 1e-4, kind


@each_dim
@pytest.mark.parametrize("options", OPTIONS, ids=named)
def test_exact_forces(graphs, options, dim):
    for weight, graph in graphs.items():
        edges = EDGES if weight else EDGES.drop(columns="weight")
        assert_forces_match(edges, graph, scattered(N, dim=dim), **options)


@pytest.mark.parametrize("scale", [0.03, 1e6])
def test_linlog_keeps_its_digits_at_any_scale(scale):
    simulation = Graph(EDGES).simulation(positions=(xy := scattered(N, scale)), linlog=True)
    expected = model(EDGES, simulation.positions.index, linlog=True).forces(xy)["attraction"]
    assert relative_errors(simulation.forces("attraction"), expected).max() < 1e-4


@settings(max_examples=30)
@given(edge_tables().filter(len), st.sampled_from(list(MODELS)), st.sampled_from([2, 3]))
def test_forces_of_any_small_graph_ignore_direction(edges, method, dim):
    graph = Graph(edges, directed=len(edges) % 2 == 0)
    assert_forces_match(edges, graph, scattered(graph.n_nodes, dim=dim), method=method)


@each_dim
@pytest.mark.parametrize("options", OPTIONS, ids=named)
def test_whole_iterations(graphs, options, dim):
    graph, start = graphs["weight"], scattered(N, dim=dim)
    simulation = graph.simulation(repulsion="exact", positions=start, dim=dim, **options)
    found, reference = simulation.step(3).coordinates(), model(EDGES, graph.nodes.index, **options)
    expected, main = reference.iterate(start, 3), reference.main
    moved = np.abs(expected - start)[main].mean()
    assert moved > 1e-3 * expected.std()
    assert np.abs(found - expected)[main].max() < min(1e-4 * expected.std(), 1e-2 * moved)
    # Packing scales and shifts each other component, and leaves its shape.
    for part in set(reference.part[~main & (reference.degrees > 0)]):
        shapes = [shape(places[reference.part == part]) for places in (found, expected)]
        np.testing.assert_allclose(*shapes, atol=2e-3)


def shape(places):
    offsets = places - places.mean(axis=0)
    return offsets / np.linalg.norm(offsets)


@pytest.mark.parametrize("options", CHANGES, ids=named)
def test_each_option_changes_the_result(graphs, options):
    plain, changed = (
        graphs["weight"].layout(repulsion="grid", max_iter=25, init="random", **chosen)
        for chosen in ({"method": options["method"]}, options)
    )
    assert np.abs(plain - changed).max().max() > 1e-3 * plain.std().max()


@pytest.mark.usefixtures("each_tuning")
@each_dim
@pytest.mark.parametrize("tier", ["exact", "grid"])
@pytest.mark.parametrize("n", [2, 8, 9, 32, 33, 129, 513, 1025, 2049, 8193])
def test_the_last_nodes_past_each_block_size(tier, n, dim):
    graph, xy = Graph(table(*((k, k + 1) for k in range(n - 1)))), scattered(n, dim=dim)
    found = graph.simulation(repulsion=tier, positions=xy, dim=dim).forces("repulsion").to_numpy()
    masses, last = np.r_[2.0, np.full(n - 2, 3.0), 2.0], np.arange(n)[-40:]
    errors = relative_errors(found[last], repulsion_on(last, xy, masses))
    assert errors.max() < (1e-4 if tier == "exact" else 0.015)


@pytest.mark.parametrize("n", [48_000, 48_001])
def test_exact_repulsion_is_whole_at_the_longest_share(n):
    """A software adapter would silently cut a longer loop short."""
    graph, xy = Graph(table(*((k, k + 1) for k in range(n - 1)))), scattered(n)
    simulation = graph.simulation(repulsion="exact", positions=xy)
    assert error_percentiles(graph, simulation)[1] < 0.01


@pytest.mark.usefixtures("each_tuning")
@pytest.mark.parametrize("leaves", [65, 129, 4096, 4097, 110_602])
def test_a_hub_feels_every_leaf(leaves):
    weights = np.random.default_rng(0).uniform(0.5, 2, leaves)
    graph = Graph(pd.DataFrame({"source": range(leaves), "target": leaves, "weight": weights}))
    xy = scattered(leaves + 1)
    found = graph.simulation(positions=xy).forces("attraction")
    pulls = weights[:, None] * (xy[-1] - xy[:-1])
    assert relative_errors(found, np.vstack([pulls, -pulls.sum(axis=0)])).max() < 1e-4


def test_windows_and_folded_dispatches_give_the_same_layout(small_gpu):
    edges = pd.concat([clustered(3000, seed, weighted=True) for seed in range(4)])
    edges = pd.concat([edges, table(*((2990, k) for k in range(5000)), weight=2.0)])
    whole, windowed = Graph(edges), Graph(edges, device=small_gpu)
    assert len(windowed.topology.undirected().windows) > 2
    found, expected = (
        g.layout(repulsion="grid", init="random", max_iter=5) for g in (windowed, whole)
    )
    np.testing.assert_allclose(found, expected, atol=1e-4 * expected.std().max())
