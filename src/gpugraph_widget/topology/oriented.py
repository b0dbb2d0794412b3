"""The undirected graph with each edge kept only at its end of lower degree.

No row is then longer than the root of twice the number of edges, however large the hubs.
"""

from __future__ import annotations

from dataclasses import dataclass

from gpugraph_widget.gpu import Arena, Buffer, Kernel
from gpugraph_widget.primitives import compact, exclusive_scan, gather
from gpugraph_widget.topology.csr import Csr, Window

ORIENT = Kernel("topology/orient")


@dataclass(frozen=True)
class Oriented:
    csr: Csr
    owners: list[Buffer]
    """For each window, the node whose row each entry is in."""


def orient(arena: Arena, undirected: Csr) -> Oriented:
    gpu, windows, kept_owners = arena.gpu, [], []
    widest = max(len(window.neighbours) for window in undirected.windows)
    gpu.require("Orienting the edges", 4 * undirected.n_entries + 8 * widest)
    for window in undirected.windows:
        with Arena(gpu) as scratch:
            count, degrees = len(window.neighbours), undirected.device_degrees
            slots, owners = scratch.zeros(count + 1), scratch.zeros(count)
            gpu.queue([window.each_entry(ORIENT, degrees=degrees, slots=slots, owners=owners)])
            exclusive_scan(slots)
            offsets = arena.zeros(len(window.offsets))
            gpu.queue([gather(slots, window.offsets, offsets)])
            windows.append(
                Window(window.first_row, offsets, compact(arena, window.neighbours, slots))
            )
            kept_owners.append(compact(arena, owners, slots))
    return Oriented(Csr(arena, tuple(windows)), kept_owners)
