"""Takes the manual's screenshots in JupyterLab: python -m scripts.screenshots"""

from __future__ import annotations

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator

from scripts.gallery import DOCS
from tests.browser.canvas import Canvas
from tests.browser.lab import Notebook, chromium, jupyter_lab

PRELUDE = """
import networkx as nx
from benchmarks.graphs import communities
from gpugraph_widget import GraphWidget
from tests.widget.samples import finish
df_edges = communities(20_000, 100_000, mixing=0.04)[0]
novel = nx.to_pandas_edgelist(nx.les_miserables_graph())
"""
OVERVIEW = """\
w = GraphWidget(df_edges, node_color="community", edge_color_from="source", node_label=False)
w.layout()"""
EXPLORING = """\
w = GraphWidget(novel, node_color="community", node_size="pagerank", prevent_overlap=True)
w.selection = "Fantine"
w.layout(edge_weight_influence=0)"""


def shown(notebook: Notebook, cell: str) -> Canvas:
    notebook.run("pass")
    Canvas(notebook.page).root.wait_for(state="detached")
    notebook.run(cell)
    notebook.change("")
    return Canvas(notebook.page).reaches("settled")


def save(part: Locator, name: str) -> None:
    Image.open(io.BytesIO(part.screenshot())).save(DOCS / name, quality=90, optimize=True)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter_lab(Path(folder)) as address,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1060, "height": 900}, device_scale_factor=1.5)
        notebook = Notebook(page, address)
        notebook.execute(PRELUDE)
        shown(notebook, OVERVIEW)
        save(page.locator(".jp-Cell"), "screenshot.png")
        save(shown(notebook, EXPLORING).root, "exploring.webp")


if __name__ == "__main__":
    main()
