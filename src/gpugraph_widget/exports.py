"""A graph's tables as a networkx graph, with attributes that its file writers accept."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable
from typing import Any

import numpy as np
import pandas as pd

from gpugraph_widget.tables.headers import column_at, unique_names

# networkx's GEXF writer would take attributes of these names for parts of the format.
_TIMES_AND_LOOKS = ("start", "end", "spells", "slices", "viz")
_NODE_WORDS = ("id", "pid", "parents", *_TIMES_AND_LOOKS)
_EDGE_WORDS = ("id", "type", *_TIMES_AND_LOOKS)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TYPES = {"integer": int, "boolean": bool, "floating": float, "mixed-integer-float": float}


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
    return list(map(_TYPES.get(pd.api.types.infer_dtype(values), _writable), values))


def _writable(value: object) -> str:
    """As text, with a space for each control character that XML forbids."""
    return _NOT_XML.sub(" ", str(value))
