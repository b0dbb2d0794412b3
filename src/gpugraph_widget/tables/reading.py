"""An edge table, and perhaps a node table, as node numbers."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.tables.blocks import map_items
from gpugraph_widget.tables.ends import (
    find_ends,
    find_weight,
    other_edge_columns,
    refuse_repeated_header,
    refuse_shifted_columns,
)
from gpugraph_widget.tables.factoring import MISSING
from gpugraph_widget.tables.headers import column_at, unique_names
from gpugraph_widget.tables.messages import counted, listing, shown, warn_caller
from gpugraph_widget.tables.node_table import NodeTable
from gpugraph_widget.tables.numbering import number_ids
from gpugraph_widget.tables.weights import Weights


@dataclass(eq=False, repr=False)
class Tables:
    """A graph's tables, sharing no memory with the caller's. Rows are those that have both ends."""

    nodes: pd.DataFrame
    """Indexed by id; a node's number is its position here."""
    source: NDArray[np.uint32]
    target: NDArray[np.uint32]
    _weights: Weights | None
    _attributes: pd.DataFrame

    @property
    def weighted(self) -> bool:
        """Whether there is a weight column."""
        return self._weights is not None

    def weights(self, *, negative: bool = False) -> NDArray[np.float64]:
        """Each row's weight, read-only; 1 without a weight column. Raises if one is unusable."""
        if self._weights is None:
            return np.ones(len(self.source))
        return self._weights.checked(negative)

    def edge_frame(self, order: NDArray[np.uint32], starts: NDArray[Any]) -> pd.DataFrame:
        """One row per edge, in order of first appearance.

        Edge i is made of the rows `order[starts[i]:starts[i + 1]]`, which ascend.
        """
        starts = starts.astype(np.intp)
        edge_of_row = np.full(len(self.source), -1, np.int32)
        edge_of_row[order[starts[:-1]]] = np.arange(len(starts) - 1)
        rows = np.flatnonzero(edge_of_row >= 0)
        sums = None if self._weights is None else self._weights.sums(order, starts)
        return self.row_frame(rows, None if sums is None else sums[edge_of_row[rows]])

    def row_frame(self, rows: NDArray[np.integer], weights: NDArray[Any] | None) -> pd.DataFrame:
        """Those rows of the table, with one of `weights` each."""
        ids, numbers = self.nodes.index, (self.source, self.target)

        def named(end: NDArray[np.uint32]) -> pd.Series[Any]:
            return pd.Series(ids.take(end.take(rows)), dtype=ids.dtype, copy=False)

        sources, targets = map_items(named, numbers, len(rows))
        columns: dict[str, Any] = {"source": sources, "target": targets}
        frame = pd.DataFrame(columns | ({} if weights is None else {"weight": weights}), copy=False)
        if self._attributes.columns.empty:
            return frame
        attributes = self._attributes.take(rows).reset_index(drop=True)
        names = unique_names([*frame.columns, *attributes.columns])
        frame = pd.concat([frame, attributes], axis=1)
        frame.columns = pd.Index(names, tupleize_cols=False)
        return frame


def read_tables(
    edges: pd.DataFrame,
    *,
    source: Hashable | None = None,
    target: Hashable | None = None,
    weight: Hashable | None = "auto",
    edge_columns: Sequence[Hashable] | None = None,
    nodes: pd.DataFrame | None = None,
    node_id: Hashable | None = None,
) -> Tables:
    """Number the nodes of an edge table and an optional node table."""
    if nodes is None and node_id is not None:
        raise ValueError("node_id names a column of the node table, but nodes= was not given.")
    if edges.shape == (0, 0) and source is None and target is None:
        edges = pd.DataFrame(columns=["source", "target"])
    weight_at = find_weight(edges, weight)
    ends_at = find_ends(edges, source, target, weight_at)
    if weight_at in ends_at:
        raise ValueError(
            f"The column {shown(edges.columns[weight_at])} cannot be both an end and the weight. "
            "Name another with weight=, or pass weight=None."
        )
    others_at = other_edge_columns(edges, edge_columns, [*ends_at, weight_at])
    refuse_shifted_columns(edges, ends_at, weight_at)
    headers = unique_names(edges.columns)
    columns = {f"the edge column {headers[at]!r}": column_at(edges, at) for at in ends_at}
    if nodes is None:
        index, ends = number_ids(columns)
        node_frame = pd.DataFrame(index=index)
    else:
        table = NodeTable(nodes, node_id)
        index, (*ends, listed) = number_ids({**columns, table.place: table.ids})
        node_frame = table.arrange(index, listed, ends)
    if source is None and target is None:
        refuse_repeated_header(edges, ends_at, index)

    if any(numbers.min(initial=0) == MISSING for numbers in ends):
        has_source, has_target = (numbers != MISSING for numbers in ends)
        _warn_of_single_ends(edges.index[has_source != has_target])
        complete = has_source & has_target
        edges, ends = edges[complete], [numbers[complete] for numbers in ends]
    return Tables(
        node_frame,
        ends[0].view(np.uint32),
        ends[1].view(np.uint32),
        None if weight_at is None else Weights(column_at(edges, weight_at)),
        edges.iloc[:, others_at].reset_index(drop=True).copy(),
    )


def _warn_of_single_ends(rows: pd.Index[Any]) -> None:
    if len(rows):
        warn_caller(
            f"The edge table has {counted(len(rows), 'row')} with only one end (at "
            f"{listing(rows, 3)}); each keeps its node and adds no edge. If the other end is a "
            "word such as NA or null, read the file with keep_default_na=False."
        )
