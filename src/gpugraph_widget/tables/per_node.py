"""Arguments that say something about each node: a set, a number or a position."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype, is_list_like

from gpugraph_widget.suggest import did_you_mean
from gpugraph_widget.tables.headers import column_at, columns_of, find_column, require_column
from gpugraph_widget.tables.ids import is_boolean
from gpugraph_widget.tables.lookup import has_id, locate
from gpugraph_widget.tables.messages import counted, shown
from gpugraph_widget.tables.node_table import TABLE, find_id_column
from gpugraph_widget.tables.quantities import NUMBER, require_numbers


def node_set(nodes: pd.DataFrame, value: Any) -> NDArray[np.intp]:
    """The ascending numbers of the nodes that `value` picks.

    It is an id, ids, a boolean mask in node order, a boolean Series or mapping by id, or the name
    of a boolean node column. A missing flag counts as False.
    """
    index = nodes.index
    if isinstance(value, str):
        value = _flag_column_or_id(nodes, value)
    elif isinstance(value, Mapping):
        value = _as_series(value)
        if len(value) and not _is_mask(value):
            raise TypeError("A mapping that picks nodes must give True or False for each id.")
    if not _is_mask(value):
        return np.unique(locate(index, value))
    flags = pd.Series(value).to_numpy(np.bool_, na_value=False)
    if isinstance(value, pd.Series):
        return np.sort(_match(index, value.index, "The mask")[flags])
    _require_one_per_node(len(flags), index, "The mask")
    return np.flatnonzero(flags)


def node_numbers(nodes: pd.DataFrame, value: Any, name: str) -> NDArray[np.float64]:
    """A finite number per node, or NaN where `value` gives none. `name` is for messages.

    `value` is a constant, a node column's name, a Series or mapping by id, or an array in node
    order.
    """
    if isinstance(value, str):
        column = column_at(nodes, require_column(nodes, value, TABLE, name))
        return require_numbers(column, f"{name}={shown(value)}")
    if isinstance(value, NUMBER) and not is_boolean(value):
        return require_numbers(pd.Series([value]), name).repeat(len(nodes))
    if isinstance(value, Mapping | pd.Series):
        series = _as_series(value)
        numbers = np.full(len(nodes), np.nan)
        numbers[_match(nodes.index, series.index, name)] = require_numbers(series, name)
        return numbers
    if not is_list_like(value, allow_sets=False) or getattr(value, "ndim", 1) != 1:
        raise TypeError(
            f"{name} must be a number, the name of a node column, a Series or mapping by id, or "
            f"a flat array in node order, not {shown(value)}."
        )
    series = pd.Series(value)
    _require_one_per_node(len(series), nodes.index, name)
    return require_numbers(series, name)


def node_positions(
    index: pd.Index[Any], positions: Any
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The numbers of the nodes that `positions` places, and their (x, y).

    `positions` is a DataFrame with x and y, a mapping or Series from id to pair, or pairs in node
    order. A node with neither coordinate is not placed.
    """
    if isinstance(positions, pd.DataFrame):
        axes = [_axis(positions, name) for name in "xy"]
        at = None if positions.index.name == "id" else find_id_column(positions, "positions table")
        ids = positions.index if at is None else pd.Index(column_at(positions, at))
    elif isinstance(positions, Mapping | pd.Series):
        series = _as_series(positions)
        axes, ids = _split_pairs(series), series.index
    elif is_list_like(positions, allow_sets=False):
        axes, ids = _split_pairs(positions), index
        _require_one_per_node(len(axes[0]), index, "positions")
    else:
        raise TypeError(
            "positions must be a DataFrame with columns x and y, a mapping from id to (x, y), or "
            f"an array of shape (n, 2), not {shown(positions)}."
        )
    points = np.column_stack([require_numbers(axis, "positions") for axis in axes])
    has_x, has_y = ~np.isnan(points.T)
    if len(halves := np.flatnonzero(has_x != has_y)):
        raise ValueError(
            f"positions has only one coordinate for {counted(len(halves), 'node')}, such as "
            f"{shown(ids[halves[0]])}. Give both or neither."
        )
    if not has_x.all():
        ids, points = ids[has_x], points[has_x]
    return _match(index, ids, "positions"), points


