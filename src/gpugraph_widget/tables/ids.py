"""What counts as an id: blanks are missing, and whole floats are integers."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from gpugraph_widget.tables.factoring import Factored, factor
from gpugraph_widget.tables.messages import shown

_ONE_TYPE = {"integer", "floating", "boolean", "empty"}


def read_ids(values: pd.Series[Any] | pd.Index[Any], place: str) -> Factored:
    """The ids in a column. `place` names the column in errors."""
    if values.dtype == np.float16:  # No index holds those.
        _require_exact(np.fmax.reduce(np.abs(values.to_numpy()), initial=0), place)
        values = values.astype(np.float32)
    try:
        column = factor(values)
    except (TypeError, NotImplementedError) as error:
        raise TypeError(
            f"Ids must be hashable, but {place} holds lists or the like ({error}). "
            "For one edge per list item, use DataFrame.explode; for compound ids, use tuples."
        ) from None
    ids = column.distinct
    if is_text(ids):
        return column.only(np.asarray(ids.str.strip() != ""))
    if ids.dtype.kind == "f":
        column = column.only(~np.isnan(ids.to_numpy()))
        return replace(column, distinct=_from_floats(column.distinct.to_numpy(), place))
    if ids.dtype == object:
        if infer_dtype(values) not in _ONE_TYPE:
            # Hashing may have merged True with 1 already, so this has to look at the rows.
            refuse_true_beside_one({place: values.to_numpy()})
        column = column.only(np.array([not is_blank(one) for one in ids], np.bool_))
        return replace(column, distinct=as_index([plain_id(one, place) for one in column.distinct]))
    return column


def is_text(ids: pd.Index[Any] | pd.Series[Any]) -> bool:
    """Whether every value that is not missing is a string."""
    return infer_dtype(ids) == "string"


def is_blank(value: object) -> bool:
    """Whether `value` is text with nothing but spaces in it."""
    return isinstance(value, str) and not value.strip()


def is_boolean(value: object) -> bool:
    """Whether `value` is True or False, Python's or NumPy's."""
    return isinstance(value, bool | np.bool_)


def plain_id(value: object, place: str) -> object:
    """One id as a Python value. NumPy's own numbers compare through floats, so they are unsafe."""
    if isinstance(value, float | np.floating) and value.is_integer():
        _require_exact(value, place)
        return int(value)
    return value.item() if isinstance(value, np.number | np.bool_) else value


def as_index(ids: Collection[object]) -> pd.Index[Any]:
    """Python values as an index that holds each exactly, tuples and huge integers included."""
    index: pd.Index[Any] = pd.Index(np.fromiter(ids, object, len(ids)), dtype=object)
    return index.infer_objects() if infer_dtype(index, skipna=False) == "integer" else index


def spelt_number(text: str) -> int | float | None:
    """The number that `text` spells, if any; integers are exact at any size."""
    for parse in (int, float):
        try:
            return parse(text)
        except ValueError:
            continue
    return None


def refuse_true_beside_one(columns: dict[str, Any]) -> None:
    """Raise if a boolean id equals a numeric one, since no index can tell them apart."""
    flags = {one: place for place, ids in columns.items() for one in ids if is_boolean(one)}
    for place, ids in columns.items() if flags else ():
        for one in ids:
            if not is_boolean(one) and one in flags:
                raise ValueError(
                    f"The id {bool(one)} (bool) in {flags[one]} and the id {shown(one)} "
                    f"({type(one).__name__}) in {place} cannot be told apart. "
                    "Give the ids one type, with astype(int) or astype(str)."
                )


def _from_floats(values: NDArray[Any], place: str) -> pd.Index[Any]:
    """Integers if all the values are whole, or else the floats as they are."""
    if not (np.isfinite(values) & (values == np.trunc(values))).all():
        fractions: pd.Index[Any] = pd.Index(values)
        return fractions
    _require_exact(np.abs(values).max(initial=0), place)
    return pd.Index(values.astype(np.int64))


def _require_exact(whole: Any, place: str) -> None:
    bits = np.finfo(type(whole)).nmant + 1
    if abs(whole) >= 2.0**bits:
        raise ValueError(
            f"An id in {place} is a float of 2**{bits} or more ({shown(whole)}), where "
            "neighbouring integers round to one value, so different ids may have merged. pandas "
            "makes floats of an integer column with a gap: read it with dtype='Int64' or dtype=str."
        )
