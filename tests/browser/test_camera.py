"""The camera as a trait: read, set and linked."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.canvas import Canvas, extent_of
from tests.browser.lab import eventually
from tests.widget.samples import COMPASS


def test_the_camera_is_read_and_restored(notebook, show):
    canvas = show("w = compass(); w")
    fitted = canvas.pixels()
    assert notebook.evaluate("w.camera") is None
    canvas.part("stage").press("+")
    place = eventually(lambda: notebook.evaluate("w.camera"), "the kernel hears of it")
    closer = canvas.pixels()
    assert place.keys() == {"x", "y", "span"}

    notebook.execute("w.camera = None")
    canvas.returns_to(fitted)
    notebook.execute(f"w.camera = {place}")
    canvas.shows(lambda now: abs(now - closer).mean() < 0.01, "the view is restored")
    canvas.press("Fit to view")
    eventually(lambda: notebook.evaluate("w.camera") is None, "the view follows the layout")


def test_a_widget_starts_at_its_camera(show):
    canvas = show("w = compass(node_size=15, camera={'x': 2, 'y': 5, 'span': 52}); w")
    height, width = canvas.pixels().shape[:2]
    for x, y in COMPASS.values():
        assert canvas.has_node_at(
            (width / 2 + (x - 2) * height / 52, height * (0.5 - (y - 5) / 52))
        )


def test_linked_widgets_move_together(notebook, show):
    left = show(
        "w, other = compass(height=300), compass(height=300)\n"
        "ipywidgets.jslink((w, 'camera'), (other, 'camera'))\n"
        "ipywidgets.VBox([w, other])"
    )
    right = Canvas(notebook.page, 1).reaches("paused")
    fitted = left.extent()
    for mover, follower, total in ((left, right, 40), (right, left, 80)):
        mover.drag((150, 250), (190, 250))
        moved = pytest.approx(fitted + np.array([total, 0, total, 0]), abs=1)
        eventually(lambda at=follower, moved=moved: at.extent() == moved, "the other follows")
        assert mover.extent() == moved


def test_a_flight_ends_clear_of_the_legend(notebook, show):
    canvas = show("w = compass(node_color={'east': 'long ' * 20}, height=800); w")
    notebook.execute("w.node_filter = ['west', 'east']; w.fly_to(['west', 'east'])")
    assert canvas.at(canvas.extent()[2], 0)[0] < canvas.part("legend").bounding_box()["x"]


def test_a_card_that_opens_does_not_cut_a_flight_short(notebook, show):
    canvas, page = show("w = compass(node_filter=['west']); w"), notebook.page
    canvas.press("Search").root.get_by_role("combobox").fill("west")
    expect(canvas.root.get_by_role("option")).to_have_text(["west"])
    before = canvas.pixels()
    height, width, _ = before.shape
    # While the clock stands still, a flight gets no further than its first step.
    page.evaluate("{ const now = performance.now(); performance.now = () => now; null }")
    try:
        page.keyboard.press("Enter")
        expect(canvas.part("card")).to_be_visible()
        canvas.changes_from(before)
        for _ in range(10):
            page.evaluate("new Promise(requestAnimationFrame)")
        assert extent_of(canvas.glimpse())[2] < width / 2 - 50
    finally:
        page.evaluate("delete performance.now")
    assert canvas.has_node_at((width / 2, height / 2))
