"""How far the grid tier's repulsion is from the exact tier's, on settled and on hard states."""

from __future__ import annotations

import numpy as np
import pandas as pd

from benchmarks import graphs, public
from benchmarks.report import report
from benchmarks.states import STATES, line
from gpugraph_widget import Graph, Simulation


def error_percentiles(found: np.ndarray, exact: np.ndarray) -> tuple[float, float]:
    """The median and 99th percentile over nodes of |found - exact| / |exact|, in percent."""
    errors = np.linalg.norm(found - exact, axis=1) / np.linalg.norm(exact, axis=1)
    median, high = 100 * np.percentile(errors, [50, 99])
    return float(median), float(high)


def measure(graph: Graph, grid: Simulation) -> dict[str, float]:
    with graph.simulation(repulsion="exact", positions=grid.positions) as exact:
        forces = (tier.forces("repulsion").to_numpy() for tier in (grid, exact))
        return dict(zip(("median %", "p99 %"), error_percentiles(*forces), strict=True))


def main() -> None:
    rows = {}
    tables = {name: public.load(name)[0] for name in public.figures()}
    tables["communities_100k"] = graphs.SUITE["communities_100k"]()
    for name, edges in tables.items():
        with Graph(edges, weight=None) as graph:
            grid = graph.simulation(repulsion="grid", init="random")
            # 103 iterations leave the nodes' order old, as it is in most iterations.
            moving = measure(graph, grid.step(103))
            grid = graph.simulation(repulsion="grid")
            grid.run()
            rows[name] = measure(graph, grid) | {f"moving, {k}": v for k, v in moving.items()}
    with Graph(tables["communities_100k"]) as graph:
        for name, state in (STATES | {"line": line}).items():
            grid = graph.simulation(repulsion="grid", positions=state(graph.n_nodes))
            rows[name] = measure(graph, grid)
    report(pd.DataFrame(rows).T)


if __name__ == "__main__":
    main()
