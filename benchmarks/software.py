"""The software adapter beside crategraph-forceatlas2, per iteration, on the same cores.

Needs the `bench` extra. Both run the first iterations from a random start with the same forces.
"""

from __future__ import annotations

import os
import time

import crategraph_forceatlas2
import numpy as np
import pandas as pd

from benchmarks.graphs import communities
from benchmarks.report import report, seconds
from gpugraph_widget import Graph
from gpugraph_widget.gpu.adapters import DEVICE_VARIABLE

ITERATIONS = 50


def peer_seconds(graph: Graph, start: np.ndarray) -> float:
    """The time of `ITERATIONS` iterations, without the peer's set-up."""
    source, target = graph.topology.edge_ends()
    ticks: list[float] = []
    crategraph_forceatlas2.layout(
        graph.n_nodes,
        np.column_stack([source, target])[source != target],
        init=start,
        iterations=ITERATIONS + 1,
        progress=lambda *_: ticks.append(time.perf_counter()),
        scalingRatio=2,
        gravity=1,
        strongGravityMode=False,
        barnesHutOptimize=graph.n_nodes > 1000,
        barnesHutTheta=0.5,
    )
    return ticks[-1] - ticks[0]


def main() -> None:
    os.environ[DEVICE_VARIABLE] = "cpu"
    rows = {}
    for nodes in (1_000, 10_000, 100_000):
        with Graph(communities(nodes, 10 * nodes)[0]) as graph:
            simulation = graph.simulation(init="random")
            peer = peer_seconds(graph, simulation.positions.to_numpy())
            ours = seconds(simulation.step(1).step, ITERATIONS)
        per_iteration = {"ms": ours * 1e3 / ITERATIONS, "peer ms": peer * 1e3 / ITERATIONS}
        rows[nodes] = per_iteration | {"times faster": peer / ours}
    report(pd.DataFrame(rows).T)


if __name__ == "__main__":
    main()
