import numpy as np
import pandas as pd
import pytest

from gpugraph_widget import Graph, calibrate
from gpugraph_widget.calibration import crossover_of
from tests.engine.samples import clustered


def times(exact):
    return pd.DataFrame({"exact_ms": exact, "grid_ms": 1.0}, index=[500, 1000, 2000, 4000])


@pytest.mark.parametrize(
    ("exact", "expected"),
    [
        ((np.array([500, 1000, 2000, 4000]) / 1234) ** 2, 1234),
        ([1.1, 0.9, 0.5, 2], 2828),
        ([2, 3, 4, 5], 0),
        ([0.1, 0.2, 0.3, 0.4], 4000),
    ],
)
def test_the_crossover_is_where_the_times_last_cross(exact, expected):
    assert crossover_of(times(exact)) == expected


def test_calibrate_reports_both_tiers_and_a_crossover(monkeypatch, gpu):
    monkeypatch.setattr("gpugraph_widget.calibration._SIZES", [100, 200])
    table = calibrate("spring_electrical", dim=3)
    assert list(table.columns) == ["exact_ms", "grid_ms"]
    assert table.index[0] == 100
    assert (table > 0).all(axis=None)
    assert table.attrs == {"crossover": crossover_of(table), "adapter": gpu.adapter.name}


def test_auto_follows_a_given_crossover():
    graph = Graph(clustered(100))
    size = graph.components().value_counts().max()
    tiers = [graph.simulation(crossover=most).stats["repulsion"] for most in (size - 1, size)]
    assert tiers == ["grid", "exact"]
