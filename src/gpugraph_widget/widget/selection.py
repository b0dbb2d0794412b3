"""The selected nodes, and the trait that shows them as rows of the node table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import traitlets
from numpy.typing import NDArray

from gpugraph_widget.tables import node_set
from gpugraph_widget.widget import wire


@dataclass(frozen=True, eq=False)
class Selection:
    nodes: NDArray[np.intp]
    """Rising, or in the order of their path."""
    is_path: bool = False

    def edges(
        self, sources: NDArray[np.uint32], targets: NDArray[np.uint32], n_nodes: int, directed: bool
    ) -> NDArray[np.intp]:
        """The places of the edges that it lights."""
        places = np.full(n_nodes, -1, np.int32)
        places[self.nodes] = np.arange(len(self.nodes))
        found = np.flatnonzero((places[sources] >= 0) & (places[targets] >= 0))
        if not self.is_path:
            return found
        starts, ends = places[sources[found]], places[targets[found]]
        along = (ends - starts if directed else abs(ends - starts)) == 1
        return np.asarray(found[along][np.argsort(starts[along] + ends[along])])

    def message(self, n_nodes: int) -> wire.Message:
        path = {"path": self.nodes.tolist()} if self.is_path else {}
        return wire.nodes_message("selection", self.nodes, n_nodes, **path)


NOTHING = Selection(np.zeros(0, np.intp))


def chosen_nodes(nodes: pd.DataFrame, value: object) -> NDArray[np.intp]:
    """What `node_set` takes; or some rows of a table that is indexed by id; or None for none."""
    if value is None:
        return NOTHING.nodes
    if isinstance(value, pd.DataFrame):
        if value.index.name != nodes.index.name and len(value):
            raise ValueError(
                f"A table picks nodes by its index, which must be named {nodes.index.name!r} like "
                "that of nodes. Pass its column of ids instead."
            )
        value = value.index
    return node_set(nodes, value)


class SelectionTrait(traitlets.TraitType[pd.DataFrame, object]):
    """Read afresh each time, so that it has the columns that the node table has now."""

    def get(self, owner: Any, cls: object = None) -> pd.DataFrame:
        return pd.DataFrame(owner.nodes.take(owner._selection.nodes))

    def set(self, owner: Any, value: object) -> None:
        owner._select(Selection(chosen_nodes(owner.nodes, value)))
