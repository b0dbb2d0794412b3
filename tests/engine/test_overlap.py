"""`prevent_overlap`, checked on all pairs."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from benchmarks.quality import tension
from gpugraph_widget import Graph
from gpugraph_widget.layouts.overlap import separate
from gpugraph_widget.sizes import sizes_by_degree
from tests.engine.samples import clustered, scattered, with_debris

EDGES = with_debris(clustered(1500))


def overlaps(places, radii):
    first, second = np.triu_indices(len(radii), 1)
    return np.count_nonzero(pdist(places) < 0.999 * (radii[first] + radii[second]))


@pytest.fixture(scope="module")
def graph():
    return Graph(EDGES)


@settings(max_examples=20)
@given(
    n=st.integers(1, 150),
    dim=st.sampled_from([2, 3]),
    spread=st.sampled_from([0, 0.1, 5]),
    contrast=st.sampled_from([1, 3, 500]),
)
def test_any_discs_are_parted(gpu, n, dim, spread, contrast):
    places = scattered(n, spread, dim=dim).astype("f4")
    radii, fixed = np.geomspace(1, 1 / contrast, n), np.arange(n) == n // 2
    shifts, factor = separate(gpu, places, radii, fixed)
    assert factor == 1
    assert not shifts[fixed].any()
    assert overlaps(places + shifts, radii) == 0


@pytest.mark.parametrize("dim", [2, 3])
def test_a_layout_loses_its_overlaps_and_keeps_its_shape(graph, dim):
    fractions = sizes_by_degree(graph.topology.degrees()).fractions()
    plain, parted = (graph.layout(dim=dim, prevent_overlap=on) for on in (False, True))
    radii = fractions * parted.attrs["picture_side"]
    assert overlaps(plain, radii) > 0
    assert overlaps(parted, radii) == 0
    assert tension(parted, EDGES, 50_000) < 1.1 * tension(plain, EDGES, 50_000)
    assert parted.equals(graph.layout(dim=dim, prevent_overlap=True))


def test_sizes_pins_and_the_switch(graph):
    simulation = graph.simulation()
    plain = simulation.run()
    simulation.set(prevent_overlap=True)
    simulation.resize(0.01)
    before = simulation.positions
    assert overlaps(before, np.full(len(plain), 0.01 * before.attrs["picture_side"])) == 0

    hub = graph.degree()["degree"].idxmax()
    simulation.pin(hub)
    simulation.resize(0.015)
    after = simulation.step(5).positions
    assert overlaps(after, np.full(len(plain), 0.015 * after.attrs["picture_side"])) == 0
    assert after.loc[hub].equals(before.loc[hub])

    simulation.set(prevent_overlap=False)
    assert simulation.stats["picture_side"] is None
    assert overlaps(simulation.positions, np.full(len(plain), 0.01 * np.ptp(plain["y"]))) > 0


def test_radii_must_be_fractions(graph):
    with pytest.raises(ValueError, match="from 0 to 1"):
        graph.simulation(max_iter=0).resize(5)
