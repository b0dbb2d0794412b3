"""How far the grid tier's repulsion is from the exact one, on settled and on hard states.

`python -m benchmarks.accuracy [--method METHOD] [--dim 3]`
"""

from __future__ import annotations

import numpy as np
import pandas as pd

from benchmarks import graphs, public
from benchmarks.report import model_parser, report
from benchmarks.states import STATES, line
from gpugraph_widget import Graph, Simulation

SAMPLE = 1500


def repulsion_on(
    targets: np.ndarray,
    positions: object,
    masses: np.ndarray,
    strength: float = 2,
    falloff: int = 1,
) -> np.ndarray:
    """The exact repulsion on the nodes `targets`, in 64 bits."""
    axes = np.ascontiguousarray(np.asarray(positions, float).T)
    result = np.empty((len(targets), len(axes)))
    for k, node in enumerate(targets):
        apart = axes[:, node, None] - axes
        squares = np.einsum("ij,ij->j", apart, apart)
        squares[squares == 0] = np.inf
        result[k] = apart @ (masses / (squares if falloff == 1 else squares * np.sqrt(squares)))
    return result * strength * masses[targets, None]


def error_percentiles(graph: Graph, grid: Simulation) -> tuple[float, float]:
    """The median and 99th percentile of |found - exact| / |exact| in percent, on sampled nodes."""
    per_neighbour, strength, falloff = {
        "forceatlas2": (1, 2, 1),
        "fruchterman_reingold": (0, 100, 1),
        "spring_electrical": (1 / 3, 12, 2),
    }[grid.stats["method"]]
    nodes = np.random.default_rng(0).permutation(graph.n_nodes)[:SAMPLE]
    masses = 1.0 + per_neighbour * graph.topology.degrees()
    exact = repulsion_on(nodes, grid.positions, masses, strength, falloff)
    found = grid.forces("repulsion").to_numpy()[nodes]
    errors = np.linalg.norm(found - exact, axis=1) / np.linalg.norm(exact, axis=1)
    median, high = 100 * np.percentile(errors, [50, 99])
    return float(median), float(high)


def main() -> None:
    options = vars(model_parser(__doc__).parse_args())
    options |= {"repulsion": "grid", "pack_components": False}
    rows = {}
    tables = {name: public.load(name)[0] for name in public.figures()}
    tables["communities_100k"] = graphs.SUITE["communities_100k"]()
    for name, edges in tables.items():
        with Graph(edges, weight=None) as graph:
            # 103 iterations leave the nodes' order old, as it is in most iterations.
            moving = error_percentiles(graph, graph.simulation(init="random", **options).step(103))
            grid = graph.simulation(**options)
            grid.run()
            rows[name] = [*error_percentiles(graph, grid), *moving]
    with Graph(tables["communities_100k"]) as graph:
        for name, state in (STATES | {"line": line}).items():
            grid = graph.simulation(positions=state(graph.n_nodes, options["dim"]), **options)
            rows[name] = [*error_percentiles(graph, grid), np.nan, np.nan]
    columns = ["median %", "p99 %", "moving, median %", "moving, p99 %"]
    report(pd.DataFrame.from_dict(rows, "index", columns=columns))


if __name__ == "__main__":
    main()
