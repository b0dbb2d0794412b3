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
    """The numbers of the nodes that `positions` places, and their (x, y) or (x, y, z).

    `positions` is a DataFrame with such columns, a mapping or Series from id to point, or points in
    node order. A node with no coordinate is not placed.
    """
    if isinstance(positions, pd.DataFrame):
        has_z = find_column(positions, "z", "positions table") is not None
        axes = [_axis(positions, name) for name in ("xyz" if has_z else "xy")]
        at = None if positions.index.name == "id" else find_id_column(positions, "positions table")
        ids = positions.index if at is None else pd.Index(column_at(positions, at))
    elif isinstance(positions, Mapping | pd.Series):
        series = _as_series(positions)
        axes, ids = _split_points(series), series.index
    elif is_list_like(positions, allow_sets=False):
        axes, ids = _split_points(positions), index
        _require_one_per_node(len(axes[0]), index, "positions")
    else:
        raise TypeError(
            "positions must be a DataFrame with columns x and y, a mapping from id to (x, y), or "
            f"an array of shape (n, 2), not {shown(positions)}."
        )
    points = np.column_stack([require_numbers(axis, "positions") for axis in axes])
    has_x, *has_others = ~np.isnan(points.T)
    if len(halves := np.flatnonzero(np.any(has_x != has_others, axis=0))):
        raise ValueError(
            f"positions lacks a coordinate for {counted(len(halves), 'node')}, such as "
            f"{shown(ids[halves[0]])}. Give all of a node's coordinates or none."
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


def _split_points(given: Iterable[Any]) -> list[pd.Series[Any]]:
    """The x, the y and any z of each point."""
    if isinstance(given, np.ndarray) and (given.ndim != 1 or given.dtype != object):
        if given.shape[1:] not in ((2,), (3,)):
            raise ValueError(f"positions must have shape (n, 2) or (n, 3), not {given.shape}.")
        return [pd.Series(axis) for axis in given.T]
    points = [_point(point) for point in given]
    dim = max([2, *map(len, points)])
    filled = [point + (np.nan,) * (dim - len(point)) for point in points]
    return [pd.Series([point[axis] for point in filled]) for axis in range(dim)]


def _point(point: Any) -> tuple[Any, ...]:
    if isinstance(point, Mapping | pd.Series) and set(point.keys()) - {"z"} == {"x", "y"}:
        return tuple(point[axis] for axis in "xyz"[: len(point)])
    if not is_list_like(point) and pd.isna(point):
        return ()
    ordered = is_list_like(point, allow_sets=False) and not isinstance(point, Mapping)
    if ordered and len(coordinates := tuple(point)) in (2, 3):
        return coordinates
    raise ValueError(
        f"Each of the positions must be a pair (x, y) or (x, y, z), not {shown(point)}."
    )
