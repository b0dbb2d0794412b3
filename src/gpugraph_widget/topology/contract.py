"""Merging groups of nodes into single nodes."""

from __future__ import annotations

import numpy as np

from gpugraph_widget.gpu import Arena, Buffer, Kernel
from gpugraph_widget.primitives import exclusive_scan
from gpugraph_widget.topology.build import EdgeRows, build_weighted_csr
from gpugraph_widget.topology.csr import Csr, Window
from gpugraph_widget.topology.entries import SortedEntries

RELABEL = Kernel("topology/relabel")


def contract(
    arena: Arena, csr: Csr, weights: list[Buffer] | None, groups: Buffer, n_groups: int
) -> tuple[Csr, list[Buffer]]:
    """The graph of the groups, whose edges weigh the sum of those between their members."""
    gpu = arena.gpu
    with Arena(gpu) as scratch:
        tables = [
            _between_groups(scratch, window, weights[k] if weights else None, groups)
            for k, window in enumerate(csr.windows)
        ]
        if len(tables) == 1:
            entries = SortedEntries(scratch, tables[0], n_groups, range(n_groups))
            window, summed = entries.summed_window(arena)
            return Csr(arena, (window,)), [summed]
        # A group's entries can lie in any window, so the host cuts new ones.
        columns, rows, *values = (
            np.concatenate(gpu.read(*all_)) for all_ in zip(*tables, strict=True)
        )
    return build_weighted_csr(arena, EdgeRows(n_groups, rows, columns, symmetric=False), *values)


def _between_groups(
    arena: Arena, window: Window, weights: Buffer | None, groups: Buffer
) -> list[Buffer]:
    """The columns, rows and any weights of the entries that join two groups, often a small part."""
    gpu, slots = arena.gpu, arena.zeros(window.entry_threads + 1)
    gpu.queue([window.each_entry(RELABEL(listing=False), groups=groups, slots=slots)])
    exclusive_scan(slots)
    count = int(slots.read(window.entry_threads)[0])
    gpu.require("Contracting the graph", 24 * count)
    table = {"to_groups": arena.zeros(count), "from_groups": arena.zeros(count)}
    given = {"groups": groups, "slots": slots}
    if weights is not None:
        table["new_weights"], given["weights"] = arena.zeros(count, "f4"), weights
    kernel = RELABEL(listing=True, weighted=weights is not None)
    gpu.queue([window.each_entry(kernel, **given, **table)])
    slots.free()
    return list(table.values())
