"""Layout quality on the public graphs, unweighted.

Tension after 500 iterations from a random start, over cuGraph's; and that of the default layout,
over the best known. `--quick` runs only the latter, with one seed.
"""

from __future__ import annotations

import argparse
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


def measure(name: str, quick: bool) -> dict[str, float]:
    edges, figures = public.load(name)[0], public.figures()[name]
    seeds = range(1 if quick else SEEDS)
    with Graph(edges, weight=None) as graph, ThreadPoolExecutor() as pool:

        def over(other: float, kind: str, layouts: list[pd.DataFrame]) -> dict[str, float]:
            ratios = [one / other for one in pool.map(partial(tension, edges=edges), layouts)]
            return {f"{kind}: seed 0": ratios[0], f"{kind}: worst": max(ratios)}

        default = [graph.layout(seed=seed) for seed in seeds]
        row = over(figures["best_tension_seen"], "default", default)
        if not quick:
            classic = [graph.simulation(seed=seed, **CLASSIC).step(500).positions for seed in seeds]
            row |= over(figures["cugraph_500_iterations"]["tension"], "500", classic)
    return row | {"iterations": default[0].attrs["iterations"], "fill": fill(default[0], edges)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    if not public.available():
        raise SystemExit(f"Set {public.VARIABLE} to the folder of public graphs.")
    report(pd.DataFrame({name: measure(name, quick) for name in public.figures()}).T)


if __name__ == "__main__":
    main()
