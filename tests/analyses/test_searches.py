"""BFS, shortest paths and core numbers, which share the frontier search, with each path forced."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpugraph_widget.algorithms import bfs, paths
from tests.analyses.oracle import assert_bfs, assert_cores, assert_shortest_paths, cases, large_case

DIRECTIONS = ["out", "in", "both"]
LOOKS = {
    "top-down": {"ALPHA": 0.0, "MIN_BOTTOM_UP": 1e5},
    "bottom-up": {"ALPHA": 1e30, "MIN_BOTTOM_UP": 0.0},
    "chosen": {"ALPHA": bfs.ALPHA},
}
few = settings(max_examples=20)


def band(width):
    return patch.object(paths, "BAND", {"hardware": width, "software": width})


@pytest.mark.usefixtures("each_schedule")
class TestEachSchedule:
    @pytest.mark.parametrize("look", LOOKS)
    @few
    @given(cases(), st.integers(1, 3), st.none() | st.integers(0, 3), st.sampled_from(DIRECTIONS))
    def test_bfs(self, look, case, sources, max_depth, direction):
        with patch.multiple(bfs, **LOOKS[look]):
            assert_bfs(case, case.graph(), case.nodes[-sources:] * 2, max_depth, direction)

    @pytest.mark.parametrize("width", [1e-3, 3, 1e6])
    @few
    @given(cases(), st.integers(1, 3))
    def test_shortest_paths(self, width, case, sources):
        with band(width):
            assert_shortest_paths(case, case.graph(), case.nodes[-sources:])

    @few
    @given(cases())
    def test_cores(self, case):
        assert_cores(case, case.graph())

    @pytest.mark.parametrize("directed", [False, True])
    def test_hubs_and_long_tails(self, directed):
        case = large_case(directed)
        graph, bottom_ups = case.graph(), {}
        for look, constants in LOOKS.items():
            with patch.multiple(bfs, **constants):
                bottom_ups[look] = assert_bfs(case, graph, [1, 2]).attrs["bottom_up_levels"]
        assert 0 == bottom_ups["top-down"] < bottom_ups["chosen"] < bottom_ups["bottom-up"]
        assert_shortest_paths(case, graph, [1, 2])
        assert_cores(case, graph)
