"""Components side by side."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.graphs import lattice
from benchmarks.quality import fill, tension
from gpugraph_widget import Graph
from gpugraph_widget.layouts.shelves import shelve
from tests.engine.reference import MODELS
from tests.engine.samples import clustered, edge_tables, table, with_debris

EDGES = with_debris(pd.concat([clustered(400), lattice(5) + 1000, lattice(3) + 2000]))
PAIR = list(EDGES.iloc[-1])


@pytest.fixture(scope="module")
def graph():
    return Graph(EDGES, nodes=pd.DataFrame({"id": range(5000, 5012)}))


def boxes(graph, positions):
    groups = positions.groupby(graph.components()["component"])
    return groups.min().to_numpy(), groups.max().to_numpy()


def assert_apart(low, high, slack=0):
    meets = (low[:, None] + slack <= high[None]).all(axis=2)
    assert not np.triu(meets & meets.T, 1).any()


@given(st.lists(st.sampled_from([1, 0.7, 0.5, 0.21, 0.1, 0.03]), min_size=1, max_size=60))
def test_shelved_squares_stay_in_the_strip_and_apart(sides):
    sides = np.array(sides, float)[:, None]
    centres = shelve(sides[:, 0], 1.4)
    low, high = centres - sides / 2, centres + sides / 2
    assert low.min() > -1e-6
    assert high[:, 1].max() < 1.4 + 1e-6
    assert_apart(low, high, slack=1e-6)


@settings(max_examples=25)
@given(edge_tables().filter(len), st.sampled_from(list(MODELS)), st.sampled_from([2, 3]))
def test_no_components_overlap_at_any_moment(edges, method, dim):
    graph = Graph(edges)
    simulation = graph.simulation(method, dim=dim)
    for steps in (0, 1, 30):
        positions = simulation.step(steps).positions
        assert np.isfinite(positions).all(axis=None)
        assert_apart(*boxes(graph, positions))


def test_components_keep_their_places_while_parameters_change(graph):
    def places():
        low, high = boxes(graph, positions := simulation.run())
        assert_apart(low, high)
        assert fill(positions, EDGES) > 0.6
        centres = (low + high)[1:] / 2
        return (centres - centres.mean(axis=0)) / centres.std(axis=0)

    simulation = graph.simulation(max_iter=150)
    first = places()
    for change in [
        {"gravity": 0},
        {"scaling_ratio": 80},
        {"strong_gravity": True, "gravity": 5},
        {"method": "spring_electrical", "gravity": 1},
    ]:
        simulation.set(**change)
        np.testing.assert_allclose(places(), first, atol=1e-3)


def test_gravity_draws_the_picture_together(graph):
    weak, strong = (graph.layout(gravity=gravity) for gravity in (0.1, 20))
    assert (strong.std() < 0.8 * weak.std()).all()
    assert fill(strong, EDGES) > fill(weak, EDGES)


@pytest.mark.usefixtures("each_tuning")
@pytest.mark.parametrize("tier", ["exact", "grid"])
def test_each_of_two_large_components_is_laid_out_well(tier):
    mesh = lattice(15)
    both = Graph(pd.concat([lattice(16) + 1000, mesh])).layout(repulsion=tier, crossover=100)
    alone = Graph(mesh).layout()
    assert tension(both.loc[alone.index], mesh, 50_000) < 1.05 * tension(alone, mesh, 50_000)


def test_lone_nodes_form_a_block():
    positions = Graph(table(), nodes=pd.DataFrame(index=range(400))).layout()
    assert not positions.duplicated().any()
    assert 1 < np.ptp(positions["x"]) / np.ptp(positions["y"]) < 2.5


def test_a_pinned_component_stays_and_a_dropped_one_returns(graph):
    simulation = graph.simulation()
    home = simulation.run().loc[PAIR]
    simulation.pin(PAIR[0])
    assert simulation.step(3).positions.loc[PAIR[0]].equals(home.loc[PAIR[0]])

    simulation.move({PAIR[0]: (-900.0, 700.0)})
    away = simulation.run().loc[PAIR]
    assert list(away.iloc[0]) == [-900, 700]
    assert np.linalg.norm(away.iloc[1] - away.iloc[0]) < 100

    simulation.unpin()
    back = simulation.run().loc[PAIR]
    assert np.linalg.norm(back.mean() - home.mean()) < 0.05 * np.linalg.norm(home.mean())


def test_packing_can_be_switched_while_running(graph):
    simulation = graph.simulation()
    assert fill(simulation.run(), EDGES) > 0.6
    simulation.set(pack_components=False, gravity=0.1)
    assert fill(simulation.run(), EDGES) < 0.3
    simulation.set(pack_components=True)
    assert fill(simulation.run(), EDGES) > 0.6


def test_a_saved_layout_goes_on_as_it_was(graph):
    saved = graph.layout()
    simulation = graph.simulation(positions=saved)
    pd.testing.assert_frame_equal(simulation.positions, saved)
    resumed = simulation.run()
    assert np.linalg.norm(resumed - saved, axis=1).mean() < 0.1 * saved["x"].std()
