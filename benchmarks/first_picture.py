"""Time and bytes from running a cell to the first picture, beside ipysigma in the same run.

    python -m benchmarks.first_picture [--nodes 1000 100000] [--runs 3] [--alone]

In JupyterLab in headless Chromium, from a table with string ids that is already in memory, with
five rows a node at 1,000 nodes and ten above. Each tool's cell starts its live layout; ipysigma's
also makes the networkx graph that it needs. The first run of all also starts the device, compiles
the shaders and loads each tool's scripts. Our first picture has every node, and as many edges as
fit a frame; the others may still be on their way. Bytes are all that the page receives from the
kernel. Playwright watches that traffic, which makes the times somewhat long.
"""

from __future__ import annotations

import argparse

import pandas as pd

from benchmarks.report import report
from tests.browser.lab import Notebook
from tests.browser.meter import first_picture, metered_notebook

SETUP = """
from benchmarks.graphs import communities
from gpugraph_widget import GraphWidget
edges = "n" + communities({nodes}, {rows})[0].astype(str)
"""
CELLS = {
    "gpugraph-widget": "w = GraphWidget(edges).layout(); w",
    "ipysigma": "w = Sigma(nx.from_pandas_edgelist(edges), start_layout=True); w",
}
MOST_REPEATED = 20_000
"""With more nodes, ipysigma takes minutes, and is run once."""


def measure(notebook: Notebook, cell: str) -> dict[str, float]:
    notebook.page.evaluate("meter.longest = 0")
    picture = first_picture(notebook, cell)
    notebook.run("w.close()")
    notebook.execute("")
    notebook.page.locator(".jp-OutputArea canvas").first.wait_for(state="detached")
    longest = notebook.page.evaluate("meter.longest")
    return {"seconds": picture["seconds"], "MB": picture["bytes"] / 1e6, "longest task ms": longest}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--nodes", type=int, nargs="+", default=[1000, 100_000])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--alone", action="store_true", help="leave out ipysigma")
    options = parser.parse_args()

    rows = []
    with metered_notebook() as notebook:
        if not options.alone:
            notebook.execute("import networkx as nx; from ipysigma import Sigma")
        for nodes in options.nodes:
            notebook.execute(SETUP.format(nodes=nodes, rows=nodes * (10 if nodes > 1000 else 5)))
            for tool in list(CELLS)[: 1 if options.alone else None]:
                runs = 1 if tool == "ipysigma" and nodes > MOST_REPEATED else options.runs
                for run in range(runs):
                    facts = {"nodes": nodes, "tool": tool, "run": run + 1}
                    rows.append(facts | measure(notebook, CELLS[tool]))
    report(pd.DataFrame(rows).set_index(["nodes", "tool", "run"]))


if __name__ == "__main__":
    main()
