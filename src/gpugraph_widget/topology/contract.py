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
        return part.window(arena), part.weights(arena, "sum")

    gpu = arena.gpu
    gpu.require("Contracting the graph", 28 * csr.n_entries)
    with Arena(gpu) as scratch:
        tables = []
        for k, window in enumerate(csr.windows):
            table = [scratch.zeros(len(window.neighbours), kind) for kind in ("u4", "u4", "f4")]
            buffers = dict(zip(("to_groups", "from_groups", "new_weights"), table, strict=True))
            buffers |= {"weights": weights[k]} if weights else {}
            gpu.queue(
                [window.each_entry(RELABEL(weighted=bool(weights)), groups=groups, **buffers)]
            )
            tables.append(table)
        if len(tables) == 1:
            built = [keep(SortedEntries(scratch, tables[0], n_groups, range(n_groups)))]
        else:
            # A group's entries can lie in any window, so the host cuts new ones.
            columns, rows, values = (
                np.concatenate(gpu.read(*all_)) for all_ in zip(*tables, strict=True)
            )
            scratch.close()
            apart = rows != columns
            edges = EdgeRows(n_groups, rows[apart], columns[apart], symmetric=False)
            built = map_windows(gpu, edges, keep, values[apart])
    return Csr(arena, tuple(window for window, _ in built)), [summed for _, summed in built]