def _flag_column_or_id(nodes: pd.DataFrame, name: str) -> Any:
    is_id = has_id(nodes.index, name)
    at = None if is_id and name not in nodes else find_column(nodes, name, TABLE)
    if at is None:
        if not is_id and (hint := did_you_mean(name, nodes.columns)):
            raise KeyError(f"{shown(name)} is neither a node's id nor a node column.{hint}")
        return name
    column = column_at(nodes, at)
    if not is_id and not _is_mask(column):
        raise TypeError(
            f"The node column {shown(name)} holds {column.dtype} values, not True and False. "
            "Pass a comparison on it instead."
        )
    if is_id and _is_mask(column):
        raise ValueError(
            f"{shown(name)} is both a node's id and a boolean node column. Pass [{shown(name)}] "
            f"for the node, or nodes[{shown(name)}] for the column."
        )
    return name if is_id else column


def _is_mask(value: Any) -> bool:
    flat = isinstance(value, list) or getattr(value, "ndim", None) == 1
    return flat and infer_dtype(value) == "boolean"


def _as_series(by_id: Mapping[Any, Any] | pd.Series[Any]) -> pd.Series[Any]:
    """A mapping as a Series; pandas' own conversion takes integer keys through floats."""
    if isinstance(by_id, pd.Series):
        return by_id
    keys, values = (np.fromiter(part, object, len(by_id)) for part in (by_id, by_id.values()))
    return pd.Series(values, index=pd.Index(keys, dtype=object), dtype=object)


def _match(index: pd.Index[Any], ids: pd.Index[Any], name: str) -> NDArray[np.intp]:
    """The node numbers of `ids`, each of which may be there once."""
    if ids.is_(index):
        return np.arange(len(index))
    try:
        numbers = locate(index, ids)
    except KeyError as error:
        raise KeyError(f"{name} is matched to the nodes by id. {error.args[0]}") from None
    if (repeated := pd.Index(numbers).duplicated()).any():
        raise ValueError(f"{name} has the id {shown(ids[repeated][0])} more than once.")
    return numbers


def _require_one_per_node(length: int, index: pd.Index[Any], name: str) -> None:
    if length != len(index):
        raise ValueError(
            f"{name} has length {length:,}, but the graph has {counted(len(index), 'node')}. Give "
            "one entry per node in the order of `nodes`, or a Series or mapping by id."
        )


def _axis(positions: pd.DataFrame, name: str) -> pd.Series[Any]:
    at = find_column(positions, name, "positions table")
    if at is None:
        raise ValueError(f"The positions table needs columns x and y. {columns_of(positions)}")
    return column_at(positions, at)


def _split_pairs(pairs: Iterable[Any]) -> list[pd.Series[Any]]:
    """The x and the y of each pair."""
    if isinstance(pairs, np.ndarray) and (pairs.ndim != 1 or pairs.dtype != object):
        if pairs.shape[1:] != (2,):
            raise ValueError(f"positions must have shape (n, 2), not {pairs.shape}.")
        return [pd.Series(axis) for axis in pairs.T]
    points = [_pair(pair) for pair in pairs]
    return [pd.Series([point[axis] for point in points]) for axis in (0, 1)]


def _pair(pair: Any) -> tuple[Any, ...]:
    if isinstance(pair, Mapping | pd.Series) and set(pair.keys()) == {"x", "y"}:
        return pair["x"], pair["y"]
    if not is_list_like(pair) and pd.isna(pair):
        return np.nan, np.nan
    ordered = is_list_like(pair, allow_sets=False) and not isinstance(pair, Mapping)
    if ordered and len(point := tuple(pair)) == 2:
        return point
    raise ValueError(f"Each of the positions must be a pair (x, y), not {shown(pair)}.")
