"""Node sizes from degrees."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_COVER = 0.05
"""The share of a square picture that the nodes would cover if none overlapped."""
_LARGEST = 0.026
_LARGEST_PLAIN = 0.016
"""Limits on the radius of a hub and of a least node, as fractions of the picture's side."""
_LEAST_CONTRAST = 2.5
"""The top level is at least this many times the radius of the lowest, so a mesh has no hubs."""
_MOST_CONTRAST = 30


@dataclass(frozen=True)
class NodeSizes:
    levels: NDArray[np.uint8]
    """For each node, from 0 for the smaller of `radii` to 255 for the larger, in equal ratios."""
    radii: tuple[float, float]
    """As fractions of the picture's side."""

    def fractions(self) -> NDArray[np.float64]:
        """Each node's radius, as a fraction of the picture's side."""
        small, large = self.radii
        return np.geomspace(small, large, 256).take(self.levels)


def sizes_by_degree(degrees: NDArray[np.uint32]) -> NodeSizes:
    """Area grows with degree, and all nodes together take about the same room in any graph."""
    if not len(degrees):
        return NodeSizes(np.zeros(0, np.uint8), (_LARGEST_PLAIN, _LARGEST_PLAIN))
    log_radius = np.log(degrees + 1.0) / 2
    log_radius -= log_radius.min()
    span = max(log_radius.max(), np.log(_LEAST_CONTRAST))
    level = log_radius / span
    contrast = min(np.exp(span), _MOST_CONTRAST)
    area = np.pi * np.sum(contrast ** (2 * level))
    small = min(np.sqrt(_COVER / area), _LARGEST_PLAIN)
    large = min(small * contrast, _LARGEST)
    return NodeSizes(np.rint(255 * level).astype(np.uint8), (float(small), float(large)))
