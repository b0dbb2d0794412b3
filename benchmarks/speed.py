"""Time per iteration, time to build and to settle, and device memory, on generated graphs.

`python -m benchmarks.speed [name ...] [--method METHOD] [--dim 3]`

Add `--kernels` for each kernel's share.
"""

from __future__ import annotations

from statistics import mean, median
from typing import Any

import pandas as pd

from benchmarks.graphs import LARGE, SUITE
from benchmarks.report import model_parser, report, seconds
from gpugraph_widget import Graph, GraphWidget


def warm_up(graph: Graph, model: dict[str, Any]) -> None:
    """Compile the kernels, and let an idle GPU raise its clocks."""
    with graph.simulation(**model) as simulation:
        spent = 0.0
        while spent < 1:
            spent += seconds(simulation.step, 20)


def through_widget(edges: pd.DataFrame, model: dict[str, Any]) -> None:
    """From the table to settled positions, with frames made and sent but no browser."""
    widget = GraphWidget(edges).layout(**model)
    _ = widget.positions
    widget.close()


def measure(edges: pd.DataFrame, model: dict[str, Any]) -> dict[str, float]:
    with Graph(edges) as graph:
        warm_up(graph, model)
        memory = graph.topology.gpu.memory
    memory.peak = 0
    build = median(seconds(lambda: Graph(edges).close()) for _ in range(3))
    with Graph(edges) as graph:
        warm_up(graph, model)
        with graph.simulation(init="random", **model) as simulation:
            blocks = [10 * seconds(simulation.step, 100) for _ in range(5)]
        return {
            "ms/iteration": mean(blocks),
            "slowest 100": max(blocks),
            "build s": build,
            "layout() s": median(seconds(lambda: graph.layout(**model)) for _ in range(3)),
            "peak MB": memory.peak / 1e6,
            "widget s": median(seconds(through_widget, edges, model) for _ in range(3)),
        }


def kernels(edges: pd.DataFrame, model: dict[str, Any]) -> pd.Series:
    """Microseconds per iteration in each kernel, over iterations 100 to 200."""
    with Graph(edges) as graph:
        warm_up(graph, model)
        simulation = graph.simulation(init="random", **model).step(100)
        with graph.topology.gpu.profile() as timings:
            simulation.step(100)
        return 10 * timings.table()["total_ms"]


def main() -> None:
    parser = model_parser(__doc__)
    parser.add_argument("names", nargs="*", default=list(SUITE), help=", ".join(SUITE | LARGE))
    parser.add_argument("--kernels", action="store_true")
    arguments = parser.parse_args()
    task = kernels if arguments.kernels else measure
    model = {"method": arguments.method, "dim": arguments.dim}
    table = pd.DataFrame({name: task((SUITE | LARGE)[name](), model) for name in arguments.names})
    report(table if arguments.kernels else table.T)


if __name__ == "__main__":
    main()
