"""The product of a sparse matrix and a vector, with sums in a fixed order."""

from __future__ import annotations

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel
from gpugraph_widget.topology import Matrix

SUM = Kernel("algorithms/product_sum")
JOIN = Kernel("algorithms/product_join")
LOOPS = Kernel("algorithms/product_loops")
LANES = {"hardware": 4, "software": 1}
"""Threads for a segment."""
_HANDS = {"hardware": 1, "software": 16}
"""lavapipe gives each core one run of the workgroups, and the longest segments come first."""


def product(
    arena: Arena, matrix: Matrix, vector: Buffer, stop: Buffer | None = None, alike: bool = False
) -> tuple[list[Dispatch], Buffer]:
    """The work that multiplies, and the buffer whose first rows it leaves the result in.

    The work is skipped once the first word of `stop` is set. With `alike`, `vector` holds labels,
    and a row sums its weights to the nodes of its own label.
    """
    gpu, segments = arena.gpu, matrix.csr.segments
    lanes, sums = LANES[gpu.adapter.tuning], arena.zeros(segments.places, "f4")
    shared = {"sums": sums, "stop": arena.zeros(1) if stop is None else stop}
    hands = _HANDS[gpu.adapter.tuning]
    work = [
        gpu.bind(
            SUM(lanes=lanes, hands=hands, weighted=bool(matrix.weights), alike=alike),
            256 * hands * per_hand,
            count=len(table),
            per_hand=per_hand,
            segments=table,
            neighbours=window.neighbours,
            vector=vector,
            **matrix.weights_of(k),
            **shared,
        )
        for k, window in enumerate(matrix.csr.windows)
        for table in segments.windows[k]
        if (per_hand := -(-lanes * len(table) // (256 * hands)))
    ]
    if count := len(segments.joins):
        work.append(gpu.bind(JOIN, count, count=count, joins=segments.joins, **shared))
    if count := len(matrix.loop_nodes):
        loops = {"nodes": matrix.loop_nodes, "weights": matrix.loop_weights, "vector": vector}
        work.append(gpu.bind(LOOPS(alike=alike), count, count=count, **loops, **shared))
    return work, sums
