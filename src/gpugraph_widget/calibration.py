"""Measuring where the grid tier overtakes the exact tier on a device."""

from __future__ import annotations

import math
import time

import numpy as np
import pandas as pd

from gpugraph_widget.arguments import spell_checked
from gpugraph_widget.gpu import Gpu
from gpugraph_widget.graph import Graph
from gpugraph_widget.layouts.repulsion import TIERS
from gpugraph_widget.layouts.simulation import Simulation
from gpugraph_widget.progress import Progress

_SIZES = [500 << doubling for doubling in range(10)]
_DECIDED = 2.5
"""Larger graphs are not tried once the exact tier takes this many times as long as the grid."""
_WARM_UP = 64
"""Iterations before timing. The first ones sort their nodes more often than a run does."""
_BLOCKS, _BLOCK_SECONDS = 4, 0.04


@spell_checked
def calibrate(
    method: str = "forceatlas2", *, dim: int = 2, device: str | int | Gpu | None = None
) -> pd.DataFrame:
    """Time an iteration with each repulsion tier, on graphs of doubling size.

    Returns `exact_ms` and `grid_ms` by number of nodes. `.attrs["crossover"]` is the size up to
    which the exact tier is the quicker; pass it to `layout(crossover=...)`.
    """
    rows = {}
    with Progress("calibrate") as progress:
        for n in _SIZES:
            with Graph(_sample(n), device=device) as graph:
                rows[n], adapter = _measure(graph, method, dim), graph.adapter
            exact, grid = rows[n]
            if exact > _DECIDED * grid:
                break
            progress.update(exact / grid / _DECIDED)
    table = pd.DataFrame.from_dict(rows, "index", columns=[f"{tier}_ms" for tier in TIERS])
    table.index.name = "nodes"
    table.attrs = {"crossover": crossover_of(table), "adapter": adapter}
    return table


def crossover_of(table: pd.DataFrame) -> int:
    """Where the tiers' times last cross, with straight lines between sizes on logarithmic axes."""
    sizes = table.index.to_numpy(float)
    lead = np.log(table["exact_ms"] / table["grid_ms"]).to_numpy()
    if not len(wins := np.flatnonzero(lead <= 0)):
        return 0
    pair = slice(wins[-1], wins[-1] + 2)
    return round(math.exp(np.interp(0, lead[pair], np.log(sizes[pair]))))


def _sample(n: int) -> pd.DataFrame:
    """A connected graph: each node has four edges to earlier ones, mostly recent."""
    source = np.repeat(np.arange(1, n), 4)
    back = source ** np.random.default_rng(0).random(len(source))
    return pd.DataFrame({"source": source, "target": source - back.astype(np.int64)})


def _measure(graph: Graph, method: str, dim: int) -> list[float]:
    """Milliseconds an iteration for each of `TIERS`, on a layout that has taken shape."""
    with graph.simulation(method, dim=dim, repulsion="grid", init="random") as grid:
        start = grid.step(_WARM_UP).coordinates()
        with graph.simulation(method, dim=dim, repulsion="exact", positions=start) as exact:
            return [_milliseconds(exact), _milliseconds(grid)]


def _milliseconds(simulation: Simulation) -> float:
    best, count = np.inf, 2
    for _ in range(_BLOCKS):
        began = time.perf_counter()
        simulation.step(count)
        best = min(best, (time.perf_counter() - began) / count)
        count = max(2, int(_BLOCK_SECONDS / best))
    return 1e3 * best
