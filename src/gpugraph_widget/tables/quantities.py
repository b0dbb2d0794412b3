"""Columns that should hold numbers: weights, masses and coordinates."""

from __future__ import annotations

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.tables.ids import is_blank
from gpugraph_widget.tables.messages import counted, shown

NUMBER = Real | Decimal | np.bool_


def read_numbers(values: pd.Series[Any]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """A fresh float array, NaN where there is no number, and the rows that hold something else.

    Text is never parsed: '1.234' and '1,234' mean different things in different places.
    """
    if values.dtype.kind in "iufb":
        return values.to_numpy(np.float64, copy=True, na_value=np.nan), np.empty(0, np.intp)
    cells = values.to_numpy(object)
    numeric = np.fromiter((isinstance(cell, NUMBER) for cell in cells), np.bool_, len(cells))
    numbers = np.full(len(cells), np.nan)
    numbers[numeric] = cells[numeric]
    others = np.flatnonzero(~numeric & pd.notna(cells))
    return numbers, others[[not is_blank(cell) for cell in cells[others]]]


def describe_text(cells: pd.Series[Any]) -> str:
    """Count values that are no numbers, and show the one most likely to have caused it."""
    spellings = cells.map(str)
    unreadable = np.asarray(pd.to_numeric(spellings, errors="coerce").isna())
    example = cells.iloc[int(unreadable.argmax())]
    kind = "text" if isinstance(example, str) else "non-numeric"
    return f"{counted(len(cells), f'{kind} value')}, such as {shown(example)}"


def require_numbers(values: pd.Series[Any], name: str) -> NDArray[np.float64]:
    """Finite numbers, NaN where one is missing; raises for anything else."""
    numbers, others = read_numbers(values)
    if len(others):
        raise ValueError(
            f"{name} must hold numbers, but has {describe_text(values.iloc[others])}. "
            "Convert it with pandas.to_numeric."
        )
    if infinite := np.isinf(numbers).sum():
        raise ValueError(f"{name} must be finite, but has {counted(infinite, 'infinite value')}.")
    return numbers
