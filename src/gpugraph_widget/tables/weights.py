"""The weight column, whose faults raise only in the operations that they would spoil."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.tables.messages import counted, shown
from gpugraph_widget.tables.quantities import describe_text, read_numbers


class Weights:
    """A private copy of the weights of the rows that make edges."""

    def __init__(self, column: pd.Series[Any]) -> None:
        self._name = column.name
        self._numbers, self._text_rows = read_numbers(column)
        self._numbers.flags.writeable = False
        self._text = column.take(self._text_rows)

    def checked(self, negative: bool) -> NDArray[np.float64]:
        """The weights, read-only; raises unless all are finite and, if not allowed, `negative`."""
        numbers, least = self._numbers, -np.finfo(float).max if negative else 0
        if numbers.min(initial=0) >= least and numbers.max(initial=0) < np.inf:
            return numbers
        faults = {}
        if len(self._text):
            faults[describe_text(self._text)] = (
                "convert the text with pandas.to_numeric (or read the file with decimal=, "
                "thousands= or na_values=)"
            )
        for kind, count, remedy in (
            ("missing", np.isnan(numbers).sum() - len(self._text), "fill the gaps with fillna"),
            ("infinite", np.isinf(numbers).sum(), "cap the values with clip"),
            ("negative", (np.isfinite(numbers) & (numbers < least)).sum(), "use abs() or clip(0)"),
        ):
            if count:
                faults[counted(count, f"{kind} value")] = remedy
        raise ValueError(
            f"The weight column {shown(self._name)} has {' and '.join(faults)}, but this needs "
            f"finite weights{'' if negative else ' of zero or more'}. Pass weight=None to ignore "
            f"the weights, drop those rows, or {' and '.join(faults.values())}."
        )

    def sums(self, order: NDArray[np.uint32], starts: NDArray[np.intp]) -> NDArray[Any]:
        """The sum over each group of rows; NaN if one is no number. Unrepeated text is kept."""
        with np.errstate(invalid="ignore", over="ignore"):
            sums = np.add.reduceat(self._numbers[order], starts[:-1])
        if not len(self._text):
            return sums
        cells = self._numbers.astype(object)
        cells[self._text_rows] = self._text.to_numpy(object)
        return np.where(np.diff(starts) == 1, cells[order[starts[:-1]]], sums)
