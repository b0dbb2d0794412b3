"""The camera as a trait: read, set and linked."""

import numpy as np
import pytest

from tests.browser.canvas import Canvas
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
