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


def cut_rows(
    offsets: NDArray[np.uint32], rows: NDArray[np.intp], length: int
) -> tuple[NDArray[np.intp], NDArray[np.uint32], NDArray[np.uint32], NDArray[np.uint32]]:
    """`rows` in parts of at most `length` entries; an empty row is one part.

    Gives each part's row, start and end, and how many parts its row has.
    """
    starts, ends = offsets[rows], offsets[1:][rows]
    counts = np.maximum(1, (ends - starts + (length - 1)) // length)
    # The sums may wrap, and the differences are right all the same.
    starts -= length * (np.cumsum(counts, dtype=np.uint32) - counts)
    which = np.arange(len(rows)).repeat(counts)
    starts = starts[which] + length * np.arange(len(which), dtype=np.uint32)
    return rows[which], starts, np.minimum(starts + length, ends[which]), counts[which]


def cut_segments(arena: Arena, offsets: list[NDArray[np.uint32]]) -> Segments:
    """The segments of the windows that have these `offsets`."""
    gpu, places = arena.gpu, sum(len(bounds) - 1 for bounds in offsets)
    entries = sum(int(bounds[-1]) for bounds in offsets)
    gpu.require("Sharing out the rows", 16 * (places + entries // SEGMENT))
    windows, joins, first_row, at_once = [], [], 0, gpu.max_binding // 16
    for bounds in offsets:
        rows, starts, ends, counts = cut_rows(bounds, np.arange(len(bounds) - 1), SEGMENT)
        nodes = (first_row + rows).astype(np.uint32)
        table, parts = np.column_stack([nodes, starts, ends, nodes]), np.flatnonzero(counts > 1)
        table[parts, 3] = np.arange(places, places + len(parts))
        firsts = parts[starts[parts] == bounds[rows[parts]]]
        node, place = table[firsts, 0], table[firsts, 3]
        joins.append(np.column_stack([node, place, place + counts[firsts]]))
        order = np.argsort((SEGMENT - (ends - starts)).astype(np.uint8), kind="stable")
        shares = np.split(order, range(at_once, len(order), at_once))
        windows.append([arena.upload(table.take(share, axis=0)) for share in shares])
        first_row, places = first_row + len(bounds) - 1, places + len(parts)
    return Segments(windows, arena.upload(np.concatenate(joins)), places)
