"""What a notebook keeps, with a real kernel."""

import base64
import io
import json
import os
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image

from gpugraph_widget.picture.preview import within_limit
from gpugraph_widget.widget import GraphWidget
from gpugraph_widget.widget.snapshot import HIDING_CSS

ROOT = Path(__file__).parents[2]
CELLS = {
    "setup": """
import ipywidgets
import pandas as pd
from gpugraph_widget import GraphWidget
ring = pd.DataFrame({"source": range(12), "target": [*range(1, 12), 0]})
""",
    "restyled later": "w = GraphWidget(ring, node_color='red'); w",
    "restyle": "w.node_color = 'lime'",
    "moved later": "m = GraphWidget(ring, node_color='red', node_label=False); m",
    "move": "m.pause(); m.move(dict.fromkeys(range(12), (0, 0)))",
    "closed later": "v = GraphWidget(ring, node_color='red'); display(v); print('after')",
    "close": "v.close()",
    "made": "b = GraphWidget(ring, node_color='blue')",
    "in a box": "ipywidgets.VBox([ipywidgets.HBox([b])])",
    "off": "GraphWidget(ring, snapshot=False)",
    "turned off later": "u = GraphWidget(ring); u",
    "turn off": "u.snapshot = False",
    "failed": "GraphWidget(ring.assign(weight=-1))",
    "last": "GraphWidget(ring, node_color='blue').layout()",
}


@pytest.fixture(scope="module")
def outputs():
    """Those of each cell, after a run such as nbconvert's."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS.values())))
    path = os.pathsep.join([str(ROOT / "src"), str(ROOT)])
    NotebookClient(notebook).execute(env=os.environ | {"PYTHONPATH": path})
    nbformat.validate(notebook)
    return dict(zip(CELLS, (cell.outputs for cell in notebook.cells), strict=True))


def pictures(outputs):
    return [out.data["image/jpeg"] for out in outputs if "image/jpeg" in out.get("data", {})]


def colors_in(picture):
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(picture))), int)
    pure = {"red": (255, 0, 0), "lime": (0, 255, 0), "blue": (0, 0, 255)}
    return [name for name, rgb in pure.items() if (abs(pixels - rgb).max(2) < 30).sum() > 1000]


@pytest.mark.parametrize(
    ("cell", "color"),
    [("restyled later", "lime"), ("closed later", "red"), ("in a box", "blue"), ("last", "blue")],
)
def test_a_cell_keeps_the_widgets_last_look(outputs, cell, color):
    (picture,) = pictures(outputs[cell])
    assert colors_in(picture) == [color]
    assert "application/vnd.jupyter.widget-view+json" in outputs[cell][0].data
    assert HIDING_CSS.split('"')[1] in picture


@pytest.mark.parametrize("cell", ["restyle", "made", "close", "off", "turned off later", "failed"])
def test_other_cells_keep_no_picture(outputs, cell):
    assert not pictures(outputs[cell])


def test_the_picture_follows_the_layout(outputs):
    (picture,) = pictures(outputs["moved later"])
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(picture))))
    assert 0 < np.ptp(np.nonzero(pixels.min(axis=2) < 200), axis=1).max() < 50


def test_a_failed_layout_says_why_there_is_none(outputs):
    assert "negative" in outputs["failed"][-1].data["text/plain"]


def test_even_noise_stays_under_500_kb_with_the_widgets_state():
    noise = np.random.default_rng(0).integers(256, size=(780, 1700, 3), dtype=np.uint8)
    jpeg = within_limit(Image.fromarray(noise))
    stored = [base64.b64encode(jpeg).decode(), GraphWidget._esm, GraphWidget._css]
    assert len(json.dumps(stored)) < 495_000
    assert Image.open(io.BytesIO(jpeg)).width > 500
