"""Dragging, panning, zooming and fitting."""

import numpy as np
import pytest

from tests.browser.canvas import Canvas
from tests.browser.lab import eventually
from tests.widget.samples import COMPASS

EMPTY = (120, 60)


@pytest.fixture
def star(show):
    """STAR, paused at the COMPASS positions, above enough text to make the notebook scroll."""
    return show("w = compass(); w", "print('line\\n' * 80)")


def test_a_dragged_nodes_position_reaches_python(notebook, star):
    place = star.compass()
    assert star.has_node_at(place(*COMPASS["hub"]))
    star.drag(place(*COMPASS["hub"]), place(-6, -7))
    eventually(lambda: star.has_node_at(place(-6, -7)), "the node is drawn where it was dropped")
    assert not star.has_node_at(place(*COMPASS["hub"]))

    positions = notebook.evaluate("w.positions.T.to_dict('list')")
    assert positions.pop("hub") == pytest.approx([-6, -7], abs=0.15)
    assert positions == {node: list(COMPASS[node]) for node in positions}


def test_a_held_node_pulls_its_neighbours_and_is_free_when_dropped(notebook, star):
    place = star.compass()
    star.drag(place(*COMPASS["east"]), place(15, 8), drop=False)
    notebook.execute("w.resume()")
    held = pytest.approx([15, 8], abs=0.15)
    eventually(lambda: notebook.evaluate("w.positions.loc['east'].tolist()") == held, "it is held")
    assert notebook.evaluate("w.positions.loc['hub'].tolist()") != list(COMPASS["hub"])
    notebook.page.mouse.up()
    star.reaches("settled")
    assert notebook.evaluate("w.positions.loc['east'].tolist()") != held
    assert notebook.evaluate("w.pinned.empty")


def test_the_view_follows_the_layout_until_it_is_panned_and_again_after_fit(notebook, star):
    fitted = star.extent()
    shift = "w.move(w.positions + [{}, 0])"
    notebook.change(shift.format(4))
    np.testing.assert_allclose(star.reaches("paused").extent(), fitted, atol=1)

    star.drag(EMPTY, (EMPTY[0] + 50, EMPTY[1] + 10))
    np.testing.assert_allclose(star.reaches("paused").extent() - fitted, [50, 10, 50, 10], atol=1)
    notebook.execute(shift.format(2))
    eventually(lambda: star.extent()[0] > fitted[0] + 80, "the layout moves in the view")

    star.press("Fit to view")
    np.testing.assert_allclose(star.reaches("paused").extent(), fitted, atol=1)


def test_the_wheel_scrolls_the_notebook_unless_the_picture_is_clicked_first(notebook, star):
    mouse = notebook.page.mouse
    before, top = star.pixels(), star.at(0, 0)[1]
    mouse.move(*star.at(*EMPTY))
    mouse.wheel(0, 30)
    eventually(lambda: star.at(0, 0)[1] == pytest.approx(top - 30, abs=1), "the notebook scrolls")
    np.testing.assert_array_equal(star.pixels(), before)

    mouse.click(*star.at(*EMPTY))
    top = star.at(0, 0)[1]
    mouse.wheel(0, 100)
    star.changes_from(before)
    assert star.at(0, 0)[1] == top


def test_ctrl_and_the_wheel_zoom_and_so_do_the_buttons(notebook, star):
    def width():
        left, _, right, _ = star.reaches("paused").extent()
        return right - left

    fitted, before = width(), star.pixels()
    notebook.page.mouse.move(*star.at(*EMPTY))
    notebook.page.keyboard.down("Control")
    notebook.page.mouse.wheel(0, 100)
    notebook.page.keyboard.up("Control")
    star.changes_from(before)
    wheeled = width()
    star.press("Zoom out")
    assert width() < 0.8 * wheeled < 0.8**2 * fitted
    star.press("Zoom in")
    assert width() == pytest.approx(wheeled, abs=2)


def test_one_finger_drags_a_node_or_scrolls_and_two_zoom(notebook, star, open_again):
    page = open_again(has_touch=True).page
    canvas = Canvas(page).reaches("paused")
    screen = page.context.new_cdp_session(page)

    def swipe(*fingers):
        paths = [np.linspace(canvas.at(*start), canvas.at(*end), 8) for start, end in fingers]
        for step, points in enumerate(zip(*paths, strict=True)):
            touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    place = canvas.compass()
    swipe((place(*COMPASS["hub"]), place(-6, -7)))
    moved = pytest.approx([-6, -7], abs=0.15)
    eventually(lambda: notebook.evaluate("w.positions.loc['hub'].tolist()") == moved, "it moves")

    height = np.ptp(canvas.reaches("paused").extent()[1::2])
    swipe(((60, 250), (160, 250)), ((340, 250), (240, 250)))
    eventually(lambda: np.ptp(canvas.extent()[1::2]) < 0.7 * height, "the picture shrinks")

    top = canvas.at(0, 0)[1]
    swipe(((700, 450), (700, 350)))
    eventually(lambda: canvas.at(0, 0)[1] < top - 30, "the notebook scrolls")
