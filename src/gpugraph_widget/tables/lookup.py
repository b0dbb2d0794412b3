"""From ids to node numbers."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.suggest import did_you_mean
from gpugraph_widget.tables.ids import as_index, is_boolean, is_text, plain_id, spelt_number
from gpugraph_widget.tables.messages import counted, shown

_ABSENT = -1
# Up to here, ids are looked up singly: matching two indexes can convert every id of the larger.
_FEW = 256
# Comparing spellings takes about 10 microseconds an id.
_MOST_SPELLINGS = 20_000
_PLACE = "the ids asked for"


def locate(index: pd.Index[Any], ids: object) -> NDArray[np.intp]:
    """The node numbers of one id or a collection of ids. A tuple or a string is one id."""
    if isinstance(ids, pd.DataFrame) or getattr(ids, "ndim", 1) > 1:
        raise TypeError("Expected an id or a list of ids, not a table. Pass its index or a column.")
    wanted = _as_ids(index, ids)
    if len(wanted) <= _FEW:
        numbers = np.array([_number_of(index, one) for one in wanted], np.intp)
    else:
        numbers = _numbers_of(index, wanted)
    absent = np.flatnonzero(numbers == _ABSENT)
    if len(absent):
        first = wanted[absent[0]]
        others = f" (and {counted(len(absent) - 1, 'other')})" if len(absent) > 1 else ""
        raise KeyError(f"No node has the id {shown(first)}{others}.{_hint(index, first)}")
    return numbers


def has_id(index: pd.Index[Any], one: Hashable) -> bool:
    """Whether a node has this id."""
    return _number_of(index, one) != _ABSENT


def _as_ids(index: pd.Index[Any], ids: Any) -> pd.Index[Any]:
    if isinstance(ids, np.ndarray):
        ids = np.atleast_1d(ids)
    if isinstance(ids, pd.Index):
        return ids.to_flat_index()
    if isinstance(ids, pd.Series | np.ndarray) and ids.dtype != object:
        return pd.Index(ids)
    single = isinstance(ids, str | bytes | tuple) or not isinstance(ids, Iterable)
    if single or (isinstance(ids, frozenset) and has_id(index, ids)):
        return as_index([ids])
    return as_index(list(ids))


def _number_of(index: pd.Index[Any], one: object) -> int:
    if not isinstance(one, Hashable):
        raise TypeError(f"An id must be hashable, and {shown(one)} is not.")
    try:
        number = index.get_loc(plain_id(one, _PLACE))
    except (KeyError, TypeError, OverflowError):
        return _ABSENT
    # A date index answers '2024' with a slice, and an object index takes True for 1.
    if not isinstance(number, int | np.integer) or is_boolean(one) != is_boolean(index[number]):
        return _ABSENT
    return int(number)


def _numbers_of(index: pd.Index[Any], wanted: pd.Index[Any]) -> NDArray[np.intp]:
    if wanted.dtype == index.dtype != object or (is_text(wanted) and is_text(index)):
        return index.get_indexer(wanted)
    if wanted.dtype.kind == index.dtype.kind == "i":
        return index.get_indexer(wanted)
    # Between unlike types pandas would compare through floats.
    return np.array([_number_of(index, one) for one in wanted], np.intp)


def _hint(index: pd.Index[Any], absent: object) -> str:
    twin = spelt_number(absent) if isinstance(absent, str) else str(absent)
    if twin is not None and has_id(index, twin):
        kind = "text" if isinstance(twin, str) else "number"
        return f" There is the {kind} {shown(twin)}, which is a different id."
    if isinstance(absent, tuple):
        return " A tuple is one id; for several, pass a list."
    if isinstance(absent, str) and len(index) <= _MOST_SPELLINGS and is_text(index):
        return did_you_mean(absent, index)
    return ""
