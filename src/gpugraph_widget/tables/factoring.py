"""Split a column into its distinct values and a way back to its rows.

Every later question about ids is asked of the distinct values alone, so each row is touched twice:
once here, and once to write its node number.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.tables.blocks import BLOCK, map_blocks

MISSING = -1
"""The number of a row that has no id."""

# A lookup table may be this many times as long as its column, so memory follows the row count.
_SPAN_PER_ROW = 4


@dataclass(frozen=True)
class Factored:
    """A column as keys into a table: `keys - low == slots[i]` on the rows that hold `distinct[i]`.

    `keys` may be the caller's own array, so this must not outlive the call that made it.
    """

    distinct: pd.Index[Any]
    slots: NDArray[np.intp]
    keys: NDArray[Any]
    low: int
    span: int
    present: NDArray[np.bool_] | None = None
    """The rows that `keys` covers, if not all."""

    def only(self, kept: NDArray[np.bool_]) -> Factored:
        """The same column with the distinct values outside `kept` counted as missing."""
        return replace(self, distinct=self.distinct[kept], slots=self.slots[kept])

    def spread(self, numbers: NDArray[Any]) -> NDArray[np.int32]:
        """Per row, the entry of `numbers` for its distinct value, or MISSING."""
        table = np.full(self.span, MISSING, np.int32)
        table[self.slots] = numbers
        found = np.empty(len(self.keys), np.int32)

        def look_up(block: slice) -> None:
            # The default mode checks bounds and writes through a buffer; keys are always in range.
            table.take(_offsets(self.keys[block], self.low), out=found[block], mode="clip")

        map_blocks(look_up, len(found))
        if self.present is None:
            return found
        rows = np.full(len(self.present), MISSING, np.int32)
        rows[self.present] = found
        return rows


def factor(values: pd.Series[Any] | pd.Index[Any]) -> Factored:
    """Factor a column of any type. Missing values are not among the distinct ones."""
    dtype = values.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        used = _factor_integers(pd.Categorical(values).codes)
        used = used.only(used.distinct.to_numpy() >= 0)
        return replace(used, distinct=dtype.categories.to_flat_index()[used.distinct.to_numpy()])
    if isinstance(dtype, pd.ArrowDtype) and hasattr(dtype.pyarrow_dtype, "index_type"):
        # Arrow's own categoricals, which it cannot sort.
        return factor(values.astype(pd.ArrowDtype(dtype.pyarrow_dtype.value_type)))
    if dtype == np.dtype(object) and len(values) > BLOCK:
        return _factor_objects(values.to_numpy())
    if dtype.kind not in "iu":
        return _factor_by_hash(values)
    if isinstance(dtype, np.dtype):
        return _factor_integers(values.to_numpy())
    present = np.asarray(values.notna())
    return replace(_factor_integers(np.asarray(values[present].to_numpy())), present=present)


def _factor_integers(values: NDArray[Any]) -> Factored:
    """Mark the values in a table as long as their range, which beats hashing several times over."""
    ranges = map_blocks(lambda block: (values[block].min(), values[block].max()), len(values))
    low = int(min((least for least, _ in ranges), default=0))
    high = int(max((most for _, most in ranges), default=0))
    longest = _SPAN_PER_ROW * len(values)
    if high - low >= longest or high > np.iinfo(np.intp).max:
        return _factor_by_hash(pd.Index(values, copy=False))
    if low >= 0 and high < longest:
        low = 0  # Spares a subtraction per row.
    seen = np.zeros(high - low + 1, np.bool_)

    def mark(block: slice) -> None:
        offsets = _offsets(values[block], low)
        # Writing only what is new lets the threads share the table's cache lines.
        seen[offsets[~seen.take(offsets, mode="clip")]] = True

    map_blocks(mark, len(values))
    slots = np.flatnonzero(seen)
    distinct = pd.Index((slots + low).astype(values.dtype, copy=False), copy=False)
    return Factored(distinct, slots, values, low, len(seen))


def _factor_objects(cells: NDArray[np.object_]) -> Factored:
    """Group rows by address first, which needs neither the GIL nor a visit to each object.

    Columns that come from Parquet, a merge or a take hold few objects many times over.
    """
    addresses = np.frombuffer(cells.tobytes(), np.intp)
    sample = addresses[:: len(cells) // BLOCK]
    if len(pd.unique(sample)) > 0.99 * len(sample):
        return _factor_by_hash(pd.Index(cells, dtype=object, copy=False))
    groups, distinct = pd.factorize(addresses)
    examples = np.empty(len(distinct), np.intp)
    examples[groups] = np.arange(len(cells))
    column = _factor_by_hash(pd.Index(cells[examples], dtype=object, copy=False))
    return replace(column, keys=column.keys[groups])


def _factor_by_hash(values: pd.Series[Any] | pd.Index[Any]) -> Factored:
    codes, found = values.array.factorize()
    distinct = pd.Index(found, dtype=values.dtype, copy=False, tupleize_cols=False)
    return Factored(distinct, np.arange(1, len(distinct) + 1), codes, -1, len(distinct) + 1)


def _offsets(keys: NDArray[Any], low: int) -> NDArray[np.intp]:
    offsets = keys.astype(np.intp, copy=False)
    return offsets - low if low else offsets
