"""Minimum spanning forest (Borůvka 1926): each tree takes its lightest edge to another, until
none has one. It works on the table's rows, as repeats and loops are simply never chosen."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.trees import flatten
from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.primitives import NONE, fill, filled, gather
from gpugraph_widget.progress import Progress
from gpugraph_widget.topology import Topology

CHOOSE = Kernel("algorithms/forest_choose")
_RUN = {"hardware": 1, "software": 64}
"""Rows for a thread, which skips most of them in a cheap loop."""
_FEW_ROWS = 500
"""Up to here, idle rounds cost less than asking whether they are needed."""


def spanning_rows(topology: Topology, weights: NDArray[np.float64] | None) -> NDArray[np.uint32]:
    """The rows of the forest, ascending. Of equal weights, the earlier row wins."""
    topology.check_open()
    gpu, n, edges = topology.gpu, topology.n_nodes, topology.rows
    words, m, size = 1 if weights is None else 3, len(edges.source), gpu.max_binding // 8
    gpu.require("minimum_spanning_tree", 4 * (m * (2 + words) + n * (4 + words)), 4 * n * words)
    with Arena(gpu) as scratch, Progress("minimum_spanning_tree") as progress:
        numbers, trees, parents = (filled(scratch, n, 0, step=1) for _ in range(3))
        best, chosen = scratch.zeros((n, words)), filled(scratch, n + 1, NONE)
        parts: list[dict[str, Any]] = []
        for first in range(0, m, size):
            rows = slice(first, first + size)
            part: dict[str, Any] = {"sources": scratch.upload(edges.source[rows])}
            part["targets"] = scratch.upload(edges.target[rows])
            if weights is not None:
                part["weights"] = scratch.upload(weights[rows], "f8")
            count = len(part["sources"])
            parts.append(
                part | {"standing": scratch.zeros(count), "first_row": first, "count": count}
            )

        join = {"parents": parents, "chosen": chosen}
        run = _RUN[gpu.adapter.tuning]
        choose = [fill(best, NONE)] + [
            gpu.bind(
                CHOOSE(word=word, words=words, run=run),
                -(-part["count"] // run),
                n=n,
                trees=trees,
                best=best,
                **part,
                **(join if word == words else {}),
            )
            for word in range(words + 1)
            for part in parts
        ]
        choose += [*flatten(scratch, parents), gather(parents, numbers, trees)]
        most_rounds = n.bit_length()  # A round at least halves the number of trees.
        for done in range(most_rounds):
            gpu.queue(choose)
            if m > _FEW_ROWS:
                if chosen.read(n)[0] == NONE:
                    break
                chosen.write(np.array([NONE]), n)
            progress.update(done / most_rounds)
        taken = chosen.read(0, n)
    return np.sort(taken[taken != NONE])
