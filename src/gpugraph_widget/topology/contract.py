"""Merging groups of nodes into single nodes."""

from __future__ import annotations

import numpy as np

from gpugraph_widget.gpu import Arena, Buffer, Kernel
from gpugraph_widget.topology.build import EdgeRows, build_weighted_csr
from gpugraph_widget.topology.csr import Csr
from gpugraph_widget.topology.entries import SortedEntries

RELABEL = Kernel("topology/relabel")


def contract(
    arena: Arena, csr: Csr, weights: list[Buffer] | None, groups: Buffer, n_groups: int
) -> tuple[Csr, list[Buffer]]:
    """The graph of the groups, whose edges weigh the sum of those between their members."""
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
            entries = SortedEntries(scratch, tables[0], n_groups, range(n_groups))
            window, summed = entries.summed_window(arena)
            return Csr(arena, (window,)), [summed]
        # A group's entries can lie in any window, so the host cuts new ones.
        columns, rows, *values = (
            np.concatenate(gpu.read(*all_)) for all_ in zip(*tables, strict=True)
        )
    apart = rows != columns
    edges = EdgeRows(n_groups, rows[apart], columns[apart], symmetric=False)
    return build_weighted_csr(arena, edges, *(column[apart] for column in values))
