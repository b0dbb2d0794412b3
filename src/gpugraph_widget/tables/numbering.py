"""Give each id of the edge and node tables one node number."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.tables.blocks import map_items
from gpugraph_widget.tables.factoring import MISSING, factor
from gpugraph_widget.tables.ids import (
    as_index,
    is_text,
    plain_id,
    read_ids,
    refuse_true_beside_one,
    spelt_number,
)
from gpugraph_widget.tables.messages import shown

Numbers = NDArray[np.int32]


def number_ids(
    columns: Mapping[str, pd.Series[Any]],
) -> tuple[pd.Index[Any], list[Numbers]]:
    """The ids in node order, and for each column its rows' node numbers, or MISSING.

    `columns` holds the sources, the targets and, if there is a node table, its ids, each under the
    words that name it in errors. Listed ids come first; the rest are sorted if they can be.
    """
    places = list(columns)
    rows = max(map(len, columns.values()))
    factored = map_items(lambda place: read_ids(columns[place], place), places, rows)
    distinct = {place: column.distinct for place, column in zip(places, factored, strict=True)}
    pooled = factor(_pool(distinct))
    ids = pooled.distinct
    pooled_numbers = pooled.spread(np.arange(len(ids)))
    own = np.split(pooled_numbers, np.cumsum([len(part) for part in distinct.values()])[:-1])
    listed = factored[2].spread(own[2]) if len(own) > 2 else np.empty(0, np.int32)
    _refuse_stray_spaces(ids, listed)

    order = _sorted_order(ids)
    if order is None:
        ends = np.column_stack([factored[0].spread(own[0]), factored[1].spread(own[1])])
        order = _first_appearances(ends.ravel())
    if len(listed):
        unlisted = np.ones(len(ids), np.bool_)
        unlisted[listed[listed != MISSING]] = False
        order = np.concatenate([_first_appearances(listed), order[unlisted[order]]])
    number = np.empty(len(ids), np.int32)
    number[order] = np.arange(len(ids))
    spread = [column.spread(number[part]) for column, part in zip(factored, own, strict=True)]
    return ids.take(order).rename("id"), spread


def _pool(distinct: dict[str, pd.Index[Any]]) -> pd.Index[Any]:
    """The columns' distinct ids end to end, in a type that holds them all exactly."""
    parts = [ids for ids in distinct.values() if len(ids)]
    if not parts:
        return pd.Index([], dtype=np.int64)
    dtypes: set[Any] = {ids.dtype for ids in parts}
    if all(dtype.kind in "iu" for dtype in dtypes):
        # int64 with uint64 would become float64.
        if np.result_type(*dtypes).kind != "f":
            return _joined(parts, np.result_type(*dtypes))
    elif all(map(is_text, parts)) or (len(dtypes) == 1 and parts[0].dtype != object):
        return _joined(parts, parts[0].dtype)
    plain = {
        place: [plain_id(one, place) for one in ids.tolist()] for place, ids in distinct.items()
    }
    refuse_true_beside_one(plain)
    _refuse_numbers_beside_their_text(plain)
    return as_index([one for ids in plain.values() for one in ids])


def _joined(parts: list[pd.Index[Any]], dtype: Any) -> pd.Index[Any]:
    pieces = [pd.Series(ids, dtype=dtype, copy=False) for ids in parts]
    joined: pd.Index[Any] = pd.Index(pd.concat(pieces, ignore_index=True), dtype=dtype, copy=False)
    return joined


def _refuse_numbers_beside_their_text(columns: dict[str, list[object]]) -> None:
    numbers: dict[object, tuple[object, str]] = {
        one: (one, place) for place, ids in columns.items() for one in ids if isinstance(one, Real)
    }
    for place, ids in columns.items() if numbers else ():
        for text in ids:
            if isinstance(text, str) and (spelt := spelt_number(text)) in numbers:
                number, number_place = numbers[spelt]
                raise ValueError(
                    f"The id {shown(number)} is a number ({type(number).__name__}) in "
                    f"{number_place} but text (str), {shown(text)}, in {place}, which would make "
                    "two nodes of it. Give the ids one type, with astype, or read the files with "
                    f"dtype=str.{_why_text(ids)}"
                )


def _why_text(ids: list[object]) -> str:
    """Name the values, such as a footer or a dash, that kept a column from being numeric."""
    words = (one for one in ids if isinstance(one, str) and spelt_number(one) is None)
    word = next(words, None)
    return "" if word is None else f" That column also holds {shown(word)}, which is no number."


def _refuse_stray_spaces(ids: pd.Index[Any], listed: Numbers) -> None:
    """Raise if two ids differ only in the spaces around them, unless the node table has both."""
    if is_text(ids):
        numbers = np.arange(len(ids))
    elif ids.dtype == object:
        numbers = np.flatnonzero([isinstance(one, str) for one in ids])
        ids = ids[numbers]
    else:
        return
    if not len(ids) or (bare := ids.str.strip()).equals(ids):
        return
    clashing = bare.duplicated(keep=False) & ~np.isin(numbers, listed)
    if clashing.any():
        first, second = ids[bare == bare[clashing][0]][:2]
        raise ValueError(
            f"The ids {shown(first)} and {shown(second)} differ only in the spaces around them. "
            "If they are one node, clean the id columns with .str.strip(), or read the file with "
            "skipinitialspace=True. If they are two, list both in nodes=."
        )


def _sorted_order(ids: pd.Index[Any]) -> NDArray[np.intp] | None:
    """The order that sorts `ids`, with numbers before text; None if they have no order."""
    if ids.dtype != object:
        return ids.argsort(kind="stable")
    keys = ids.tolist()
    if not is_text(ids):
        keys = [("" if isinstance(one, Real) else type(one).__name__, one) for one in keys]
    try:
        return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.intp)
    except TypeError:
        return None


def _first_appearances(numbers: Numbers) -> NDArray[np.intp]:
    return np.asarray(pd.unique(numbers[numbers != MISSING]), np.intp)
