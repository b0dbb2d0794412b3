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

# The canvas gets each picture by one drawImage from the page's WebGL context.
PROBE = """
window.meter = { bytes: 0 };
window.WebSocket = class extends WebSocket {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", ({ data }) => {
      meter.bytes += data.byteLength ?? data.length;
    });
  }
};
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
  drawImage.apply(this, parts);
  if (this.canvas.matches(".gpugraph-canvas") && !meter.picture) {
    this.getImageData(0, 0, 1, 1);
    meter.picture = { seconds: (performance.now() - meter.start) / 1000, bytes: meter.bytes };
  }
};
"""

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
            page.evaluate("window.meter = { bytes: 0, start: performance.now() }")
            notebook.run("w = GraphWidget(edges).layout(); w")
            picture = page.wait_for_function("meter.picture").json_value()
            print(
                f"{'warm' if run else 'cold'}: {picture['seconds']:.2f} s,",
                f"{picture['bytes'] / 1e6:.1f} MB,",
                notebook.evaluate("f'{w!r} on {w.graph.adapter}'"),
            )
            notebook.execute("w.close()")
            page.locator(".gpugraph-widget").wait_for(state="detached")


if __name__ == "__main__":
    main()
