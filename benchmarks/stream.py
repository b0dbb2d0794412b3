"""The stream from kernel to canvas: at a million nodes, and through a slow link.

    python -m benchmarks.stream [--nodes 1000000] [--slow-nodes 100000] [--link 5]

In JupyterLab in headless Chromium, with ten edges a node. The first picture is timed from a graph
that is already on the device, with a random start. The frame rate leaves out the layout's
iterations and the browser's draw calls, so it is that of reading, encoding, sending, decoding and
uploading positions; with and without copying the empty picture to the page. A slider's effect is
the first picture after the first frame that follows the kernel's answer, while the layout runs and
the link is held to `--link` MB/s. Playwright is detached for the first two, and makes the others
somewhat long.
"""

from __future__ import annotations

import argparse
import socket
import socketserver
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import numpy as np
import pandas as pd

from benchmarks.detachable import Detachable, detachable
from benchmarks.report import report
from tests.browser.canvas import Canvas
from tests.browser.lab import Notebook, eventually
from tests.browser.meter import START, first_picture, next_picture, served

BUILD = """
from benchmarks.graphs import communities
from gpugraph_widget import Graph, GraphWidget
from tests.widget.samples import ENDLESS
graph = Graph(communities({nodes}, 10 * {nodes})[0])
"""
SHOW = "w = GraphWidget(graph, snapshot=False).layout(init='random', **ENDLESS); w"

SKIP_ITERATIONS = "import time; w._live.newest.advance = lambda seconds: time.sleep(0.001)"
SKIP_DRAWS = """() => {
  const gl = WebGL2RenderingContext.prototype;
  gl.drawArrays = gl.drawElements = () => {};
}"""
SKIP_SHOWING = """() => {
  WebGL2RenderingContext.prototype.blitFramebuffer = () => {};
  CanvasRenderingContext2D.prototype.drawImage = () => {};
}"""
COUNT_BYTES = """() => {
  meter.counts = [];
  setInterval(() => meter.counts.push([Date.now() / 1000, meter.bytes]), 200);
}"""
TIME_SLIDER = """() => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const awaited = ["reply", "frame"];
  meter.start = meter.picture = null;
  let start;
  addEventListener("input", (event) => { start = event.timeStamp; }, { capture: true, once: true });
  kernel.iopubMessage.connect((_, { content }) => {
    if (!start || !awaited.length || content.data?.content?.kind !== awaited[0]) return;
    awaited.shift();
    if (!awaited.length) meter.start = start;
  });
}"""


def await_edges(canvas: Canvas) -> None:
    eventually(lambda: "arriving" not in canvas.status(), "all edges are there")


def large(browser: Detachable, address: str, nodes: int) -> dict[str, float]:
    notebook = Notebook(browser.page, address)
    notebook.execute(BUILD.format(nodes=nodes))
    browser.page.evaluate(START)
    notebook.run(SHOW)
    notebook.page = browser.leave_for(10)
    seconds = next_picture(notebook)["seconds"]

    notebook.execute(SKIP_ITERATIONS)
    browser.page.evaluate(SKIP_DRAWS)
    await_edges(Canvas(browser.page))
    browser.page.evaluate(COUNT_BYTES)
    figures = {"first picture, s": seconds, "frames a second, shown": frame_rate(browser, nodes)}
    browser.page.evaluate(SKIP_SHOWING)
    return figures | {"frames a second, not shown": frame_rate(browser, nodes)}


def frame_rate(browser: Detachable, nodes: int) -> float:
    """Playwright takes a while to let go, so only the end of its absence counts."""
    counts = np.array(browser.leave_for(10).evaluate("meter.counts"))
    first, last = np.interp(browser.returned - np.array([7, 1]), *counts.T)
    return (last - first) / 6 / (4 * nodes)


@contextmanager
def relayed(address: str, rate: float) -> Iterator[str]:
    """Another local address for `address`, whose connections each carry `rate` bytes a second."""
    url = urlsplit(address)

    def carry(source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            free_at = 0.0
            while data := source.recv(1 << 16):
                free_at = max(free_at, time.monotonic() - 0.01) + len(data) / rate
                time.sleep(max(free_at - time.monotonic(), 0))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection((url.hostname, url.port)) as server:
                for end in (server, self.request):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=carry, args=(self.request, server), daemon=True).start()
                carry(server, self.request)

    with socketserver.ThreadingTCPServer((url.hostname, 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield url._replace(netloc=f"{url.hostname}:{relay.server_address[1]}").geturl()
        relay.shutdown()


def slow(notebook: Notebook, nodes: int) -> dict[str, float]:
    page = notebook.page
    notebook.execute(BUILD.format(nodes=nodes))
    seconds, canvas = first_picture(notebook, SHOW)["seconds"], Canvas(page)
    await_edges(canvas)
    slider = canvas.press("Layout settings").root.get_by_role("slider", name="scaling_ratio")
    times = []
    for _ in range(7):
        page.wait_for_timeout(1000)
        page.evaluate(TIME_SLIDER)
        slider.press("ArrowRight")
        times.append(page.wait_for_function("meter.picture", polling=100).json_value()["seconds"])
    return {"slow link: first picture, s": seconds, "slow link: slider, s": np.median(times)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--slow-nodes", type=int, default=100_000)
    parser.add_argument("--link", type=float, default=5)
    options = parser.parse_args()
    with served() as address, detachable() as browser:
        figures = large(browser, address, options.nodes)
    with (
        served() as address,
        relayed(address, 1e6 * options.link) as far_away,
        detachable() as browser,
    ):
        figures |= slow(Notebook(browser.page, far_away), options.slow_nodes)
    report(pd.Series(figures).to_frame("measured"))


if __name__ == "__main__":
    main()
