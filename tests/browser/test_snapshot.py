"""The still picture that a saved notebook keeps, in JupyterLab."""

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.lab import Notebook, eventually

SAVED = """() => jupyterapp.shell.currentWidget.content.model.toJSON().cells
    .flatMap((cell) => cell.outputs).map((output) => output.data?.["image/jpeg"]).filter(Boolean)"""
WITH_NO_KERNEL = """() => {
    const [view, picture] = document.querySelectorAll(".gpugraph-widget, .jp-RenderedImage img");
    view.dataset.state = "waiting";
    return [view.checkVisibility(), picture.checkVisibility()];
}"""


def keeps(notebook: Notebook, color: tuple[int, int, int]) -> bool:
    pictures = notebook.page.evaluate(SAVED)
    assert len(pictures) <= 1
    images = (np.asarray(Image.open(io.BytesIO(base64.b64decode(p))), int) for p in pictures)
    return any((abs(pixels - color).max(axis=2) < 30).sum() > 500 for pixels in images)


def test_the_picture_follows_the_widget_and_shows_only_in_its_place(notebook: Notebook) -> None:
    notebook.run("w = GraphWidget(CLUSTERS, node_color='red', node_size=6); w")
    eventually(lambda: keeps(notebook, (255, 0, 0)), "the notebook holds a picture")
    notebook.execute("w.node_color = 'lime'")
    eventually(lambda: keeps(notebook, (0, 255, 0)), "the picture is restyled")
    picture = notebook.page.locator(".jp-OutputArea .jp-RenderedImage img")
    expect(notebook.page.locator(".gpugraph-widget")).to_be_visible()
    expect(picture).to_be_attached()
    expect(picture).to_be_hidden()
    assert notebook.page.evaluate(WITH_NO_KERNEL) == [False, True]
    notebook.execute("w.close()")
    expect(picture).to_be_visible()
