"""Points in two or three dimensions, on the host and as the device stores them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float32]
"""A row for each node, and a column for each axis."""

WIDTH = {2: 2, 3: 4}
"""Floats in a row of an array of `Vec`, by dimension."""
_WIDE = 256
"""Points are taken so many to a row, since NumPy is slow on short rows."""


def padded(points: NDArray[np.floating[Any]]) -> NDArray[np.floating[Any]]:
    """Rows as an array of `Vec` has them."""
    return points if points.shape[1] == 2 else np.pad(points, [(0, 0), (0, 1)])


def trimmed(rows: NDArray[np.float32]) -> Points:
    return np.ascontiguousarray(rows[:, :3])


def bounds(points: Points) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The lowest and the highest corner."""
    dim, rest = points.shape[1], len(points) % _WIDE
    if len(points) > _WIDE:
        wide = points[rest:].reshape(-1, _WIDE * dim)
        points = np.vstack([points[:rest], np.reshape([wide.min(0), wide.max(0)], (-1, dim))])
    return points.min(axis=0).astype(float), points.max(axis=0).astype(float)
