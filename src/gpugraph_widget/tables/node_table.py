"""The optional node table: where its ids are, and its other columns in node order."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import take

from gpugraph_widget.tables.factoring import MISSING
from gpugraph_widget.tables.headers import (
    column_at,
    columns_of,
    find_column,
    misreading_hint,
    other_columns,
    require_column,
    unique_names,
)
from gpugraph_widget.tables.ids import is_blank
from gpugraph_widget.tables.messages import counted, listing, shown

TABLE = "node table"


def find_id_column(frame: pd.DataFrame, table: str) -> int | None:
    """The position of the column called id, or else of the one called node."""
    at = find_column(frame, "id", table)
    return find_column(frame, "node", table) if at is None else at


class NodeTable:
    """A caller's node table, split into `ids` and the rest."""

    def __init__(self, frame: pd.DataFrame, node_id: Hashable | None) -> None:
        if node_id is None:
            at = find_id_column(frame, TABLE)
        elif isinstance(node_id, str) and node_id == frame.index.name and node_id not in frame:
            at = None
        else:
            at = require_column(frame, node_id, TABLE, "node_id")
        self._others = other_columns(frame, [at])
        self._index_is_a_guess = at is None and frame.index.names == [None]
        if at is None:
            index = frame.index.to_flat_index()
            self.ids = pd.Series(index, dtype=index.dtype)
            self.place = "the node table's index"
        else:
            self.ids = column_at(frame, at)
            self.place = f"the node table's column {shown(frame.columns[at])}"

    def arrange(
        self, index: pd.Index[Any], numbers: NDArray[np.int32], ends: list[NDArray[np.int32]]
    ) -> pd.DataFrame:
        """A copy of the other columns with a row per node, given the node number of each row."""
        self._refuse_rows_without_id(numbers == MISSING)
        # Listed nodes are numbered by first appearance, so a new one raises the running maximum.
        is_new = np.diff(np.maximum.accumulate(numbers), prepend=MISSING) > 0
        first_rows = np.flatnonzero(is_new)
        self._refuse_conflicts(np.flatnonzero(~is_new & (numbers != MISSING)), first_rows, numbers)
        if self._index_is_a_guess and len(first_rows) < len(index):
            self._refuse_row_numbers_as_ids(index, len(first_rows), ends)
        rows = np.full(len(index), -1)
        rows[: len(first_rows)] = first_rows
        columns = {
            name: _with_gaps(column_at(self._others, at), rows, index)
            for at, name in enumerate(unique_names(self._others.columns))
        }
        return pd.DataFrame(columns, index=index, copy=False)

    def _refuse_rows_without_id(self, nameless: NDArray[np.bool_]) -> None:
        if not nameless.any():
            return
        cells = self._others[nameless].astype(object)
        filled = cells.index[(cells.notna() & ~cells.map(is_blank).astype(bool)).any(axis=1)]
        if len(filled):
            raise ValueError(
                f"There is no id in {self.place} for {counted(len(filled), 'row')} with other "
                f"values (at {listing(filled, 3)}). Fill them in or drop them. If the id is a word "
                "such as NA or null, read the file with keep_default_na=False."
            )

    def _refuse_conflicts(
        self, repeats: NDArray[np.intp], first_rows: NDArray[np.intp], numbers: NDArray[np.int32]
    ) -> None:
        """A row may be repeated as it is, but picking between different ones would lose data."""
        for at in range(self._others.shape[1]) if len(repeats) else ():
            column = column_at(self._others, at)
            first, again = column.take(first_rows[numbers[repeats]]), column.take(repeats)
            if first.array.equals(again.array):
                continue
            for row, one, other in zip(repeats, first, again, strict=True):
                if not pd.Series([one]).equals(pd.Series([other])):
                    raise ValueError(
                        f"The id {shown(self.ids.iloc[row])} is repeated in {self.place} with "
                        f"different values of {shown(column.name)}: {shown(one)} and "
                        f"{shown(other)}. Keep one row per id, for example with drop_duplicates."
                    )

    def _refuse_row_numbers_as_ids(
        self, index: pd.Index[Any], n_listed: int, ends: list[NDArray[np.int32]]
    ) -> None:
        """Raise if a nameless index misses the edges' ids, or a column matches more of them."""
        in_edges = np.zeros(len(index), np.bool_)
        for numbers in ends:
            in_edges[numbers[numbers != MISSING]] = True
        matched, wanted = in_edges[:n_listed].sum(), index[in_edges]
        hint = misreading_hint(self._others, [["id"], ["node"]])
        better = None
        for name, column in self._others.items():
            count = wanted.isin(column).sum()
            if count > matched and not column.dropna().duplicated().any():
                matched, better = count, name
        if better is not None:
            hint = hint or f" Did you mean node_id={shown(better)}?"
        elif matched or not n_listed or self.ids.dtype.kind not in "iu":
            return
        raise ValueError(
            "The node table has no column 'id' or 'node', and its index does not hold the edges' "
            f"ids, such as {shown(index[n_listed])}. Name the id column with node_id=.{hint} "
            f"{columns_of(self._others)}"
        )


def _with_gaps(column: pd.Series[Any], rows: NDArray[np.intp], index: pd.Index[Any]) -> Any:
    """A copy of the given rows, missing where a row is -1. Integers and flags keep their kind."""
    values: Any = column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array
    if isinstance(values, np.ndarray) and values.dtype.kind in "iub" and (rows[-1:] < 0).any():
        values = pd.array(values)
    taken = take(values, rows, allow_fill=True)
    return pd.Series(taken, index=index, dtype=taken.dtype, copy=False)
