"""What part of a layout a picture should show.

Force layouts throw small components into a far ring, beside which the rest is a dot. So besides
the box around every node there is one around the body: the core, which holds most edges, and all
that reaches out from it without a wide gap.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""

_SAMPLE = 20_000
_CORE = 0.9
"""The share of the edges' ends that lie in the core."""
_GAP = 1.25
"""A step outwards by this factor, with no node in between, ends the body."""
_WORTH_CROPPING = 1.4
"""Nodes are left out only if that enlarges the body by this factor."""


@dataclass(frozen=True)
class Framing:
    whole: Box
    body: Box
    outside: int
    """How many nodes `body` leaves out."""


def framing(positions: NDArray[np.float32], degrees: NDArray[np.uint32]) -> Framing:
    if not len(positions):
        return Framing((0, 0, 0, 0), (0, 0, 0, 0), 0)
    x, y = np.ascontiguousarray(positions.T)
    whole = _box(x, y)
    inside = _in_body(x, y, degrees)
    body = _box(x[inside], y[inside])
    if _side(whole) < _WORTH_CROPPING * _side(body) or not _side(body):
        return Framing(whole, whole, 0)
    return Framing(whole, body, len(x) - int(np.count_nonzero(inside)))


def _in_body(
    x: NDArray[np.float32], y: NDArray[np.float32], degrees: NDArray[np.uint32]
) -> NDArray[np.bool_]:
    sample = slice(None, None, len(x) // _SAMPLE + 1)
    weights = degrees[sample].astype(np.float64)
    if not weights.any():
        return np.ones(len(x), np.bool_)
    centre_x, centre_y = (float(np.average(axis[sample], weights=weights)) for axis in (x, y))
    distance = np.sqrt(np.square(x - centre_x) + np.square(y - centre_y))
    order = np.argsort(distance[sample])
    core = np.searchsorted(np.cumsum(weights[order]), _CORE * weights.sum())
    outwards = distance[sample][order[core:]]
    gaps = np.flatnonzero(outwards[1:] > _GAP * outwards[:-1])
    return distance <= _GAP * outwards[gaps[0] if len(gaps) else -1]


def _box(x: NDArray[np.float32], y: NDArray[np.float32]) -> Box:
    return float(x.min()), float(y.min()), float(x.max()), float(y.max())


def _side(box: Box) -> float:
    return max(box[2] - box[0], box[3] - box[1])
