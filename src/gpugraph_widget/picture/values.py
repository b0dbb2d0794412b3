"""What a channel was given, as one value for each node or edge of a graph."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype, is_list_like

from gpugraph_widget.analyses import COLUMNS
from gpugraph_widget.graph import Graph
from gpugraph_widget.picture.markers import FORMS
from gpugraph_widget.suggest import did_you_mean
from gpugraph_widget.tables import node_set, per_item
from gpugraph_widget.tables.headers import column_at, columns_of, find_column
from gpugraph_widget.tables.messages import shown


def drawn_ends(graph: Graph) -> per_item.Ends:
    """`edge_ends()`, kept with the graph for the canvas, the style and each saved picture."""
    return graph.topology.view("drawn ends", lambda _: graph.topology.edge_ends())


class Values:
    """Reads channels against `graph` and the node table that `nodes` returns.

    A channel's name, such as "edge_size", tells whether it is about nodes or edges. Edges come out
    in the order of `ends`.
    """

    def __init__(self, graph: Graph, nodes: Callable[[], pd.DataFrame]) -> None:
        self.graph, self.nodes = graph, nodes
        self.ids = graph.topology.tables.nodes.index

    @property
    def ends(self) -> per_item.Ends:
        return drawn_ends(self.graph)

    @cached_property
    def _edge_rows(self) -> NDArray[np.intp]:
        """The row of `graph.edges` for each edge of `ends`. Those rows go by first appearance."""
        order, starts = self.graph.topology.row_groups()
        first = order[starts[:-1]]
        is_first = np.zeros(len(order), np.bool_)
        is_first[first] = True
        return np.cumsum(is_first)[first] - 1

    def edge(self, source: int, target: int) -> pd.DataFrame:
        """The row of `graph.edges` for these node numbers, which are as in `ends`."""
        sources, targets = self.ends
        start, stop = np.searchsorted(sources, np.array([source, source + 1], sources.dtype))
        found = start + np.flatnonzero(targets[start:stop] == target)
        if not len(found):
            raise ValueError("There is no such edge.")
        return self.edge_rows(found)

    def edge_rows(self, edges: NDArray[np.intp]) -> pd.DataFrame:
        """The rows of `graph.edges` for these places in `ends`."""
        return self.graph.edges.take(self._edge_rows[edges])

    def column(self, channel: str, name: str) -> pd.Series[Any] | None:
        """The column called `name`, if there is one. The ids count as a column of the nodes."""
        table = self._table(channel)
        if (at := find_column(table, name, f"{channel[:4]} table")) is not None:
            return column_at(table, at)
        is_id = channel.startswith("node") and name in (self.ids.name, "id")
        return pd.Series(self.ids, name=name) if is_id else None

    def read(self, channel: str, value: Any) -> pd.Series[Any]:
        """The values of a column's name, a Series, a mapping or an array."""
        if isinstance(value, str):
            name, value = value, self.column(channel, value)
            if value is None:
                raise self._no_column(channel, name)
            if channel.startswith("node"):
                return pd.Series(value)
        if channel.startswith("node"):
            return per_item.node_values(self.ids, value, channel)
        if per_item.is_by_pair(value):
            directed = self.graph.directed
            return per_item.edge_values_by_pair(self.ids, self.ends, directed, value, channel)
        in_order = per_item.edge_values_in_order(self.graph.n_edges, value, channel)
        return in_order.take(self._edge_rows)

    def node_mask(self, value: Any) -> NDArray[np.bool_]:
        if isinstance(value, bool | np.bool_):
            return np.full(len(self.ids), value)
        mask = np.zeros(len(self.ids), np.bool_)
        nodes = self.nodes() if isinstance(value, str) else pd.DataFrame(index=self.ids)
        mask[node_set(nodes, value)] = True
        return mask

    def edge_mask(self, value: Any) -> NDArray[np.bool_]:
        if isinstance(value, bool | np.bool_):
            return np.full(self.graph.n_edges, value)
        flags = self.read("edge_filter", value)
        if infer_dtype(flags) != "boolean" and flags.notna().any():
            raise TypeError(
                f"edge_filter must hold True and False, not {infer_dtype(flags)} values. Pass a "
                "comparison instead."
            )
        return flags.astype("boolean").to_numpy(np.bool_, na_value=False)

    def carried(self, channel: str, value: Any, before: Values) -> Any:
        """What `value`, which fitted the graph of `before`, says about this one."""
        if not is_list_like(value) or (channel.endswith("color") and is_one_color(value)):
            return value
        if channel == "node_filter":
            # What was hidden stays hidden, and new nodes show.
            hidden = per_item.remaining_nodes(~before.node_mask(value), before.ids, self.ids)
            return ~self.node_mask(hidden)
        if channel.startswith("node"):
            return per_item.remaining_nodes(value, before.ids, self.ids)
        if not per_item.is_by_pair(value):
            raise ValueError("It follows the order of the former edges; give it again.")
        return per_item.remaining_edges(value, self.ids, self.ends, self.graph.directed)

    def _table(self, channel: str) -> pd.DataFrame:
        return self.nodes() if channel.startswith("node") else self.graph.edges

    def _no_column(self, channel: str, name: str) -> ValueError:
        table = self._table(channel)
        known = [*table.columns, *(COLUMNS if channel.startswith("node") else ())]
        what = "neither a colour nor" if channel.endswith("color") else "not"
        if channel == "node_shape":
            what, known = "neither a shape nor", [*known, *FORMS]
        hint = did_you_mean(name, known)
        if channel.endswith("color") and not hint:
            from matplotlib.colors import CSS4_COLORS

            hint = did_you_mean(name, CSS4_COLORS)
        return ValueError(
            f"{channel}={shown(name)} is {what} a column of the {channel[:4]} table.{hint} "
            f"{columns_of(table)}"
        )


def is_one_color(value: Any) -> bool:
    """Whether `value` has the form of red, green, blue and perhaps alpha."""
    is_short_tuple = isinstance(value, tuple) and len(value) in (3, 4)
    return is_short_tuple and all(isinstance(part, int | float | np.number) for part in value)
