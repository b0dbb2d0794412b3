"""Positions that are hard for a grid: each takes a count and a dimension, and gives an array."""

from __future__ import annotations

import numpy as np


def _cloud(n: int, dim: int) -> np.ndarray:
    return np.random.default_rng(0).normal(0, 1000, (n, dim))


def dense_core(n: int, dim: int) -> np.ndarray:
    """Nine nodes in ten within a thousandth of the radius, off centre."""
    xy = _cloud(n, dim)
    xy[n // 10 :] = xy[n // 10 :] / 1000 + 300
    return xy


def far_outliers(n: int, dim: int) -> np.ndarray:
    """One node in fifty at up to a hundred thousand radii."""
    xy = _cloud(n, dim)
    xy[::50] *= np.geomspace(10, 1e5, len(xy[::50]))[:, None]
    return xy


def coincident(n: int, dim: int) -> np.ndarray:
    """A third of the nodes on one point, and a third in piles of forty."""
    xy = _cloud(n, dim)
    xy[: n // 3] = xy[0]
    piled = np.arange(n // 3, 2 * n // 3)
    xy[piled] = xy[np.maximum(piled // 40 * 40, n // 3)]
    return xy


def mostly_coincident(n: int, dim: int) -> np.ndarray:
    """Two thirds of the nodes on one point near the middle, where the others' forces cancel."""
    xy = _cloud(n, dim)
    xy[: 2 * n // 3] = xy[0]
    return xy


def far_clusters(n: int, dim: int) -> np.ndarray:
    """Five clusters, a thousand of their radii apart."""
    return _cloud(n, dim) + 1000 * _cloud(5, dim)[np.arange(n) % 5]


def line(n: int, dim: int) -> np.ndarray:
    """Every cell is a needle, and the forces from the two sides nearly cancel."""
    return _cloud(n, dim)[:, :1] * [1, 0.5, 0.3][:dim]


STATES = {
    state.__name__: state
    for state in (dense_core, far_outliers, coincident, mostly_coincident, far_clusters)
}
