"""What a new process pays: the imports, a first small layout, and the host's memory for a build.

Run it twice to see the effect of the driver's shader cache.
"""

from __future__ import annotations

import importlib
import time
import tracemalloc

import pandas as pd

from benchmarks.graphs import communities


def main() -> None:
    edges, rows, last = communities(100, 500)[0], {}, time.perf_counter()

    def lap(name: str) -> None:
        nonlocal last
        rows[name], last = time.perf_counter() - last, time.perf_counter()

    package = importlib.import_module("gpugraph_widget")
    lap("import gpugraph_widget, s")
    graph = package.Graph
    lap("import Graph, s")
    for call in ("first", "second"):
        graph(edges).layout()
        lap(f"{call} layout of 100 nodes, s")
    _ = package.GraphWidget
    lap("import GraphWidget, s")

    for nodes in (100_000, 1_000_000):
        numbers = communities(nodes, 10 * nodes)[0]
        for ids, table in (("integer", numbers), ("string", numbers.astype(str))):
            last = time.perf_counter()
            graph(table).close()
            lap(f"build {nodes:,} {ids} ids, s")
            tracemalloc.start()
            graph(table).close()
            peak = tracemalloc.get_traced_memory()[1] / table.memory_usage(deep=True).sum()
            rows[f"build {nodes:,} {ids} ids, peak of NumPy and Python over the table"] = peak
            tracemalloc.stop()
    importlib.import_module("benchmarks.report").report(pd.Series(rows).to_frame("measured"))


if __name__ == "__main__":
    main()
