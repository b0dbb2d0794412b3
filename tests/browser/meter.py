"""Time and bytes from running a cell to the first picture."""

from __future__ import annotations

from tests.browser.lab import Notebook

# An init script for the page. A canvas gets each picture by one drawImage.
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


def first_picture(notebook: Notebook, cell: str) -> dict[str, float]:
    """`seconds` and `bytes`, in a notebook whose page has `PROBE` and no picture yet."""
    notebook.page.evaluate("window.meter = { bytes: 0, start: performance.now() }")
    notebook.run(cell)
    return notebook.page.wait_for_function("meter.picture").json_value()
