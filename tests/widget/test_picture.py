import numpy as np
import pytest

from gpugraph_widget.picture.framing import framing
from gpugraph_widget.sizes import sizes_by_degree


def disc(count, radius):
    turn = np.arange(count) * 2.4
    return np.sqrt(np.arange(count) / count)[:, None] * ring(turn, radius)


def ring(turn, radius):
    return radius * np.column_stack([np.cos(turn), np.sin(turn)])


def frame(*groups):
    """The framing of groups of (positions, degree)."""
    positions = np.concatenate([points for points, _ in groups]).astype(np.float32)
    degrees = np.concatenate([np.full(len(points), degree) for points, degree in groups])
    return framing(positions, degrees.astype(np.uint32))


@pytest.mark.parametrize("count", [100, 100_000])
def test_the_body_leaves_out_a_far_ring_even_of_more_nodes(count):
    found = frame((disc(count, 10), 8), (ring(np.arange(2 * count), 300), 0))
    np.testing.assert_allclose(found.body, [-10, -10, 10, 10], atol=1)
    np.testing.assert_allclose(found.whole, [-300, -300, 300, 300], atol=1)


def test_a_long_tail_belongs_to_the_body():
    tail = np.column_stack([np.arange(10, 60), np.zeros(50)])
    found = frame((disc(1000, 10), 8), (tail, 2))
    assert found.body == found.whole


@pytest.mark.parametrize("count", [6, 30, 100])
def test_a_small_graph_keeps_a_leaf_that_stands_off(count):
    found = frame((disc(count, 10), 4), (np.array([[40, 0]]), 1))
    assert found.body == found.whole


def test_a_thin_tail_of_a_large_graph_is_cropped():
    tail = np.column_stack([np.arange(10, 25), np.zeros(15)])
    assert frame((disc(10_000, 10), 8), (tail, 2)).body[2] < 11


def test_far_components_that_hold_many_edges_are_shown():
    found = frame((disc(100, 10), 8), (ring(np.arange(100), 300), 4))
    assert found.body == found.whole


@pytest.mark.parametrize("degree", [0, 2])
@pytest.mark.parametrize("count", [0, 1, 4])
def test_coincident_nodes_are_all_framed(count, degree):
    assert frame((np.ones((count, 2)), degree)).body == (min(count, 1),) * 4


def test_a_box_in_space_is_all_lows_and_then_all_highs():
    corners = np.array([[-1, -2, -3], [4, 5, 6]])
    assert frame((corners, 1)).whole == (-1, -2, -3, 4, 5, 6)
    assert frame((corners[:0], 1)).whole == (0,) * 6


def test_a_ring_that_is_far_only_in_depth_is_left_out():
    core = np.column_stack([disc(100, 10), np.cos(np.arange(100))])
    assert frame((core, 8), (np.array([[0, 0, 300]]), 0)).body[5] <= 1


def test_size_rises_with_degree_and_falls_with_the_number_of_nodes():
    degrees = np.array([3, 0, 110_602, 40], np.uint32)
    few, many = sizes_by_degree(degrees), sizes_by_degree(np.tile(degrees, 10_000))
    assert np.argsort(few.levels).tolist() == np.argsort(degrees).tolist()
    assert 0 < many.radii[0] < few.radii[0] < few.radii[1]


def test_equal_degrees_give_one_size():
    sizes = sizes_by_degree(np.full(9, 2, np.uint32))
    assert not sizes.levels.any()
    assert sizes.radii[0] > 0
