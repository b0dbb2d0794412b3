"""A 3D layout in the canvas: its first view, depth cues, turning and dragging."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from playwright.sync_api import expect
from scipy import ndimage

from gpugraph_widget.picture.projection import projected

SPACE = {
    "west": (-10, 0, 0),
    "north": (0, 10, 0),
    "east": (10, 0, 0),
    "south": (0, -3, 10),
    "hub": (0, 3, -10),
}
COLORS = {
    "west": "red",
    "north": "lime",
    "east": "blue",
    "south": "magenta",
    "hub": "yellow",
}
EMPTY = (80, 20)


@pytest.fixture
def space(show):
    return show(
        f"w = GraphWidget(STAR, node_color={COLORS}, node_size=12)\n"
        f"w.layout(dim=3, positions={SPACE}, pinned=w.nodes.index); w.pause(); w.unpin(); w"
    )


def masks(canvas):
    """The pixels of each node, which pales with distance but keeps its colour's full channels."""
    pixels = canvas.pixels()
    full = np.where(pixels[..., 3:] == 255, pixels[..., :3] == 255, False)
    return [(full == to_rgb(color)).all(axis=2) for color in COLORS.values()]


def centres(canvas):
    return np.array([ndimage.center_of_mass(mask)[::-1] for mask in masks(canvas)]) + 0.5


def seen(positions):
    """As a saved picture has them."""
    return projected(np.array(positions, np.float32), np.ones(5, np.uint32), None, crop=False)


def test_the_first_view_is_that_of_a_saved_picture_and_far_nodes_recede(space):
    plane, found = seen(list(SPACE.values())), centres(space)
    expected = np.column_stack([plane.x, -plane.y])
    zoom = np.ptp(found[:, 0]) / np.ptp(expected[:, 0])
    np.testing.assert_allclose(found - found[0], zoom * (expected - expected[0]), atol=1)

    back_to_front = np.argsort(plane.nearness)
    areas = np.array([mask.sum() for mask in masks(space)])[back_to_front]
    pallor = np.array([min(space.color_at(centre)) for centre in found])[back_to_front]
    assert (np.diff(areas) > 0).all()
    assert (np.diff(pallor) < 0).all()


def test_a_drag_turns_or_pans_and_fit_turns_back(space):
    first, before = space.pixels(), centres(space)
    space.drag(EMPTY, (EMPTY[0] + 60, EMPTY[1]))
    turned = centres(space)
    *_, near, far = (turned - before)[:, 0]
    assert near > 20 > -20 > far
    space.hover(turned[-1])
    expect(space.root.get_by_role("tooltip")).to_contain_text("hub")

    space.press("Turn in 3D").drag(EMPTY, (EMPTY[0] + 30, EMPTY[1]))
    np.testing.assert_allclose(centres(space) - turned, [(30, 0)] * 5, atol=0.5)
    space.press("Fit to view").returns_to(first)


def test_a_dragged_node_follows_the_pointer_at_its_own_depth(notebook, space):
    before = centres(space)
    space.drag(before[2], before[2] + (-50, 40))
    shifts = [(0, 0), (0, 0), (-50, 40), (0, 0), (0, 0)]
    np.testing.assert_allclose(centres(space) - before, shifts, atol=1)
    moved = notebook.evaluate(f"w.positions.loc[{list(SPACE)}].to_numpy().tolist()")
    was, now = seen(list(SPACE.values())), seen(moved)
    assert now.x[2] < was.x[2] - 1
    np.testing.assert_allclose(now.nearness, was.nearness, atol=1e-3)
