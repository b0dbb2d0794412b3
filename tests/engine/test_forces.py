"""Both repulsion tiers, attraction and gravity against float64 references."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from gpugraph_widget import Graph
from tests.engine.reference import Model, relative_errors, repulsion_on
from tests.engine.samples import clustered, edge_tables, scattered, table, with_debris

KINDS = ["repulsion", "attraction", "gravity"]
EDGES = with_debris(clustered(300, weighted=True))
N = len(pd.unique(EDGES[["source", "target"]].to_numpy().ravel()))
OPTIONS = [
    {},
    {"scaling_ratio": 17.0},
    {"gravity": 9.0},
    {"strong_gravity": True},
    {"tether": False},
    {"linlog": True},
    {"dissuade_hubs": True},
    {"edge_weight_influence": 0.0},
    {"edge_weight_influence": 0.5},
    {"edge_weight_influence": 2.0},
    {"jitter_tolerance": 0.2},
    {"node_mass": np.random.default_rng(0).uniform(0.5, 20, N)},
    {"pinned": [3, 10, 11]},
    {"linlog": True, "dissuade_hubs": True, "strong_gravity": True},
]
each_option = pytest.mark.parametrize("options", OPTIONS, ids=lambda o: "+".join(o) or "default")


def assert_forces_match(edges, graph, xy, **options):
    simulation = graph.simulation(repulsion="exact", positions=xy, **options)
    expected = Model(edges, graph.nodes.index, **options).forces(xy)
    for kind in KINDS:
        assert relative_errors(simulation.forces(kind), expected[kind]).max() < 1e-4, kind


@each_option
@pytest.mark.parametrize("weight", ["weight", None])
def test_exact_forces(options, weight):
    edges = EDGES if weight else EDGES.drop(columns="weight")
    assert_forces_match(edges, Graph(EDGES, weight=weight), scattered(N), **options)


@pytest.mark.parametrize("scale", [0.03, 1e6])
def test_linlog_keeps_its_digits_at_any_scale(scale):
    simulation = Graph(EDGES).simulation(positions=(xy := scattered(N, scale)), linlog=True)
    expected = Model(EDGES, simulation.positions.index, linlog=True).forces(xy)["attraction"]
    assert relative_errors(simulation.forces("attraction"), expected).max() < 1e-4


@settings(max_examples=30)
@given(edge_tables().filter(len))
def test_forces_of_any_small_graph_ignore_direction(edges):
    graph = Graph(edges, directed=len(edges) % 2 == 0)
    assert_forces_match(edges, graph, scattered(graph.n_nodes))


@each_option
def test_whole_iterations(options):
    graph, xy = Graph(EDGES), scattered(N)
    xy[-6:] *= 4  # Far enough out for the tether to act.
    found = graph.simulation(repulsion="exact", positions=xy, **options).step(3).positions
    expected = Model(EDGES, graph.nodes.index, **options).iterate(xy, 3)
    assert np.abs(found.to_numpy() - expected).max() < 1e-4 * expected.std()
    assert np.abs(expected - xy).mean() > 1e-2 * expected.std()


@pytest.mark.parametrize("tier", ["exact", "grid"])
@pytest.mark.parametrize("options", OPTIONS[1:], ids="+".join)
def test_each_option_changes_the_result(tier, options):
    graph = Graph(EDGES)
    plain, changed = (graph.layout(repulsion=tier, max_iter=40, **o) for o in ({}, options))
    assert np.abs(plain - changed).max().max() > 1e-3 * plain.std().max()


@pytest.mark.parametrize("tier", ["exact", "grid"])
@pytest.mark.parametrize("n", [2, 8, 9, 32, 33, 129, 513, 1025, 2049, 8193])
def test_the_last_nodes_past_each_block_size(tier, n):
    graph, xy = Graph(table(*((k, k + 1) for k in range(n - 1)))), scattered(n)
    found = graph.simulation(repulsion=tier, positions=xy).forces("repulsion").to_numpy()
    masses, last = np.r_[2.0, np.full(n - 2, 3.0), 2.0], np.arange(n)[-40:]
    errors = relative_errors(found[last], repulsion_on(last, xy, masses))
    assert errors.max() < (1e-4 if tier == "exact" else 0.015)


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
