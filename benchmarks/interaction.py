"""How soon the canvas answers, in JupyterLab in headless Chromium.

    python -m benchmarks.interaction [--nodes 100000] [--edges 1000000] [--runs 5]

The layout is at rest and completely drawn before each action. Times are taken in the page: from
the request to execute the assignment, or from the user's event, until the answer is in the
document or the new picture can be read. Hover and search include the trip to the kernel. The
longest task is the longest that the page's scripts ran without a break; 0 if under 50 ms.
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from benchmarks.report import report
from tests.browser.canvas import Canvas
from tests.browser.lab import Notebook
from tests.browser.meter import START, metered_notebook, next_picture

SETUP = """
import numpy as np
from benchmarks.graphs import communities
from gpugraph_widget import GraphWidget
from tests.widget.samples import finish
edges = "n" + communities({nodes}, {edges})[0].astype(str)
"""
SHOW = "w = GraphWidget(edges, snapshot=False).layout(max_iter=10); w"

# Starts the meter at the next `event`, and notes when an element with `text` matches `selector`.
ARM = f"""([event, selector, text]) => {{
  meter.answer = meter.start = null;
  const start = ({{ timeStamp }}) => {{ {START}; meter.start = timeStamp; }};
  addEventListener(event, start, {{ capture: true, once: true }});
  const observer = new MutationObserver(() => {{
    if (!meter.start || !document.querySelector(selector)?.textContent.includes(text)) return;
    meter.answer = performance.now() - meter.start;
    observer.disconnect();
  }});
  observer.observe(document.body, {{ subtree: true, childList: true, attributes: true }});
}}"""


def answer_ms(canvas: Canvas, event: str, part: str, text: str, act: Callable[[], object]) -> float:
    canvas.rests().page.evaluate(ARM, [event, f".gpugraph-{part}:not([hidden])", text])
    act()
    return canvas.page.wait_for_function("meter.answer", polling=100).json_value()


def actions(notebook: Notebook, canvas: Canvas, run: int) -> Iterator[tuple[str, float]]:
    page = notebook.page
    notebook.execute(f"colors = np.random.default_rng({run}).random(w.n_nodes)")
    canvas.rests()
    page.evaluate(START)
    notebook.start("w.node_color = colors")
    yield "recolour: picture", 1000 * next_picture(notebook)["seconds"]

    solid = np.argwhere(canvas.pixels()[..., 3] > 200)
    y, x = solid[len(solid) * (run + 3) // (run + 6)].tolist()
    hover = answer_ms(canvas, "pointermove", "tooltip", "neighbours", lambda: canvas.hover((x, y)))
    yield "hover: attributes", hover
    yield "click: attributes", answer_ms(canvas, "pointerup", "card", "neighbours", click(canvas))
    yield "click: picture", 1000 * next_picture(notebook)["seconds"]
    canvas.press("Clear selection")

    wanted = notebook.evaluate(f"w.nodes.index[{run} - 9]")
    field = canvas.press("Search").root.get_by_role("combobox")
    yield "search: matches", answer_ms(canvas, "input", "match", wanted, lambda: field.fill(wanted))
    canvas.press("Search").press("Lasso selection")

    angles = np.linspace(0, 2 * np.pi, 20)
    canvas.drag(*zip(x + 120 * np.cos(angles), y + 120 * np.sin(angles), strict=True), drop=False)
    yield "lasso: count", answer_ms(canvas, "pointerup", "card", "selected", page.mouse.up)
    yield "lasso: picture", 1000 * next_picture(notebook)["seconds"]
    canvas.press("Lasso selection").press("Clear selection")


def click(canvas: Canvas) -> Callable[[], None]:
    canvas.page.mouse.down()
    return canvas.page.mouse.up


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--edges", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()

    times = defaultdict(list)
    with metered_notebook() as notebook:
        notebook.execute(SETUP.format(nodes=options.nodes, edges=options.edges))
        notebook.page.evaluate(START)
        notebook.run(SHOW)
        next_picture(notebook)
        notebook.change("")
        canvas = Canvas(notebook.page).reaches("stopped")
        for run in range(options.runs):
            notebook.page.evaluate("meter.longest = 0")
            for name, ms in actions(notebook, canvas, run):
                times[name].append(ms)
            times["longest task"].append(notebook.page.evaluate("meter.longest"))
    report(pd.DataFrame(times).agg(["median", "max"]).T.add_suffix(" ms"))


if __name__ == "__main__":
    main()
