"""Layout quality on the public graphs, unweighted.

Tension after 500 iterations from a random start, over cuGraph's; and that of the default layout,
over the best known.
"""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import pandas as pd

from benchmarks import public
from benchmarks.quality import fill, tension
from benchmarks.report import report
from gpugraph_widget import Graph

SEEDS = 3
CLASSIC: dict[str, Any] = {"init": "random", "pack_components": False}
"""ForceAtlas2 as the peers run it."""


def main() -> None:
    if not public.available():
        raise SystemExit(f"Set {public.VARIABLE} to the folder of public graphs.")
    rows = {}
    for name, figures in public.figures().items():
        edges = public.load(name)[0]
        with Graph(edges, weight=None) as graph, ThreadPoolExecutor() as pool:
            starts = (graph.simulation(seed=seed, **CLASSIC) for seed in range(SEEDS))
            classic = [simulation.step(500).positions for simulation in starts]
            default = [graph.layout(seed=seed) for seed in range(SEEDS)]
            tensions = pd.Series(pool.map(partial(tension, edges=edges), classic + default))
        over_peer = tensions[:SEEDS] / figures["cugraph_500_iterations"]["tension"]
        over_best = tensions[SEEDS:] / figures["best_tension_seen"]
        rows[name] = {
            "500: seed 0": over_peer.iloc[0],
            "500: worst": over_peer.max(),
            "default: seed 0": over_best.iloc[0],
            "default: worst": over_best.max(),
            "iterations": default[0].attrs["iterations"],
            "fill": fill(default[0], edges),
        }
    report(pd.DataFrame(rows).T)


if __name__ == "__main__":
    main()
