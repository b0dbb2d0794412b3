"""Where the nodes start."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.layouts.iteration import FORCE_KINDS, Iteration
from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.models import Model
from gpugraph_widget.layouts.space import Points
from gpugraph_widget.topology import Csr

_MAX_HOPS = 2000
"""Nodes further than this from any given one start at random, like those of other components."""


def scatter(shape: tuple[int, int], radius: float, rng: np.random.Generator) -> Points:
    return (rng.random(shape, np.float32) - np.float32(0.5)) * np.float32(2 * radius)


def random_start(level: Level, model: Model, dim: int, rng: np.random.Generator) -> Points:
    """Each part scattered about the origin, as widely as suits its size."""
    parts, radius = level.parts, model.natural_radius(level)
    positions = scatter((len(level), dim), radius, rng)
    radii = model.edge_length(parts.sums(level.masses), level.bulks) * (parts.sizes > 1)
    positions[parts.satellites] *= parts.spread(radii / radius)[:, None]
    return positions


def start_around(
    csr: Csr,
    given: NDArray[np.intp],
    places: NDArray[np.float64],
    radius: float,
    rng: np.random.Generator,
) -> Points:
    """The `given` nodes at `places`, and the rest, hop by hop, beside their placed neighbours."""
    degrees = csr.degrees.astype(np.intp)
    n, dim = len(degrees), places.shape[1]
    radius = float(places.std(axis=0).max()) or radius
    positions = scatter((n, dim), radius, rng)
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
        offsets = scatter((len(frontier), dim), radius / np.sqrt(n), rng)
        positions[frontier] = sums / np.bincount(reached)[:, None] + offsets
    return positions


def rescale(iteration: Iteration, level: Level, positions: Points) -> None:
    """Grow or shrink another model's layout until its forces, on the whole, do neither."""
    main = level.parts.main
    for _ in range(8):
        offsets = positions[main].astype(np.float64)
        offsets -= offsets.mean(axis=0)
        outwards, *inwards = (np.vdot(offsets, iteration.forces(k)[main]) for k in FORCE_KINDS)
        if not outwards > 0:
            return
        # Compressed springs push outwards too.
        ratio = outwards / -sum(inwards) if sum(inwards) < 0 else 8.0
        if abs(math.log(ratio)) < 0.2:
            return
        positions = positions * np.float32(np.clip(ratio ** (1 / 3), 1e-2, 1e2))
        iteration.nodes.move_all(positions)
