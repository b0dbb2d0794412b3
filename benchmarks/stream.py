"""The stream from kernel to canvas: at a million nodes, and through a slow link.

    python -m benchmarks.stream [--nodes 1000000] [--slow-nodes 100000] [--link 5]

In JupyterLab in headless Chromium, with ten edges a node. The first picture is timed from a graph
that is already on the device, with a random start. The frame rate leaves out the layout's
iterations and the browser's draw calls, so it is that of reading, encoding, sending, decoding and
uploading positions. A slider's effect is the first picture after the first frame that follows the
kernel's answer, while the layout runs and the link is held to `--link` MB/s. Playwright watches the
traffic, which makes all of these worse than a user's.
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

from benchmarks.report import report
from tests.browser.canvas import Canvas
from tests.browser.lab import Notebook, eventually
from tests.browser.meter import first_picture, metered_notebook

BUILD = """
from benchmarks.graphs import communities
from gpugraph_widget import Graph, GraphWidget
from tests.widget.samples import ENDLESS
graph = Graph(communities({nodes}, 10 * {nodes})[0])
"""
SHOW = "w = GraphWidget(graph, snapshot=False).layout(init='random', **ENDLESS); w"
SECONDS = 5

SKIP_ITERATIONS = "import time; w._live.newest.advance = lambda seconds: time.sleep(0.001)"
SKIP_DRAWS = """() => {
  const gl = WebGL2RenderingContext.prototype;
  const { drawArrays, drawElements } = gl;
  gl.drawArrays = gl.drawElements = () => {};
  window.restoreDraws = () => void Object.assign(gl, { drawArrays, drawElements });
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


def shown(notebook: Notebook, nodes: int) -> tuple[Canvas, float]:
    """A running layout, and the seconds to its first picture."""
    notebook.execute(BUILD.format(nodes=nodes))
    seconds = first_picture(notebook, SHOW)["seconds"]
    return Canvas(notebook.page), seconds


def await_edges(canvas: Canvas) -> None:
    eventually(lambda: "arriving" not in canvas.status(), "all edges are there")


def close(notebook: Notebook, canvas: Canvas) -> None:
    notebook.run("w.close(); graph.close()")
    canvas.root.wait_for(state="detached")


def large(notebook: Notebook, nodes: int) -> dict[str, float]:
    page = notebook.page
    canvas, seconds = shown(notebook, nodes)
    notebook.execute(SKIP_ITERATIONS)
    page.evaluate(SKIP_DRAWS)
    await_edges(canvas)
    page.wait_for_timeout(3000)
    clock = "[meter.bytes, performance.now() / 1000]"
    before = page.evaluate(clock)
    page.wait_for_timeout(1000 * SECONDS)
    size, elapsed = np.subtract(page.evaluate(clock), before)
    page.evaluate("restoreDraws()")
    close(notebook, canvas)
    return {"first picture, s": seconds, "frames a second": size / (4 * nodes) / elapsed}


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
    canvas, seconds = shown(notebook, nodes)
    await_edges(canvas)
    slider = canvas.press("Layout settings").root.get_by_role("slider", name="scaling_ratio")
    times = []
    for _ in range(7):
        page.wait_for_timeout(1000)
        page.evaluate(TIME_SLIDER)
        slider.press("ArrowRight")
        times.append(page.wait_for_function("meter.picture", polling=100).json_value()["seconds"])
    close(notebook, canvas)
    return {"slow link: first picture, s": seconds, "slow link: slider, s": np.median(times)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--slow-nodes", type=int, default=100_000)
    parser.add_argument("--link", type=float, default=5)
    options = parser.parse_args()
    with metered_notebook() as notebook:
        figures = large(notebook, options.nodes)
        with relayed(notebook.address, 1e6 * options.link) as address:
            notebook.command("docmanager:save")
            figures |= slow(Notebook(notebook.page, address), options.slow_nodes)
    report(pd.Series(figures).to_frame("measured"))


if __name__ == "__main__":
    main()
