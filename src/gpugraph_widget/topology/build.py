"""A table's edge rows to CSR, in as many windows as they need."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer, Gpu, GpuError, Kernel
from gpugraph_widget.topology.csr import Csr
from gpugraph_widget.topology.entries import SortedEntries

T = TypeVar("T")
MIRROR = Kernel("topology/mirror")


@dataclass(frozen=True)
class EdgeRows:
    """Edges as the table lists them; each stands for both directions if `symmetric`."""

    n_nodes: int
    source: NDArray[np.uint32]
    target: NDArray[np.uint32]
    symmetric: bool


def build_csr(arena: Arena, edges: EdgeRows) -> Csr:
    """The CSR of `edges` without loops and repeats, in buffers that `arena` owns."""
    return Csr(arena, tuple(map_windows(arena.gpu, edges, lambda part: part.window(arena))))


def merge_weights(
    arena: Arena, edges: EdgeRows, weights: NDArray[np.float32], how: Literal["sum", "min"]
) -> list[Buffer]:
    """For each window, the sum or minimum of the rows' `weights` behind each entry.

    With two rows of `weights`, the second is for the mirrored entries.
    """
    return map_windows(arena.gpu, edges, lambda part: part.weights(arena, how), weights)


def build_weighted_csr(
    arena: Arena, edges: EdgeRows, *weights: NDArray[np.float32]
) -> tuple[Csr, list[Buffer]]:
    """Both at once, with the `weights` behind each entry summed, or its rows counted."""
    built = map_windows(arena.gpu, edges, lambda part: part.summed_window(arena), *weights)
    return Csr(arena, tuple(window for window, _ in built)), [summed for _, summed in built]


def _windows(gpu: Gpu, edges: EdgeRows) -> Iterator[tuple[range, list[NDArray[np.intp]] | None]]:
    """Ranges of nodes whose entries fit one binding. With each, the edge rows whose source lies in
    it and, if symmetric, those whose target does; or None for all rows."""
    capacity = (gpu.max_binding // 4 - 1) // (1 + edges.symmetric)
    if len(edges.source) <= capacity:
        yield range(edges.n_nodes), None
        return
    ends = (edges.source, edges.target)[: 1 + edges.symmetric]
    load = np.sum([np.bincount(end, minlength=edges.n_nodes) for end in ends], axis=0)
    if load.max() > capacity:
        raise GpuError(
            f"One node is in {load.max():,} edge rows, and {gpu.adapter.name} takes at most "
            f"{capacity:,}. If rows repeat, sum them with groupby first."
        )
    before, cuts = np.concatenate([[0], np.cumsum(load)]), [0]
    while cuts[-1] < edges.n_nodes:
        cuts.append(int(np.searchsorted(before, before[cuts[-1]] + capacity, "right")) - 1)
    for first, end in pairwise(cuts):
        chosen = [np.flatnonzero((nodes >= first) & (nodes < end)) for nodes in ends]
        yield range(first, end), chosen


def map_windows(
    gpu: Gpu, edges: EdgeRows, use: Callable[[SortedEntries], T], *weights: NDArray[np.float32]
) -> list[T]:
    """What `use` makes of each window's entries, which exist one window at a time."""
    made = []
    entries = len(edges.source) * (1 + edges.symmetric)
    sorting = 2 * (2 + len(weights)) * min(4 * entries, gpu.max_binding)
    offsets = 4 * edges.n_nodes + 4
    gpu.require("Building the graph", 4 * entries + offsets + sorting, largest=offsets)
    # The columns, rows and weights of the entries as listed, and then of the mirrored ones.
    fields = [(edges.target, edges.source), (edges.source, edges.target)]
    fields += [(ways[0], ways[-1]) for ways in map(np.atleast_2d, weights)]
    for span, chosen in _windows(gpu, edges):
        with Arena(gpu) as scratch:
            if chosen is None:
                table = _all_entries(scratch, fields, edges.symmetric)
            else:
                parts = ([pair[k][rows] for k, rows in enumerate(chosen)] for pair in fields)
                table = [scratch.upload(np.concatenate(part), part[0].dtype) for part in parts]
            made.append(use(SortedEntries(scratch, table, edges.n_nodes, span)))
    return made


def _all_entries(
    scratch: Arena, fields: Sequence[tuple[NDArray[Any], NDArray[Any]]], symmetric: bool
) -> list[Buffer]:
    """The ends are mirrored on the device, which halves what is sent."""
    half = len(fields[0][0])
    table = [scratch.zeros(half * (1 + symmetric), listed.dtype) for listed, _ in fields]
    for buffer, (listed, _) in zip(table, fields, strict=True):
        buffer.write(listed)
    if symmetric:
        scratch.gpu.run(MIRROR, half, columns=table[0], rows=table[1], half=half)
        for buffer, (_, mirrored) in zip(table[2:], fields[2:], strict=True):
            buffer.write(mirrored, half)
    return table
