"""Where the nodes start."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.topology import Csr

_MAX_HOPS = 2000
"""Nodes further than this from any given one start at random, like those of other components."""


def random_start(n: int, radius: float, rng: np.random.Generator) -> NDArray[np.float32]:
    return (rng.random((n, 2), np.float32) - np.float32(0.5)) * np.float32(2 * radius)


def start_around(
    csr: Csr,
    given: NDArray[np.intp],
    places: NDArray[np.float64],
    radius: float,
    rng: np.random.Generator,
) -> NDArray[np.float32]:
    """The `given` nodes at `places`, and the rest, hop by hop, beside their placed neighbours."""
    degrees = csr.degrees.astype(np.intp)
    n = len(degrees)
    radius = float(places.std(axis=0).max()) or radius
    positions = random_start(n, radius, rng)
    positions += places.mean(axis=0)
    positions[given] = places
    if len(given) == n:
        return positions

    neighbours, ends = csr.neighbours(), np.cumsum(degrees)
    placed = np.zeros(n, bool)
    frontier = np.sort(given)
    for _ in range(_MAX_HOPS):
        placed[frontier] = True
        counts = degrees[frontier]
        entries = np.repeat(ends[frontier] - np.cumsum(counts), counts) + np.arange(counts.sum())
        fresh = ~placed[neighbours[entries]]
        if not fresh.any():
            break
        anchors = positions[np.repeat(frontier, counts)[fresh]]
        frontier, reached = np.unique(neighbours[entries[fresh]], return_inverse=True)
        sums = np.column_stack([np.bincount(reached, axis) for axis in anchors.T])
        scatter = random_start(len(frontier), radius / np.sqrt(n), rng)
        positions[frontier] = sums / np.bincount(reached)[:, None] + scatter
    return positions
