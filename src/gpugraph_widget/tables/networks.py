"""Other libraries' graphs, whose edges name their nodes by position."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from gpugraph_widget.tables.headers import find_column, unique_names
from gpugraph_widget.tables.ids import as_index
from gpugraph_widget.tables.messages import shown
from gpugraph_widget.tables.node_table import NodeTable


@dataclass(frozen=True, eq=False)
class Network:
    ends: NDArray[np.integer]
    """For each edge, two rows of `nodes`."""
    attributes: pd.DataFrame
    """A row for each edge."""
    nodes: pd.DataFrame
    node_id: Hashable
    directed: bool

    def edge_table(self, directed: bool) -> pd.DataFrame:
        """With `source` and `target` first. Given a direction, an edge with none runs both ways."""
        ends, attributes = self.ends, self.attributes
        if directed and not self.directed:
            back = np.flatnonzero(ends[:, 0] != ends[:, 1])
            ends = np.concatenate([ends, ends[back, ::-1]])
            attributes = pd.concat([attributes, attributes.take(back)], ignore_index=True)
        ids = pd.CategoricalDtype(self._ids())
        columns = [pd.Categorical.from_codes(end, dtype=ids) for end in ends.T]
        names = unique_names(["source", "target", *attributes.columns])
        frame = pd.concat([pd.DataFrame(dict(enumerate(columns))), attributes], axis=1)
        return frame.set_axis(pd.Index(names, tupleize_cols=False), axis=1)

    def _ids(self) -> pd.Index[Any]:
        table = NodeTable(self.nodes, self.node_id)
        ids = table.ids
        if (unusable := ids.isna() | ids.duplicated()).any():
            first = ids[unusable].iloc[:1]
            fault = "has a gap" if first.isna().all() else f"repeats {shown(first.iloc[0])}"
            raise ValueError(
                f"Each node needs an id of its own, but {table.place} {fault}. Name an attribute "
                "that tells all nodes apart with node_id=."
            )
        values = ids.to_numpy() if isinstance(ids.dtype, pd.CategoricalDtype) else ids.array
        return pd.Index(values, dtype=values.dtype, tupleize_cols=False)


def from_networkx(graph: Any, weight: Hashable, node_id: Hashable) -> Network:
    """As in networkx, an edge that lacks the others' weight has a weight of 1."""
    places = {node: at for at, node in enumerate(graph)}
    edges = list(graph.edges(data=True))
    ends = np.fromiter((places[end] for edge in edges for end in edge[:2]), np.intp)
    records = [edge[2] for edge in edges]
    columns = _by_key(records)
    name = "weight" if isinstance(weight, str) and weight == "auto" else weight
    header = _frame(dict.fromkeys(columns, ()), 0)
    if name is not None and (at := find_column(header, name, "edge table")) is not None:
        key = list(columns)[at]
        columns[key] = [record.get(key, 1) for record in records]
    nodes = _frame(_by_key([data for _, data in graph.nodes(data=True)]), len(places))
    return Network(
        ends.reshape(-1, 2),
        _frame(columns, len(edges)),
        *_identified(nodes, as_index(places), node_id),
        graph.is_directed(),
    )


def from_igraph(graph: Any, node_id: Hashable) -> Network:
    """The ids are the vertices' names if they have any, or else their numbers."""
    edges, nodes = (
        _frame({name: items[name] for name in items.attributes()}, len(items))
        for items in (graph.es, graph.vs)
    )
    if node_id is None and "name" in nodes:
        node_id = "name"
    ends = np.array(graph.get_edgelist(), np.intp).reshape(-1, 2)
    return Network(ends, edges, *_identified(nodes, nodes.index, node_id), graph.is_directed())


def _identified(
    nodes: pd.DataFrame, ids: pd.Index[Any], node_id: Hashable
) -> tuple[pd.DataFrame, Hashable]:
    """A node table and its `node_id`: that attribute, or else `ids`, whatever the others' names."""
    if node_id is not None:
        return nodes, node_id
    name = unique_names([*nodes.columns, "id"])[-1]
    return nodes.set_axis(ids.rename(name)), name


def _by_key(records: list[Mapping[Hashable, object]]) -> dict[Hashable, list[object]]:
    keys: Iterable[Hashable] = dict.fromkeys(key for record in records for key in record)
    return {key: [record.get(key) for record in records] for key in keys}


def _frame(columns: Mapping[Hashable, Collection[object]], rows: int) -> pd.DataFrame:
    frame = pd.DataFrame(dict(enumerate(map(_column, columns.values()))), pd.RangeIndex(rows))
    return frame.set_axis(pd.Index(list(columns), tupleize_cols=False), axis=1)


def _column(values: Collection[object]) -> pd.Series[Any]:
    """Integers and flags keep their kind beside a gap."""
    column = pd.Series(np.fromiter(values, object, len(values)), dtype=object)
    if infer_dtype(column) in ("integer", "boolean") and column.hasnans:
        return pd.Series(pd.array(column.to_numpy()))
    return column.infer_objects()
