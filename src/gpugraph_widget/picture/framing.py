"""What part of a layout a picture should show.

Force layouts can throw a few nodes far out, beside which the rest is a dot. So besides the box
around every node there is one around the body: the core, which holds most edges, and all that
reaches out from it without a wide gap.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.layouts.space import bounds

Box = tuple[float, ...]
"""The lowest value on each axis, then the highest: in a plane, left, bottom, right and top."""

_SAMPLE = 20_000
_CORE = 0.9
"""The share of the edges' ends that lie in the core."""
_GAP = 1.25
"""A step outwards by this factor, with no node in between, ends the body."""
_STRAGGLERS = 0.002
_MANY = 5_000
"""With more nodes than this, the body also leaves that share of stragglers beyond each side."""
_WORTH_CROPPING = (100, _MANY), (4, 1.25)
"""By the number of nodes, the factor by which leaving some out must shrink the box."""


@dataclass(frozen=True)
class Framing:
    whole: Box
    body: Box


def framing(positions: NDArray[np.float32], degrees: NDArray[np.uint32]) -> Framing:
    """The boxes of `positions`, which has a row of two or three coordinates for each node."""
    if not len(positions):
        nothing = (0.0,) * (2 * positions.shape[1])
        return Framing(nothing, nothing)
    whole, step = _box(positions), len(positions) // _SAMPLE + 1
    sample = positions[::step]
    inside = _in_body(list(sample.T), degrees[::step])
    body = _box(sample[inside], _STRAGGLERS if len(positions) > _MANY else 0)
    factor = np.interp(len(positions), *_WORTH_CROPPING)
    # Of a few nodes each one counts, and a narrow box is no harm.
    sides = _sides(body) if len(positions) > _MANY else _sides(body).max()
    worth_it = sides.any() and (_sides(whole) > factor * sides).any()
    return Framing(whole, body if worth_it else whole)


def _in_body(axes: list[NDArray[np.float32]], degrees: NDArray[np.uint32]) -> NDArray[np.bool_]:
    weights = degrees.astype(np.float64)
    if not weights.any():
        return np.ones(len(degrees), np.bool_)
    offsets = (axis - float(np.average(axis, weights=weights)) for axis in axes)
    distance = np.sqrt(sum(map(np.square, offsets)))
    order = np.argsort(distance)
    core = np.searchsorted(np.cumsum(weights[order]), _CORE * weights.sum())
    outwards = distance[order[core:]]
    gaps = np.flatnonzero(outwards[1:] > _GAP * outwards[:-1])
    return np.asarray(distance <= _GAP * outwards[gaps[0] if len(gaps) else -1])


def _box(points: NDArray[np.float32], trim: float = 0) -> Box:
    """The box that leaves the share `trim` of the points beyond each side."""
    corners = np.quantile(points, [trim, 1 - trim], axis=0) if trim else bounds(points)
    return tuple(np.ravel(corners).tolist())


def _sides(box: Box) -> NDArray[np.float64]:
    lows, highs = np.reshape(box, (2, -1))
    return np.asarray(highs - lows)
