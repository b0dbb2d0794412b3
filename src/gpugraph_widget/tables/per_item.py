"""Arguments that give each node or edge a value of any type, such as a category or a label."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_list_like

from gpugraph_widget.tables.lookup import has_id, locate
from gpugraph_widget.tables.messages import counted, shown
from gpugraph_widget.tables.per_node import _as_series, _match, _require_one_per_node

Ends = tuple[NDArray[np.uint32], NDArray[np.uint32]]


def node_values(ids: pd.Index[Any], value: Any, name: str) -> pd.Series[Any]:
    """A Series or mapping by id, or an array, in node order; missing where it gives nothing."""
    if isinstance(value, Mapping | pd.Series):
        series = _as_series(value)
        if series.index.is_(ids):
            return series
        return _spread(series, _match(ids, series.index, name), len(ids))
    series = _from_array(value, name)
    _require_one_per_node(len(series), ids, name)
    return series


def is_by_pair(value: Any) -> bool:
    """Whether `value` names its edges by their ends, rather than by their order."""
    if isinstance(value, pd.Series):
        return value.index.nlevels > 1 or any(isinstance(key, tuple) for key in value.index[:1])
    return isinstance(value, Mapping)


def edge_values_in_order(n_edges: int, value: Any, name: str) -> pd.Series[Any]:
    """An array in the order of the edge table, or a Series with its index."""
    series = value if isinstance(value, pd.Series) else _from_array(value, name)
    # The index of the caller's own table may hold the same numbers with another meaning.
    if not series.index.equals(pd.RangeIndex(n_edges)):
        fault = "another index" if len(series) == n_edges else f"length {len(series):,}"
        raise ValueError(
            f"{name} has {fault}, but the graph has {counted(n_edges, 'distinct edge')}. Make it "
            "from the widget's `edges`, in that order, or give a mapping by (source, target)."
        )
    return series


def edge_values_by_pair(
    ids: pd.Index[Any], ends: Ends, directed: bool, value: Any, name: str
) -> pd.Series[Any]:
    """A Series or mapping by (source, target) in the order of `ends`, which must be sorted."""
    series = _as_series(value)
    places = _edge_places(ids, ends, directed, series.index, name)
    if len(absent := np.flatnonzero(places < 0)):
        raise KeyError(f"{name} has {shown(series.index[absent[0]])}, which is not an edge.")
    if (repeated := pd.Index(places).duplicated()).any():
        raise ValueError(f"{name} has the edge {shown(series.index[repeated][0])} more than once.")
    return _spread(series, places, len(ends[0]))


def remaining_nodes(value: Any, old: pd.Index[Any], new: pd.Index[Any]) -> pd.Series[Any]:
    """What `value`, which fitted the nodes `old`, says about those of them that are in `new`."""
    by_id = isinstance(value, Mapping | pd.Series)
    series = _as_series(value) if by_id else _from_array(value, "").set_axis(old)
    return series[_among(series.index, new)]


def remaining_edges(value: Any, ids: pd.Index[Any], ends: Ends, directed: bool) -> pd.Series[Any]:
    """What a Series or mapping by (source, target) says about the edges `ends`."""
    series = _as_series(value)
    sources, targets = _split(series.index, "")
    series = series[_among(sources, ids) & _among(targets, ids)]
    return series[_edge_places(ids, ends, directed, series.index, "") >= 0]


def _among(some: pd.Index[Any], ids: pd.Index[Any]) -> NDArray[np.bool_]:
    if some.dtype == ids.dtype != object:
        return some.isin(ids)
    return np.fromiter((has_id(ids, one) for one in some), np.bool_, len(some))


def _split(pairs: pd.Index[Any], name: str) -> list[pd.Index[Any]]:
    if pairs.nlevels == 2:
        return [pairs.get_level_values(level) for level in (0, 1)]
    for key in pairs:
        if not (isinstance(key, tuple) and len(key) == 2):
            raise TypeError(f"The keys of {name} must be pairs (source, target), not {shown(key)}.")
    ends = (np.fromiter((pair[end] for pair in pairs), object, len(pairs)) for end in (0, 1))
    return [pd.Index(end, dtype=object) for end in ends]


def _edge_places(
    ids: pd.Index[Any], ends: Ends, directed: bool, pairs: pd.Index[Any], name: str
) -> NDArray[np.intp]:
    """Where each of `pairs` is in `ends`, or -1."""
    try:
        numbers = np.array([locate(ids, end) for end in _split(pairs, name)])
    except KeyError as error:
        raise KeyError(f"{name} is matched to the edges by their ends. {error.args[0]}") from None
    source, target = numbers if directed else np.sort(numbers, axis=0)
    keys = pd.Index(ends[0].astype(np.int64) * len(ids) + ends[1])
    return np.asarray(keys.get_indexer(pd.Index(source * len(ids) + target)))


def _from_array(value: Any, name: str) -> pd.Series[Any]:
    if isinstance(value, np.ndarray) and value.ndim == 2 and name.endswith("color"):
        return pd.Series(list(map(tuple, value.tolist())), dtype=object)
    if not is_list_like(value, allow_sets=False) or getattr(value, "ndim", 1) != 1:
        raise TypeError(
            f"{name} cannot take {shown(value)}. Its data must be the name of a column, a Series, "
            "a mapping or a flat array."
        )
    # pandas would take a list of integers with a gap through floats.
    return pd.Series(value, dtype=object) if isinstance(value, list | tuple) else pd.Series(value)


def _spread(series: pd.Series[Any], places: NDArray[np.intp], length: int) -> pd.Series[Any]:
    origin = np.full(length, -1)
    origin[places] = np.arange(len(places))
    exact = series.convert_dtypes() if series.dtype.kind in "iub" else series
    values = exact.array.take(origin, allow_fill=True)
    return pd.Series(values, name=series.name, dtype=object if series.dtype == object else None)
