"""CSR rows cut into segments of bounded length, so that many threads share a hub."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer

SEGMENT = 128


@dataclass(frozen=True)
class Segments:
    """Each segment has a place for its result: its node's, if it is the whole row, or else one of
    the places after the nodes'. `include/segment.wgsl` has the structs."""

    windows: list[list[Buffer]]
    """For each window, its segments from the longest down, in as many buffers as they need. Threads
    that run side by side thus have equal work."""
    joins: Buffer
    """For each row of several segments, their places."""
    places: int


def cut_segments(arena: Arena, offsets: list[NDArray[np.uint32]]) -> Segments:
    """The segments of the windows that have these `offsets`."""
    gpu, places = arena.gpu, sum(len(bounds) - 1 for bounds in offsets)
    entries = sum(int(bounds[-1]) for bounds in offsets)
    gpu.require("Sharing out the rows", 16 * (places + entries // SEGMENT))
    windows, joins, first_row, at_once = [], [], 0, gpu.max_binding // 16
    for bounds in offsets:
        counts = np.maximum(1, (np.diff(bounds) + SEGMENT - 1) // SEGMENT)
        rows = np.arange(len(counts), dtype=np.uint32).repeat(counts)
        table = np.empty((len(rows), 4), np.uint32)
        node, start, end, place = table.T
        node[:] = place[:] = first_row + rows
        start[:] = bounds[rows]
        parts, long = np.flatnonzero(counts[rows] > 1), np.flatnonzero(counts > 1)
        ends = places + np.cumsum(counts[long], dtype=np.int64)
        joins.append(np.column_stack([first_row + long, ends - counts[long], ends]))
        place[parts] = np.arange(places, places + len(parts))
        start[parts] += SEGMENT * (place[parts] - joins[-1][:, 1].repeat(counts[long])).astype("u4")
        np.minimum(start + SEGMENT, bounds[1:][rows], out=end)
        order = np.argsort((SEGMENT - (end - start)).astype(np.uint8), kind="stable")
        shares = np.split(order, range(at_once, len(order), at_once))
        windows.append([arena.upload(table.take(share, axis=0)) for share in shares])
        first_row, places = first_row + len(counts), places + len(parts)
    return Segments(windows, arena.upload(np.concatenate(joins)), places)
