"""Points in two or three dimensions, on the host and as the device stores them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float32]
"""A row for each node, and a column for each axis."""

WIDTH = {2: 2, 3: 4}
"""Floats in a row of an array of `Vec`, by dimension."""


def padded(points: NDArray[np.floating[Any]]) -> NDArray[np.floating[Any]]:
    """Rows as an array of `Vec` has them."""
    return points if points.shape[1] == 2 else np.pad(points, [(0, 0), (0, 1)])


def trimmed(rows: NDArray[np.float32]) -> Points:
    return np.ascontiguousarray(rows[:, :3])


def bounds(points: Points) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The lowest and the highest corner. NumPy is far quicker by columns than along axis 0."""
    axes = np.ascontiguousarray(points.T)
    return axes.min(axis=1).astype(float), axes.max(axis=1).astype(float)
