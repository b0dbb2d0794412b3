"""Time and bytes from running a cell to the first picture, in JupyterLab in headless Chromium.

    python -m benchmarks.first_picture [--nodes 100000] [--edges 1000000] [--runs 3]

The cell is `GraphWidget(edges).layout()`, on a table with string ids that is already in memory.
The first run also starts the device and compiles the shaders. The first picture has every node,
and as many edges as fit a frame; by then all edges have arrived. Bytes are all that the page
receives from the kernel. Playwright watches that traffic, which makes the times somewhat long.
"""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

from tests.browser.lab import Notebook, chromium, jupyter_lab
from tests.browser.meter import PROBE, first_picture

SETUP = """
from benchmarks.graphs import communities
from gpugraph_widget import GraphWidget
edges = "n" + communities({nodes}, {edges})[0].astype(str)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--edges", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter_lab(Path(folder)) as address,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.add_init_script(PROBE)
        notebook = Notebook(page, address)
        notebook.execute(SETUP.format(nodes=options.nodes, edges=options.edges))
        for run in range(options.runs):
            picture = first_picture(notebook, "w = GraphWidget(edges).layout(); w")
            print(
                f"{'warm' if run else 'cold'}: {picture['seconds']:.2f} s,",
                f"{picture['bytes'] / 1e6:.1f} MB,",
                notebook.evaluate("f'{w!r} on {w.graph.adapter}'"),
            )
            notebook.execute("w.close()")
            page.locator(".gpugraph-widget").wait_for(state="detached")


if __name__ == "__main__":
    main()
