"""Running, steering and starting a layout, and the inputs that break other tools."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial import KDTree

from benchmarks.graphs import lattice
from benchmarks.quality import fill, tension
from gpugraph_widget import Graph
from gpugraph_widget.layouts.parameters import PARAMETERS
from tests.engine.samples import clustered, scattered, table, with_debris

EDGES = clustered(300)
both_tiers = pytest.mark.parametrize("tier", ["exact", "grid"])


@pytest.fixture(scope="module")
def graph():
    return Graph(EDGES)


@pytest.fixture(scope="module")
def usual_tension(graph):
    return tension(graph.layout(), EDGES, 50_000)


def assert_spread(positions):
    xy = positions.to_numpy()
    assert np.isfinite(xy).all()
    assert KDTree(xy).query(xy, 2)[0][:, 1].min() > 1e-4 * xy.std()


@both_tiers
@pytest.mark.parametrize("n", [0, 1, 4])
def test_graphs_without_edges(tier, n):
    positions = Graph(table(), nodes=pd.DataFrame({"id": range(n)})).layout(repulsion=tier)
    assert (list(positions.columns), len(positions)) == (["x", "y"], n)
    assert np.isfinite(positions.to_numpy()).all()
    assert positions.attrs["settled"]


def test_one_edge_stays_finite_on_many_seeds():
    pair = Graph(table((0, 1)))
    for seed in range(8):
        xy = pair.simulation(seed=seed).step(1000).positions.to_numpy()
        # Repulsion 8/d balances attraction d and gravity 2.
        assert np.linalg.norm(xy[0] - xy[1]) == pytest.approx(2, rel=0.02)


def degenerate(kind, n):
    xy = scattered(n)
    if kind == "one at the origin":
        xy[0] = 0
    elif kind == "a rounding step apart":
        xy[1] = np.nextafter(xy[0].astype("f4"), np.float32(np.inf))
    elif kind == "on a line":
        xy[:, 1] = 0
    elif kind in ("tiny", "huge"):
        xy *= 1e-12 if kind == "tiny" else 1e6
    else:
        xy[:] = 0 if kind == "all at the origin" else (5e4, -3)
    return xy


@both_tiers
@pytest.mark.parametrize(
    "kind",
    [
        "one at the origin",
        "a rounding step apart",
        "on a line",
        "tiny",
        "huge",
        "all at the origin",
        "all equal",
    ],
)
def test_degenerate_starts(graph, usual_tension, tier, kind):
    positions = graph.layout(repulsion=tier, positions=degenerate(kind, graph.n_nodes))
    assert positions.attrs["settled"]
    assert positions.mean().abs().max() < 3 * positions.std().max()
    assert_spread(positions)
    assert tension(positions, EDGES, 50_000) < 1.15 * usual_tension


def test_twin_leaves_that_start_together_part():
    star = Graph(table((0, 1), (0, 2), (0, 3)))
    assert_spread(star.layout(positions=[(0, 0), (1, 1), (1, 1), (-2, 1)]))


@pytest.mark.parametrize("gravity", [1, 0.01, 0])
def test_debris_leaves_the_main_component_readable(usual_tension, gravity):
    edges = with_debris(EDGES, 30)
    graph = Graph(edges, nodes=pd.DataFrame({"id": range(-20, 0)}))
    positions = graph.layout(gravity=gravity)
    assert positions.attrs["settled"]
    assert fill(positions, edges) > 0.5
    assert tension(positions, edges, 50_000) < 1.1 * usual_tension


@pytest.mark.parametrize("weights", ["1000", "1e-9", "1e200", "1e-200", "some zero", "one huge"])
def test_weights_of_any_magnitude(usual_tension, weights):
    rows = np.arange(len(EDGES))
    special = {"some zero": rows % 10 > 0, "one huge": np.where(rows == 5, 1e9, 1)}
    values = special[weights] * 1.0 if weights in special else float(weights)
    positions = Graph(EDGES.assign(weight=values)).layout()
    assert positions.attrs["settled"]
    assert np.isfinite(positions.to_numpy()).all()
    assert tension(positions, EDGES, 50_000) < 1.25 * usual_tension


@pytest.mark.parametrize("mass", [1e-6, 1e9])
def test_masses_of_any_magnitude(graph, usual_tension, mass):
    masses = graph.topology.degrees() + 1.0
    masses *= mass / (masses.min() if mass < 1 else masses.max())
    positions = graph.layout(node_mass=np.clip(masses, 1e-6, 1e9), gravity=0)
    assert tension(positions, EDGES, 50_000) < 1.15 * usual_tension


def test_negative_weights_raise_in_the_layout_only():
    edges = table((0, 1), (1, 2), (2, 0), weight=[1, -10, -3])
    graph = Graph(edges)
    with pytest.raises(ValueError, match=r"(?s)'weight'.*2.*negative.*weight=None"):
        graph.layout()
    assert_spread(Graph(edges, weight=None).layout())


def test_start_positions_are_matched_by_id(graph):
    start = pd.DataFrame(scattered(graph.n_nodes), graph.nodes.index, ["x", "y"])
    shuffled = start.sample(frac=1, random_state=0)
    kept = shuffled.copy()
    strided = np.repeat(start.to_numpy(), 2, axis=1)[:, ::2]
    as_tuples = {node: (x, y) for node, x, y in shuffled.itertuples()}
    for given in (shuffled, strided, as_tuples):
        simulation = graph.simulation(positions=given)
        assert simulation.positions.equals(start)
        simulation.step(2)
    assert shuffled.equals(kept)
    assert (strided == start.to_numpy()).all()


def test_the_rest_start_near_their_neighbours():
    mesh = Graph(lattice(20))
    settled = mesh.layout()
    given = settled.sample(frac=0.7, random_state=0)
    start = mesh.simulation(positions=given).positions
    assert start.loc[given.index].equals(given)
    assert np.linalg.norm(start - settled, axis=1).max() < 0.5 * settled.std().max()

    start = mesh.simulation(positions={7: (1e4, 1e4)}).positions
    assert_spread(start - 1e4)
    assert np.abs(start - 1e4).max().max() < 100


@both_tiers
def test_pins_hold_and_release(graph, tier):
    simulation = graph.simulation(repulsion=tier, positions={5: (40, 2)}, pinned=[5])
    simulation.step(5).pin([9, 2])
    held = simulation.positions.loc[[2, 5, 9]]
    assert simulation.run().loc[[2, 5, 9]].equals(held)
    assert held.loc[5].tolist() == [40, 2]

    simulation.move({9: (500, 500)})
    simulation.unpin(2)
    assert simulation.pinned.tolist() == [5, 9]
    after = simulation.run()
    assert after.loc[9].tolist() == [500, 500]
    assert not after.loc[2].equals(held.loc[2])
    simulation.unpin()
    assert simulation.run().loc[9, "x"] < 400


def test_moving_many_nodes(graph):
    simulation = graph.simulation()
    expected = simulation.positions
    expected.iloc[::3] = scattered(len(expected.iloc[::3]))
    simulation.move(expected.iloc[::3])
    assert simulation.positions.equals(expected)


def test_settling_stepping_and_waking(graph):
    simulation = graph.simulation()
    first = simulation.run()
    count = first.attrs["iterations"]
    assert simulation.settled
    assert first.attrs["movement"] < 1e-3
    assert simulation.run().equals(first)
    assert simulation.step(7).stats["iterations"] == count + 7

    simulation.set(scaling_ratio=50)
    assert not simulation.settled
    # Distances grow with the root of the scaling ratio.
    grown = np.sqrt(simulation.run().var().sum() / first.var().sum())
    assert grown == pytest.approx(5, rel=0.1)


def test_max_iter_caps_each_run(graph):
    simulation = graph.simulation(max_iter=12)
    assert simulation.run().attrs["iterations"] == 12
    assert simulation.finished
    assert not simulation.settled
    simulation.reheat()
    assert simulation.run().attrs["iterations"] == 24


@both_tiers
def test_slicing_and_looking_do_not_change_a_run(graph, tier):
    whole, sliced = (graph.simulation(repulsion=tier) for _ in range(2))
    whole.run()
    while not sliced.finished:
        sliced.advance(0)
        if sliced.stats["iterations"] % 5 == 0:
            sliced.forces("repulsion")
    assert sliced.positions.equals(whole.positions)
    assert sliced.step(9).positions.equals(whole.step(4).step(5).positions)


def test_a_seed_gives_the_same_bits_in_a_new_process(graph):
    script = (
        "from gpugraph_widget import Graph; from tests.engine.samples import clustered\n"
        "print(Graph(clustered(300)).layout(repulsion='grid', seed=3).to_numpy().tobytes().hex())"
    )
    path = os.pathsep.join(sys.path)
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": path}, text=True
    )
    here, other = (graph.layout(repulsion="grid", seed=seed) for seed in (3, 4))
    assert printed.strip() == here.to_numpy().tobytes().hex()
    assert not here.equals(other)


def test_auto_picks_the_tier_by_size(graph):
    assert graph.simulation().stats["repulsion"] == "exact"
    assert Graph(lattice(130)).simulation().stats["repulsion"] == "grid"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"gravty": 2}, TypeError, "Did you mean 'gravity'"),
        ({"max_iters": 2}, TypeError, "Did you mean 'max_iter'"),
        ({"method": "forceatlas"}, ValueError, "Did you mean 'forceatlas2'"),
        ({"repulsion": "tree"}, ValueError, "'auto' or 'exact' or 'grid'"),
        ({"dim": 4}, ValueError, "dim must be"),
        ({"init": "spectral"}, ValueError, "init must be"),
        ({"gravity": -1}, ValueError, "between"),
        ({"gravity": float("nan")}, ValueError, "between"),
        ({"gravity": "1"}, TypeError, "a number"),
        ({"linlog": "no"}, TypeError, "True or False"),
        ({"max_iter": 1.5}, TypeError, "whole number"),
        ({"seed": -1}, ValueError, "negative"),
        ({"pinned": [-7]}, KeyError, "-7"),
        ({"positions": {0: (1e20, 0)}}, ValueError, "Scale"),
        ({"node_mass": {4: 0}}, ValueError, "0 for node 4"),
    ],
)
def test_bad_arguments(graph, arguments, error, message):
    with pytest.raises(error, match=message):
        graph.layout(**arguments)


def test_bad_steering_changes_nothing(graph):
    simulation, twin = graph.simulation(), graph.simulation()
    for call in (
        lambda: simulation.set(gravity=5, scaling_ratio=0),
        lambda: simulation.pin([1, -7]),
        lambda: simulation.move({1: (0, 0), 2: (np.inf, 0)}),
        lambda: simulation.step(-1),
        lambda: simulation.forces("spring"),
    ):
        with pytest.raises((ValueError, KeyError)):
            call()
    assert simulation.parameters == twin.parameters
    assert simulation.run().equals(twin.run())


@pytest.mark.parametrize("parameter", PARAMETERS.values(), ids=PARAMETERS)
def test_help_and_the_manual_follow_the_declaration(parameter):
    assert parameter.help in Graph.layout.__doc__
    manual = (Path(__file__).parents[2] / "docs/layout.md").read_text(encoding="utf-8")
    default = str(parameter.default).removesuffix(".0")
    (row,) = (line for line in manual.splitlines() if line.startswith(f"| `{parameter.name}` |"))
    assert f"| {default} |" in row
    assert parameter.help.rstrip(".") in row


def test_a_far_outlier_does_not_make_the_rest_look_settled(graph, usual_tension):
    start = scattered(graph.n_nodes)
    start[0] = 1e8
    assert tension(graph.layout(positions=start), EDGES, 50_000) < 1.15 * usual_tension


def test_a_mesh_from_a_random_start_does_not_stop_early():
    edges = lattice(60)
    simulation = Graph(edges).simulation(init="random")
    at_rest = tension(simulation.run(), edges, 50_000)
    assert at_rest < 1.03 * tension(simulation.step(500).positions, edges, 50_000)
