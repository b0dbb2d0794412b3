"""The software adapter beside crategraph-forceatlas2, on the same cores.

Needs the `bench` extra. Both have the same forces. One table times the first iterations from a
random start. The other times the default layout of public graphs, and the peer until it reaches
that tension.
"""

from __future__ import annotations

import os
import time

import crategraph_forceatlas2
import numpy as np
import pandas as pd

from benchmarks import public
from benchmarks.graphs import communities
from benchmarks.quality import tension
from benchmarks.report import report, seconds
from gpugraph_widget import Graph
from gpugraph_widget.gpu.adapters import DEVICE_VARIABLE

ITERATIONS = 50
PEER_LIMIT = 3000


def run_peer(graph: Graph, start: np.ndarray, iterations: int) -> tuple[np.ndarray, float]:
    """The peer's positions, and its seconds an iteration without its set-up."""
    source, target = graph.topology.edge_ends()
    ticks: list[float] = []
    positions = crategraph_forceatlas2.layout(
        graph.n_nodes,
        np.column_stack([source, target])[source != target],
        init=start,
        iterations=iterations,
        progress=lambda *_: ticks.append(time.perf_counter()),
        scalingRatio=2,
        gravity=1,
        strongGravityMode=False,
        barnesHutOptimize=graph.n_nodes > 1000,
        barnesHutTheta=0.5,
    )
    return positions, (ticks[-1] - ticks[0]) / (iterations - 1)


def per_iteration(nodes: int) -> dict[str, float]:
    with Graph(communities(nodes, 10 * nodes)[0]) as graph:
        simulation = graph.simulation(init="random")
        _, peer = run_peer(graph, simulation.positions.to_numpy(), ITERATIONS + 1)
        ours = seconds(simulation.step(1).step, ITERATIONS) / ITERATIONS
    return {"ms": 1e3 * ours, "peer ms": 1e3 * peer, "times faster": peer / ours}


def until_settled(name: str) -> dict[str, float]:
    edges = public.load(name)[0]
    with Graph(edges, weight=None) as graph:
        wanted = tension(graph.layout(), edges)
        ours, frame = seconds(graph.layout), graph.simulation(init="random").positions
        peer, done = 0.0, 0
        while (reached := tension(frame, edges)) > wanted and done < PEER_LIMIT:
            frame[:], each = run_peer(graph, frame.to_numpy(), ITERATIONS)
            peer, done = peer + each * ITERATIONS, done + ITERATIONS
    times = {"s": ours, "peer s": peer, "times sooner": peer / ours, "peer iterations": done}
    return times | {"tension": wanted, "peer tension": reached}


def main() -> None:
    os.environ[DEVICE_VARIABLE] = "cpu"
    report(pd.DataFrame({nodes: per_iteration(nodes) for nodes in (1_000, 10_000, 100_000)}).T)
    if public.available():
        names = ("lastfm_asia", "facebook_pages")
        report(pd.DataFrame({name: until_settled(name) for name in names}).T)


if __name__ == "__main__":
    main()
