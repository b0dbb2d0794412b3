"""Layout quality on the public graphs: tension after 500 iterations over cuGraph's, unweighted."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pandas as pd

from benchmarks import public
from benchmarks.quality import fill, tension
from benchmarks.report import report
from gpugraph_widget import Graph

SEEDS = 5


def main() -> None:
    if not public.available():
        raise SystemExit(f"Set {public.VARIABLE} to the folder of public graphs.")
    rows = {}
    for name, figures in public.figures().items():
        edges = public.load(name)[0]
        with Graph(edges, weight=None) as graph, ThreadPoolExecutor() as pool:
            layouts = [graph.simulation(seed=seed).step(500).positions for seed in range(SEEDS)]
            layouts.append(settled := graph.layout())
            tensions = pd.Series(pool.map(partial(tension, edges=edges), layouts))
        *ratios, at_rest = tensions / figures["cugraph_500_iterations"]["tension"]
        rows[name] = {
            "seed 0": ratios[0],
            f"worst of {SEEDS} seeds": max(ratios),
            "settled": at_rest,
            "iterations to settle": settled.attrs["iterations"],
            "fill": fill(settled, edges),
        }
    report(pd.DataFrame(rows).T)


if __name__ == "__main__":
    main()
