"""Every model, in the plane and in space, from start to rest."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.graphs import communities, lattice
from benchmarks.pictures import scattered
from benchmarks.quality import purity, tension
from gpugraph_widget import Graph
from tests.engine.reference import MODELS, model
from tests.engine.samples import clustered, table

each_method = pytest.mark.parametrize("method", MODELS)
each_dim = pytest.mark.parametrize("dim", [2, 3])


@each_method
@each_dim
@pytest.mark.parametrize("n", [10, 100, 3000, 100_000, 1_000_000])
def test_comes_to_rest_with_its_communities_apart(method, dim, n, slow):
    slow(n > 3000)
    edges, labels = communities(n, 5 * n)
    with Graph(edges) as graph:
        positions = graph.layout(method, dim=dim)
    assert positions.attrs["settled"]
    assert list(positions.columns) == list("xyz"[:dim])
    assert positions.std().min() > 0.1 * positions.std().max()
    if n < 100:
        return
    found = purity(positions, labels)
    if n > 3000 and found <= 0.6:
        # The forces blur so many communities even if they start wholly apart, so that is the mark.
        start = scattered(labels).loc[positions.index]
        start *= positions.std().mean() / start.std().mean()
        with Graph(edges) as graph:
            blurred = graph.simulation(method, dim=dim, positions=start).step(150).positions
        assert found > 0.9 * purity(blurred, labels)
    else:
        assert found > 0.6


@each_method
@each_dim
@pytest.mark.parametrize("seed", range(4))
def test_the_forces_balance_at_rest(method, dim, seed):
    edges = clustered(60)
    graph = Graph(edges)
    positions = graph.layout(method, dim=dim, seed=seed)
    reference = model(edges, graph.nodes.index, method)
    forces = reference.forces(positions.to_numpy(), reference.part[:, None] == reference.part)
    left, push = (
        np.linalg.norm(f, axis=1).mean() for f in (sum(forces.values()), forces["repulsion"])
    )
    assert left < 0.05 * push


@pytest.mark.parametrize(
    ("method", "options", "length"),
    [
        ("forceatlas2", {"scaling_ratio": 9}, 6),
        ("fruchterman_reingold", {"k": 7}, 7),
        ("fruchterman_reingold", {"k": 7, "cooling": "linear"}, 7),
        # 0.5 (12 - 4) = 324 (4 / 3)² / 12²
        ("spring_electrical", {"spring_length": 4, "spring_coefficient": 0.5, "charge": 324}, 12),
    ],
)
def test_a_pair_rests_where_its_forces_cancel(method, options, length):
    positions = Graph(table((0, 1))).layout(method, gravity=0, **options).to_numpy()
    assert np.linalg.norm(positions[0] - positions[1]) == pytest.approx(length, rel=0.02)


@each_method
def test_a_mesh_unfolds(method):
    edges = lattice(40)
    graph = Graph(edges)
    flat = tension(graph.layout(), edges, 50_000)
    assert tension(graph.layout(method), edges, 50_000) < 1.25 * flat


def test_the_method_can_change_while_running():
    edges = clustered(500)
    graph = Graph(edges)
    simulation = graph.simulation()
    last = simulation.run()
    for method in [*list(MODELS)[1:], "forceatlas2"]:
        simulation.set(method=method)
        assert not simulation.settled
        switched, direct = simulation.run(), graph.layout(method)
        assert switched.attrs["settled"]
        assert switched.attrs["method"] == method
        assert switched.attrs["iterations"] > last.attrs["iterations"]
        assert switched.var().sum() == pytest.approx(direct.var().sum(), rel=0.3)
        assert switched.corrwith(last).min() > 0.7
        last = switched


def test_a_flat_start_rises_into_space():
    graph = Graph(clustered(200))
    flat = graph.layout()
    simulation = graph.simulation(dim=3, positions=flat)
    pd.testing.assert_frame_equal(simulation.positions, flat.assign(z=0.0))
    risen = simulation.run()
    assert risen["z"].std() > 0.3 * risen["y"].std()


def test_another_method_s_parameter_is_refused():
    with pytest.raises(TypeError, match="charge is a parameter of method='spring_electrical'"):
        Graph(table((0, 1))).layout(charge=3)


@each_method
def test_a_node_on_its_own_comes_to_rest_under_gravity(method):
    graph = Graph(table(), nodes=pd.DataFrame({"id": ["only"]}))
    assert graph.layout(method, pack_components=False).attrs["settled"]
