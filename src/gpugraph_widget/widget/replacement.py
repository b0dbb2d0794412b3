"""What new data takes over from the data that it replaces."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_list_like

from gpugraph_widget.layouts.simulation import Simulation
from gpugraph_widget.tables import locate, per_item


class Survivors:
    """The nodes that are among both the `old` and the `new` ids."""

    def __init__(self, old: pd.Index[Any], new: pd.Index[Any]) -> None:
        self._old, self._new = old, new
        remaining = per_item.remaining_nodes(np.arange(len(old)), old, new)
        self._before = remaining.to_numpy(np.intp)
        self._after = locate(new, remaining.index)

    def renumbered(self, nodes: NDArray[np.intp]) -> NDArray[np.intp]:
        """The rising new numbers of those of `nodes` that remain."""
        return np.sort(self._after[np.isin(self._before, nodes)])

    def columns(self, table: pd.DataFrame) -> pd.DataFrame:
        """`table`, which has a row for each old node, with one for each new node."""
        rows = table.take(self._before).set_axis(self._after)
        if len(rows) < len(self._new):
            # A gap would turn integers into floats, and flags into objects.
            for at, kind in enumerate(rows.dtypes):
                if kind.kind in "iub":
                    rows.isetitem(at, rows.iloc[:, at].convert_dtypes().array)
        return rows.reindex(range(len(self._new))).set_axis(self._new)

    def layout_arguments(self, last: Simulation, given: Mapping[str, Any]) -> dict[str, Any]:
        """Arguments with which a layout carries on from `last`, which was `given` those."""
        arguments = {name: given[name] for name in given.keys() - last.parameters.keys()}
        if is_list_like(mass := arguments.get("node_mass")):
            arguments["node_mass"] = per_item.remaining_nodes(mass, self._old, self._new)
        places = last.positions.take(self._before).set_axis(self._new[self._after])
        pins = self.renumbered(locate(self._old, last.pinned))
        return {
            **arguments,
            "positions": places if len(places) else None,
            "pinned": self._new[pins],
        }
