"""Every public call on awkward shapes, in ms: the first on a new graph, and a repeat.

`python -m benchmarks.sweep NODES [shape ...] [--text] [--widget]`
"""

from __future__ import annotations

import argparse
import math
from collections.abc import Callable
from contextlib import closing
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.graphs import communities, uniform
from benchmarks.report import report, seconds
from gpugraph_widget import ConvergenceError, Graph, GraphWidget, progress


def _table(source: Any, target: Any) -> pd.DataFrame:
    return pd.DataFrame({"source": source, "target": target})


SHAPES: dict[str, Callable[[int], pd.DataFrame]] = {
    "communities": lambda n: communities(n, 10 * n)[0],
    "star": lambda n: _table(np.arange(1, n), 0),
    "path": lambda n: _table(np.arange(1, n), np.arange(n - 1)),
    "dense": lambda n: _table(*np.triu_indices(math.isqrt(20 * n), 1)),
    "bipartite": lambda n: uniform(n, 5 * n).eval(f"target = {n} + target % {1 + n // 100}"),
    "triples": lambda n: _table(np.arange(n), np.arange(n) // 3 * 3),
}
"""Each has about n nodes; `dense` has 10 n edges instead."""

CALLS: dict[str, Callable[[Any], object]] = {
    "layout": lambda g: g.layout() if isinstance(g, Graph) else g.layout().positions,
    "degree": lambda g: g.degree(),
    "bfs": lambda g: g.bfs(g.nodes.index[0]),
    "shortest_paths": lambda g: g.shortest_paths(g.nodes.index[0]),
    "components": lambda g: g.components(),
    "triangles": lambda g: g.triangles(),
    "core_number": lambda g: g.core_number(),
    "minimum_spanning_tree": lambda g: g.minimum_spanning_tree(),
    "summary": lambda g: g.summary(),
    "pagerank": lambda g: g.pagerank(),
    "hits": lambda g: g.hits(),
    "eigenvector": lambda g: g.eigenvector(),
    "katz": lambda g: g.katz(),
    "betweenness": lambda g: g.betweenness(k=min(32, g.n_nodes)),
    "closeness": lambda g: g.closeness(k=min(32, g.n_nodes)),
    "label_propagation": lambda g: g.label_propagation(),
    "communities": lambda g: g.communities(),
}


def measure(edges: pd.DataFrame, make: Callable[[pd.DataFrame], Any]) -> dict[str, str]:
    builds = [1e3 * seconds(lambda: make(edges).close()) for _ in range(2)]
    cells = {"build": "{:.0f} {:.0f}".format(*builds)}
    for name, call in CALLS.items():
        with closing(make(edges)) as graph:
            try:
                cells[name] = " ".join(f"{1e3 * seconds(call, graph):.0f}" for _ in range(2))
            except ConvergenceError:
                cells[name] = "no convergence"
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nodes", type=int)
    parser.add_argument("shapes", nargs="*", default=list(SHAPES), help=", ".join(SHAPES))
    parser.add_argument("--text", action="store_true", help="string ids")
    parser.add_argument("--widget", action="store_true", help="through GraphWidget")
    arguments = parser.parse_args()
    progress.DELAY = math.inf
    make = GraphWidget if arguments.widget else Graph
    measure(SHAPES["communities"](100), make)  # Compiles most kernels.
    columns = {}
    for shape in arguments.shapes:
        edges = SHAPES[shape](arguments.nodes)
        columns[shape] = measure(edges.astype(str) if arguments.text else edges, make)
    report(pd.DataFrame(columns))


if __name__ == "__main__":
    main()
