"""A graph's tables as a networkx graph, with attributes that its file writers accept."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from typing import Any

import numpy as np
import pandas as pd

from gpugraph_widget.tables.headers import column_at, unique_names

# networkx's GEXF writer would take attributes of these names for parts of the format.
_TIMES_AND_LOOKS = ("start", "end", "spells", "slices", "viz")
_NODE_WORDS = ("id", "pid", "parents", *_TIMES_AND_LOOKS)
_EDGE_WORDS = ("id", "type", *_TIMES_AND_LOOKS)


def as_networkx(
    nodes: pd.DataFrame, edges: pd.DataFrame, directed: bool, positions: pd.DataFrame | None
) -> Any:
    """`edges` begins with its two ends."""
    import networkx

    if positions is not None:
        if not isinstance(positions, pd.DataFrame) or not positions.index.equals(nodes.index):
            raise ValueError("positions must be this graph's layout, with the rows of nodes.")
        nodes = pd.concat([positions, nodes], axis=1)
    graph = networkx.DiGraph() if directed else networkx.Graph()
    graph.add_nodes_from(zip(nodes.index.tolist(), _records(nodes, _NODE_WORDS), strict=True))
    ends = (column_at(edges, at).tolist() for at in (0, 1))
    graph.add_edges_from(zip(*ends, _records(edges.iloc[:, 2:], _EDGE_WORDS), strict=True))
    return graph


def _records(table: pd.DataFrame, taken: Collection[Hashable]) -> list[dict[Hashable, object]]:
    """Each row's values, but for the missing ones, under names that are text and not `taken`."""
    records: list[dict[Hashable, object]] = [{} for _ in range(len(table))]
    for at, name in enumerate(unique_names([*taken, *map(str, table.columns)])[len(taken) :]):
        column = column_at(table, at)
        rows = np.flatnonzero(column.notna())
        for row, value in zip(rows.tolist(), _plain(column.take(rows)), strict=True):
            records[row][name] = value
    return records


def _plain(column: pd.Series[Any]) -> list[object]:
    """Python's numbers, flags or text. A file declares one type for each attribute."""
    values = column.tolist()
    kind = pd.api.types.infer_dtype(values)
    types = {"integer": int, "boolean": bool, "floating": float, "mixed-integer-float": float}
    return list(map(types.get(kind, str), values))
