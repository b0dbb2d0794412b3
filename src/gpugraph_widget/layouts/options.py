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
    ids: pd.Index[Any], positions: object, dim: int, flat_too: bool = False
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The numbers of the nodes that `positions` places, and where.

    With `flat_too`, positions in the plane do for a layout in space, and have a z of 0.
    """
    numbers, places = node_positions(ids, positions)
    found = places.shape[1]
    if len(places) and found != dim and not (flat_too and found < dim):
        remedy = "Pass dim=3, or leave z out." if found > dim else "Give z as well."
        raise ValueError(f"The positions have {found} coordinates, and the layout {dim}. {remedy}")
    places = np.pad(places, [(0, 0), (0, 1)])[:, :dim]
    if len(places) and (largest := np.abs(places).max()) > MAX_COORDINATE:
        raise ValueError(
            f"Coordinates must lie within ±{MAX_COORDINATE:g}, and one is {largest:g}. "
            "Scale the positions down."
        )
    return numbers, places


def check_masses(nodes: pd.DataFrame, node_mass: object) -> NDArray[np.float64] | None:
    """`node_mass` for each node, or NaN where it gives no value."""
    if node_mass is None:
        return None
    masses = node_numbers(nodes, node_mass, "node_mass")
    low, high = MASS_LIMITS
    if len(bad := np.flatnonzero((masses < low) | (masses > high))):
        raise ValueError(
            f"node_mass must be between {low:g} and {high:g}, but {len(bad):,} of its values are "
            f"not, such as {masses[bad[0]]:g} for node {nodes.index[bad[:1]].tolist()[0]!r}. "
            "Shift or scale them; for counts, add 1."
        )
    return masses


def check_radii(nodes: pd.DataFrame, radii: object) -> NDArray[np.float64]:
    fractions = node_numbers(nodes, radii, "radii")
    if not ((fractions >= 0) & (fractions <= 1)).all():
        raise ValueError("radii must give each node a fraction of the picture's side, from 0 to 1.")
    return fractions
