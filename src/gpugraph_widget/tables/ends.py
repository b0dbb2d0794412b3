"""Decide which two columns of an edge table hold the ends, and never guess between two readings."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import combinations
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from gpugraph_widget.tables.headers import (
    column_at,
    columns_of,
    find_column,
    plain_name,
    require_column,
    separator_hint,
)
from gpugraph_widget.tables.ids import is_text, spelt_number
from gpugraph_widget.tables.messages import listing

TABLE = "edge table"
_PAIRS = (("source", "target"), ("src", "dst"), ("from", "to"))
_ROLES = (("source", "src", "from"), ("target", "dst", "to", "dest", "destination"))
_ROW_NUMBERS = {"", "index", "level_0", "row", "no", "no.", "edge", "edge_id", "edge id", "edgeid"}
_SAMPLE_ROWS = 10_000
_TITLE_ROWS = 10


def find_ends(
    edges: pd.DataFrame, source: Hashable | None, target: Hashable | None, weight: int | None
) -> tuple[int, int]:
    """The positions of the source and target columns. `weight` is that of the weight column."""
    first, second = (
        None if name is None else require_column(edges, name, TABLE, argument)
        for argument, name in (("source", source), ("target", target))
    )
    if first is not None and second is not None:
        if first == second:
            raise ValueError(f"source and target are the same column, {edges.columns[first]!r}.")
        return first, second
    names = [plain_name(name) for name in edges.columns]
    if first is None and second is None:
        for pair in _PAIRS:
            if set(pair) <= set(names):
                return find_ends(edges, *pair, weight)
    free = [at for at in range(len(names)) if at not in (first, second, weight)]
    sources, targets = (
        [at for at in free if names[at] in role] if given is None else [given]
        for given, role in zip((first, second), _ROLES, strict=True)
    )
    if len(sources) == len(targets) == 1:
        return sources[0], targets[0]

    _refuse_title(edges)
    free = [at for at in free if not (at == 0 and len(names) > 2 and _numbers_rows(edges))]
    rest = [at for at in free if at not in sources + targets]
    if len(rest) == len(sources + targets) == 1:
        return (sources or rest)[0], (targets or rest)[0]
    if first is not None or second is not None or len(free) < 2:
        _refuse(edges, separator_hint(edges))
    if sources not in ([], free[:1]) or targets not in ([], free[1:2]):
        _refuse(edges)
    _refuse_headerless(edges, free[:2])
    if len(free) > 2 and not _first_two_stand_out(edges, free):
        _refuse(edges)
    return free[0], free[1]


def find_weight(edges: pd.DataFrame, weight: Hashable | None) -> int | None:
    """The position of the weight column, if there is to be one."""
    if weight is None:
        return None
    if isinstance(weight, str) and weight == "auto":
        return find_column(edges, "weight", TABLE)
    return require_column(edges, weight, TABLE, "weight")


def _refuse(edges: pd.DataFrame, cause: str = "") -> NoReturn:
    remedy = " Name them with source= and target=." if edges.shape[1] > 1 else ""
    if any(name is not None for name in edges.index.names):
        remedy += " If they are in the index, use reset_index()."
    raise ValueError(
        f"Cannot tell which two columns of the edge table hold the ends. {columns_of(edges)}"
        f"{cause}{remedy}"
    )


def _is_unnamed(name: object) -> bool:
    return plain_name(name).startswith("unnamed: ")


def _refuse_title(edges: pd.DataFrame) -> None:
    """Raise if the real header is among the first rows, as when a title stood above it."""
    head = edges.head(_TITLE_ROWS)
    for row, (label, *cells) in enumerate(head.itertuples(name=None)):
        # Under a title of one cell, read_csv moves all columns but the last into the index.
        words = set(map(plain_name, [*(label if isinstance(label, tuple) else [label]), *cells]))
        if any(words.issuperset(pair) for pair in _PAIRS):
            _refuse(
                edges,
                f" The header seems to be in row {row} of the data, as when a title stands above "
                "it: read the file again with skiprows= or header=.",
            )
    under_title = edges.shape[1] > 1 and all(map(_is_unnamed, edges.columns[1:]))
    if under_title or str(edges.columns[:1].tolist()).startswith(("['#", "['%")):
        _refuse(
            edges,
            " The first line seems to be a title or a comment: read the file again with skiprows= "
            "or comment=.",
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
    if not (_is_unnamed(name) or plain_name(name) in _ROW_NUMBERS):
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
    if kinds[0] in kinds[2:] and _counts_up(column_at(edges, free[0]).head(_SAMPLE_ROWS)):
        return False
    shared, *rivals = (
        len(one & other) / max(len(one | other), 1)
        for one, other in combinations(values.values(), 2)
    )
    return max(rivals) <= shared / 2


def _possible_ids(column: pd.Series[Any]) -> set[object] | None:
    """The column's values, or None if they are measurements, flags or times."""
    values = column.dropna()
    kind = values.dtype.kind
    if kind in "bcmM" or (kind == "f" and (values != values.round()).any()):
        return None
    try:
        return set(values)
    except TypeError:
        return None


def _counts_up(column: pd.Series[Any]) -> bool:
    return column.dtype.kind in "iuf" and bool((np.diff(column.dropna()) == 1).all())
