"""Merging groups of nodes into single nodes."""

from __future__ import annotations

import numpy as np

from gpugraph_widget.gpu import Arena, Buffer, Kernel
from gpugraph_widget.topology.build import EdgeRows, map_windows
from gpugraph_widget.topology.csr import Csr, Window
from gpugraph_widget.topology.entries import SortedEntries

RELABEL = Kernel("topology/relabel")


def contract(
    arena: Arena, csr: Csr, weights: list[Buffer] | None, groups: Buffer, n_groups: int
) -> tuple[Csr, list[Buffer]]:
    """The graph of the groups, whose edges weigh the sum of those between their members."""

    def keep(part: SortedEntries) -> tuple[Window, Buffer]:
        summed = part.weights(arena, "sum")
        return part.window(arena), summed

    gpu = arena.gpu
    gpu.require("Contracting the graph", 24 * csr.n_entries)
    with Arena(gpu) as scratch:
        tables = []
        kinds = [("to_groups", "u4"), ("from_groups", "u4"), ("new_weights", "f4")]
        kinds = kinds if weights else kinds[:2]
        for k, window in enumerate(csr.windows):
            buffers = {name: scratch.zeros(len(window.neighbours), kind) for name, kind in kinds}
            given = {"groups": groups, **({"weights": weights[k]} if weights else {})}
            gpu.queue([window.each_entry(RELABEL(weighted=bool(weights)), **given, **buffers)])
            tables.append(list(buffers.values()))
        if len(tables) == 1:
            built = [keep(SortedEntries(scratch, tables[0], n_groups, range(n_groups)))]
        else:
            # A group's entries can lie in any window, so the host cuts new ones.
            columns, rows, *values = (
                np.concatenate(gpu.read(*all_)) for all_ in zip(*tables, strict=True)
            )
            scratch.close()
            apart = rows != columns
            edges = EdgeRows(n_groups, rows[apart], columns[apart], symmetric=False)
            built = map_windows(gpu, edges, keep, *(column[apart] for column in values))
    return Csr(arena, tuple(window for window, _ in built)), [summed for _, summed in built]
