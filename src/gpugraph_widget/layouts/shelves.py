"""Squares side by side, in a strip that grows to the right."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

_SLACK = 1e-9


def shelve(sides: NDArray[np.float64], height: float) -> NDArray[np.float64]:
    """The centres of squares of `sides`, none above `height`, from the strip's top left corner.

    Large squares come first, and equal ones form blocks. The cost grows with the number of
    distinct sides.
    """
    centres = np.empty((len(sides), 2))
    order = np.argsort(-sides, kind="stable")
    free = [(0.0, 0.0, 2 * float(sides.sum()), height)]
    for waiting in np.split(order, np.flatnonzero(np.diff(sides[order])) + 1):
        side, left = float(sides[waiting[0]]), []
        for x, y, width, depth in free:
            rows = int(depth / side + _SLACK)
            count = min(len(waiting), rows * int(width / side + _SLACK))
            if not count:
                left.append((x, y, width, depth))
                continue
            places = np.column_stack(np.divmod(np.arange(count), rows))
            centres[waiting[:count]] = (x, y) + side * (places + 0.5)
            waiting, columns = waiting[count:], math.ceil(count / rows)
            used = side * (count - (columns - 1) * rows)
            left.append((x + (columns - 1) * side, y + used, side, depth - used))
            left.append((x + columns * side, y, width - columns * side, depth))
        free = left
    return centres
