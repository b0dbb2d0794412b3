"""Checking a layout's per-node arguments, before anything is changed or allocated."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.tables import node_numbers, node_positions

# Within these limits no force overflows 32 bits.
MAX_COORDINATE = 1e9
MASS_LIMITS = (1e-6, 1e9)


def check_positions(
    ids: pd.Index[Any], positions: object
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The numbers of the nodes that `positions` places, and where."""
    numbers, places = node_positions(ids, positions)
    if len(places) and (largest := np.abs(places).max()) > MAX_COORDINATE:
        raise ValueError(
            f"Coordinates must lie within ±{MAX_COORDINATE:g}, and one is {largest:g}. "
            "Scale the positions down."
        )
    return numbers, places


def check_masses(
    nodes: pd.DataFrame, node_mass: object, degrees: NDArray[np.uint32]
) -> NDArray[np.float64]:
    """`node_mass` where it gives a value, and one more than the degree elsewhere."""
    usual = degrees.astype(np.float64) + 1
    if node_mass is None:
        return usual
    masses = node_numbers(nodes, node_mass, "node_mass")
    low, high = MASS_LIMITS
    if len(bad := np.flatnonzero((masses < low) | (masses > high))):
        raise ValueError(
            f"node_mass must be between {low:g} and {high:g}, but {len(bad):,} of its values are "
            f"not, such as {masses[bad[0]]:g} for node {nodes.index[bad[:1]].tolist()[0]!r}. "
            "Shift or scale them; for counts, add 1."
        )
    return np.where(np.isnan(masses), usual, masses)
