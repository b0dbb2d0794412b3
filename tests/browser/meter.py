"""Time and bytes, as the page itself sees them."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.browser.lab import Notebook, chromium, jupyter_lab

# An init script for the page. A picture is there when a pixel of it can be read: of ours after
# its one drawImage, and of ipysigma's after the nodes have been drawn.
PROBE = """
window.meter = { bytes: 0, longest: 0 };
window.WebSocket = class extends WebSocket {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", ({ data }) => {
      meter.bytes += data.byteLength ?? data.length;
    });
  }
};
new PerformanceObserver((tasks) => {
  for (const { duration } of tasks.getEntries()) meter.longest = Math.max(meter.longest, duration);
}).observe({ type: "longtask" });

function watch(type, method, selector, read) {
  const original = type.prototype[method];
  type.prototype[method] = function (...parts) {
    original.apply(this, parts);
    if (!meter.start || meter.picture || !this.canvas.matches?.(selector)) return;
    read(this);
    meter.picture = { seconds: (performance.now() - meter.start) / 1000, bytes: meter.bytes };
  };
}
const readPixel = (gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
watch(CanvasRenderingContext2D, "drawImage", ".gpugraph-canvas", (pen) => {
  // Reading the canvas itself would make the browser move it off the GPU.
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  copy.drawImage(pen.canvas, 0, 0);
  copy.getImageData(0, 0, 1, 1);
});
for (const method of ["drawArrays", "drawArraysInstanced"]) {
  watch(WebGL2RenderingContext, method, ".sigma-nodes", readPixel);
}
"""
START = "Object.assign(meter, { bytes: 0, picture: null, start: performance.now() })"


def next_picture(notebook: Notebook) -> dict[str, float]:
    """The `seconds` and `bytes` from `START` to the first picture after it."""
    return notebook.page.wait_for_function("meter.picture", polling=100).json_value()


def first_picture(notebook: Notebook, cell: str) -> dict[str, float]:
    """Those from running `cell`, in a notebook whose page has `PROBE` and no picture yet."""
    notebook.page.evaluate(START)
    notebook.run(cell)
    return next_picture(notebook)


@contextmanager
def served() -> Iterator[str]:
    """The address of an empty notebook in a new JupyterLab."""
    with tempfile.TemporaryDirectory() as folder, jupyter_lab(Path(folder)) as address:
        yield address


@contextmanager
def metered_notebook() -> Iterator[Notebook]:
    """Such a notebook in a page that has `PROBE`, for a benchmark."""
    with served() as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.add_init_script(PROBE)
        notebook = Notebook(page, address)
        page.set_default_timeout(900_000)
        yield notebook
