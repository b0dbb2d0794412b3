"""Node sizes, as fractions of the picture's side."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

SIDE = 520
"""Sizes that are given in pixels hold for a picture whose shorter side is this long."""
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
    radii = _fitting_radii(contrast**level, contrast)
    return NodeSizes(np.rint(255 * level).astype(np.uint8), radii)


def radii_for(shares: NDArray[np.float64]) -> tuple[float, float]:
    """The least and greatest radius that suit nodes which lie at `shares` of the way between.

    The fewer nodes are large, the larger they may be.
    """
    typical = np.sqrt(np.mean(np.square(shares))) if shares.any() else 1
    contrast = float(np.clip(1.6 / typical, _LEAST_CONTRAST, _MOST_CONTRAST))
    return _fitting_radii(1 + (contrast - 1) * shares, contrast)


def levels_at(shares: NDArray[np.float64], radii: tuple[float, float]) -> NDArray[np.uint8]:
    """The levels of the radii that lie at `shares` of the way from the least to the greatest."""
    growth = radii[1] / radii[0] - 1
    level = np.log1p(growth * shares) / np.log1p(growth) if growth else shares
    return np.rint(255 * level).astype(np.uint8)


def _fitting_radii(relative: NDArray[np.float64], contrast: float) -> tuple[float, float]:
    area = np.pi * max(np.sum(np.square(relative)), 1)
    small = min(np.sqrt(_COVER / area), _LARGEST_PLAIN)
    return float(small), float(min(small * contrast, _LARGEST))
