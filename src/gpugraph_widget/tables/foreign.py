"""Other libraries' tables as pandas frames: Dask's directly, the rest through narwhals and Arrow.

Those two are imported only for such a table. A lazy table is computed once, so it may be a stream,
and its rows need not come in the same order twice.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gpugraph_widget.tables.ends import find_weight, named_ends, other_edge_columns
from gpugraph_widget.tables.headers import TITLE_ROWS

_TABLES = "a table (pandas, Polars, Arrow, DuckDB or Dask)"
_KINDS = {
    "nodes": _TABLES,
    "edges": f"{_TABLES}, a networkx or igraph graph, a SciPy sparse matrix or a NumPy array",
}


@dataclass(frozen=True)
class _Table:
    names: list[Hashable]
    lazy: bool
    fetch: Callable[[list[Hashable]], pd.DataFrame]
    """Gives the columns of these names."""
    head: Callable[[], pd.DataFrame]


def is_instance(value: object, module: str, name: str) -> bool:
    """`isinstance`, without importing a library that the caller has not."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def node_frame(nodes: Any) -> pd.DataFrame:
    if isinstance(nodes, pd.DataFrame):
        return nodes
    table = _opened(nodes, "nodes")
    return table.fetch(table.names)


def edge_frame(
    edges: Any,
    source: Hashable,
    target: Hashable,
    weight: Hashable,
    edge_columns: Sequence[Hashable] | None,
) -> pd.DataFrame:
    """Where the names tell which are the ends, only the columns that are needed are fetched.

    Those are the ends, the weight and `edge_columns`, by default none of a lazy table's.
    """
    if isinstance(edges, pd.DataFrame):
        return edges
    table = _opened(edges, "edges")
    if edge_columns is None and not table.lazy:
        return table.fetch(table.names)

    def needed(sample: pd.DataFrame) -> list[Hashable]:
        weight_at = find_weight(sample, weight)
        ends_at = named_ends(sample, source, target, weight_at)
        wanted = {*ends_at, weight_at, *other_edge_columns(sample, edge_columns or [], [])}
        return [name for at, name in enumerate(table.names) if at in wanted or None in ends_at]

    try:
        names = needed(pd.DataFrame(columns=table.names))
    except ValueError:
        needed(table.head())  # With some rows, the error can name the cause.
        raise
    return table.fetch(names)


def _opened(table: Any, argument: str) -> _Table:
    if is_instance(table, "dask.dataframe", "DataFrame"):
        return _Table(
            list(table.columns),
            lazy=True,
            fetch=lambda names: table[names].compute(),
            head=lambda: table.partitions[0].compute(),
        )
    import narwhals

    frame = narwhals.from_native(table, pass_through=True, allow_series=True)
    if not isinstance(frame, narwhals.DataFrame | narwhals.LazyFrame):
        if isinstance(frame, narwhals.Series) or not hasattr(table, "__arrow_c_stream__"):
            kind = f"{type(table).__module__.partition('.')[0]}.{type(table).__name__}"
            raise TypeError(
                f"{argument} must be {_KINDS[argument]}, not {kind.removeprefix('builtins.')}. "
                "Make a table with pandas.DataFrame, or pandas.read_csv for a file."
            )
        frame = narwhals.from_arrow(table, backend="pyarrow")
    return _Table(
        list(frame.collect_schema()),
        lazy=isinstance(frame, narwhals.LazyFrame),
        fetch=lambda names: _in_pandas(frame.select(names)),
        head=lambda: _in_pandas(frame.head(TITLE_ROWS)),
    )


def _in_pandas(frame: Any) -> pd.DataFrame:
    import pyarrow

    table = (frame.collect() if hasattr(frame, "collect") else frame).to_arrow()
    # Arrow would make floats of integers with a gap, and objects of flags.
    nullable = {
        column.type: pd.array(np.zeros(0, column.type.to_pandas_dtype())).dtype
        for column in table.columns
        if column.null_count
        and (pyarrow.types.is_integer(column.type) or pyarrow.types.is_boolean(column.type))
    }
    return pd.DataFrame(table.to_pandas(types_mapper=nullable.get, split_blocks=True))
