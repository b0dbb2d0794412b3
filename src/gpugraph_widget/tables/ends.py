"""Decide which two columns of an edge table hold the ends, and never guess between two readings."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence
from itertools import combinations
from typing import Any, NoReturn

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype

from gpugraph_widget.tables.headers import (
    column_at,
    columns_of,
    find_column,
    is_unnamed,
    misreading_hint,
    plain_name,
    require_column,
)
from gpugraph_widget.tables.ids import is_text, spelt_number
from gpugraph_widget.tables.messages import listing

TABLE = "edge table"
_PAIRS = (("source", "target"), ("src", "dst"), ("from", "to"))
_ROLES = (("source", "src", "from"), ("target", "dst", "to", "dest", "destination"))
_ROW_NUMBERS = {"", "index", "level_0", "row", "no", "no.", "edge", "edge_id", "edge id", "edgeid"}
_SAMPLE_ROWS = 10_000


def find_ends(
    edges: pd.DataFrame, source: Hashable | None, target: Hashable | None, weight: int | None
) -> tuple[int, int]:
    """The positions of the source and target columns. `weight` is that of the weight column."""
    first, second = named_ends(edges, source, target, weight)
    if first is not None and second is not None:
        return first, second
    free = [at for at in range(edges.shape[1]) if at not in (first, second, weight)]
    sources, targets = _by_role(edges, first, second, weight)
    if cause := misreading_hint(edges, _PAIRS):
        _refuse(edges, cause)
    free = [at for at in free if not (at == 0 and edges.shape[1] > 2 and _numbers_rows(edges))]
    if first is not None and len(free) == 1:
        return first, free[0]
    if second is not None and len(free) == 1:
        return free[0], second
    named = first is not None or second is not None
    misplaced = sources not in ([], free[:1]) or targets not in ([], free[1:2])
    if named or misplaced or len(free) < 2 or free[1] != free[0] + 1:
        _refuse(edges)
    _refuse_headerless(edges, free[:2])
    if len(free) > 2 and not _first_two_stand_out(edges, free):
        _refuse(edges)
    return free[0], free[1]


def named_ends(
    edges: pd.DataFrame, source: Hashable | None, target: Hashable | None, weight: int | None
) -> tuple[int | None, int | None]:
    """The positions of both ends if the headers settle them, or else of the one that was given."""
    first, second = (
        None if name is None else require_column(edges, name, TABLE, argument)
        for argument, name in (("source", source), ("target", target))
    )
    if first is not None and first == second:
        raise ValueError(f"source and target are the same column, {edges.columns[first]!r}.")
    if first is None and second is None:
        for pair in _PAIRS:
            if set(pair) <= set(map(plain_name, edges.columns)):
                return named_ends(edges, *pair, weight)
    sources, targets = _by_role(edges, first, second, weight)
    return (sources[0], targets[0]) if len(sources) == len(targets) == 1 else (first, second)


def _by_role(
    edges: pd.DataFrame, first: int | None, second: int | None, weight: int | None
) -> list[list[int]]:
    """For each end, the given position, or those of the free columns whose names suit it."""
    names = {
        at: plain_name(name)
        for at, name in enumerate(edges.columns)
        if at not in (first, second, weight)
    }
    return [
        [at for at, name in names.items() if name in role] if given is None else [given]
        for given, role in zip((first, second), _ROLES, strict=True)
    ]


def other_edge_columns(
    edges: pd.DataFrame, names: Sequence[Hashable] | None, used: Collection[int | None]
) -> list[int]:
    """The positions of the columns called `names`, or of all, except for the `used` ones."""
    wanted = (
        range(edges.shape[1])
        if names is None
        else [require_column(edges, name, TABLE, "edge_columns") for name in names]
    )
    return sorted(set(wanted).difference(used))


def find_weight(edges: pd.DataFrame, weight: Hashable | None) -> int | None:
    """The position of the weight column, if there is to be one."""
    if weight is None:
        return None
    if isinstance(weight, str) and weight == "auto":
        return find_column(edges, "weight", TABLE)
    return require_column(edges, weight, TABLE, "weight")


def refuse_repeated_header(edges: pd.DataFrame, ends: tuple[int, int], ids: pd.Index[Any]) -> None:
    """Raise if a row repeats the header, as in files joined end to end."""
    headers = edges.columns[list(ends)].tolist()
    if not is_string_dtype(ids.dtype) or not all(isinstance(one, str) for one in headers):
        return
    if ids.isin(headers).sum() == 2:
        first, second = (column_at(edges, at).isin([edges.columns[at]]).to_numpy() for at in ends)
        if len(rows := edges.index[first & second]):
            raise ValueError(
                f"The edge table repeats its header, {listing(headers)}, as a row (at "
                f"{listing(rows, 3)}), as files joined end to end do. Drop such rows or, if they "
                "are edges, name the columns with source= and target=."
            )


def refuse_shifted_columns(edges: pd.DataFrame, ends: tuple[int, int], weight: int | None) -> None:
    """Raise if read_csv seems to have taken the sources for an index, moving each column left.

    It does that when the rows have one field more than the header. The last column is then empty
    (a trailing separator), or the targets are measurements (an unnamed weight).
    """
    if isinstance(edges.index, pd.RangeIndex) or edges.index.names != [None] or edges.empty:
        return
    head = edges.head(_SAMPLE_ROWS)
    if head.index.dtype.kind in "iu" and head.index.is_unique:
        return
    last = edges.shape[1] - 1
    ends_empty = last in (ends[1], weight) and column_at(head, last).isna().all()
    source, target = (_has_fractions(column_at(head, at)) for at in ends)
    if ends_empty or (target and not source):
        raise ValueError(
            "The edge table's columns seem shifted, with the sources in the index, as when a "
            "file's rows have more fields than its header. Read it again with index_col=False or "
            "names=. If the columns are right, use reset_index(drop=True)."
        )


def _refuse(edges: pd.DataFrame, cause: str = "") -> NoReturn:
    remedy = " Name them with source= and target=." if edges.shape[1] > 1 else ""
    if any(name is not None for name in edges.index.names):
        remedy += " If they are in the index, use reset_index()."
    raise ValueError(
        f"Cannot tell which two columns of the edge table hold the ends. {columns_of(edges)}"
        f"{cause}{remedy}"
    )


def _refuse_headerless(edges: pd.DataFrame, ends: list[int]) -> None:
    """Raise if the headers look like ids, since the first edge would then be lost."""
    headers = edges.columns[ends].tolist()
    if not all(isinstance(header, str) for header in headers):
        return
    columns = [column_at(edges, at) for at in ends]
    if any(spelt_number(header) is not None for header in headers) or any(
        is_text(column) and column.isin(headers).any() for column in columns
    ):
        _refuse(
            edges,
            f" The headers {listing(headers)} look like an edge: if the file has no header line, "
            "read it with header=None.",
        )


def _numbers_rows(edges: pd.DataFrame) -> bool:
    """Whether the first column is a saved index or an edge number, by both name and values."""
    name = edges.columns[0]
    if not (is_unnamed(name) or plain_name(name) in _ROW_NUMBERS):
        return False
    values = column_at(edges, 0).head(_SAMPLE_ROWS).dropna()
    return values.dtype.kind in "iuf" and values.is_unique


def _first_two_stand_out(edges: pd.DataFrame, free: list[int]) -> bool:
    """Whether no other pair of columns could be the ends. Ends of one graph share their values."""
    sample = edges.iloc[:: len(edges) // _SAMPLE_ROWS + 1]
    values = {at: ids for at in free if (ids := _possible_ids(column_at(sample, at))) is not None}
    if list(values)[:2] != free[:2]:
        return False
    if len(values) == 2:
        return True
    kinds = [is_text(column_at(sample, at)) for at in values]
    if kinds[0] != kinds[1]:
        return False
    shared, *rivals = (
        len(one & other) / max(len(one | other), 1)
        for one, other in combinations(values.values(), 2)
    )
    # A first column that counts up is an edge number, unless the second holds much the same ids.
    counts_rows = _counts_up(column_at(edges, free[0]).head(_SAMPLE_ROWS))
    if counts_rows and kinds[0] in kinds[2:] and shared < 0.5:
        return False
    return max(rivals) <= shared / 2


def _possible_ids(column: pd.Series[Any]) -> set[object] | None:
    """The column's values, or None if they are measurements, flags or times."""
    if column.dtype.kind in "bcmM" or _has_fractions(column):
        return None
    try:
        return set(column.dropna())
    except TypeError:
        return None


def _has_fractions(column: pd.Series[Any]) -> bool:
    return column.dtype.kind == "f" and bool((column - column.round()).abs().gt(0).any())


def _counts_up(column: pd.Series[Any]) -> bool:
    return column.dtype.kind in "iuf" and bool((np.diff(column.dropna()) == 1).all())
