"""Values as categories: a byte for each item, and the legend's entries."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.picture.style import MISSING, Entry, as_text

OTHER = MISSING - 1
"""The code of the categories that have no look of their own."""


class Categories:
    def __init__(self, values: pd.Series[Any], channel: str) -> None:
        try:
            self.numbers, self.distinct = pd.factorize(values)
        except TypeError:
            hint = " Give a colour as a tuple." if channel.endswith("color") else ""
            raise TypeError(
                f"{channel} has values that cannot be categories, such as lists.{hint}"
            ) from None
        counts = np.bincount(self.numbers + 1, minlength=len(self.distinct) + 1)
        self._missing, self._counts = int(counts[0]), counts[1:]

    def largest(self, most: int) -> NDArray[np.intp]:
        """The places of the `most` largest categories, in their own order if they have one."""
        largest = np.argsort(-self._counts, kind="stable")[: min(most, OTHER)]
        with suppress(TypeError):
            return largest[self.distinct[largest].argsort()]
        return largest

    def among(self, keys: Iterable[object]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The places of the categories that are in `keys`, and their places there."""
        place = {value: at for at, value in enumerate(self.distinct)}
        found = [(place[key], row) for row, key in enumerate(keys) if key in place][:OTHER]
        named, rows = np.array(found, np.intp).reshape(-1, 2).T
        return named, rows

    def coded(self, named: NDArray[np.intp]) -> tuple[NDArray[np.uint8], tuple[Entry, ...]]:
        """Each item's code, which counts from 0 through the `named` categories."""
        distinct, counts = self.distinct, self._counts
        # The last place is that of the number -1, which marks a missing value.
        code_of = np.append(np.full(len(distinct), OTHER), MISSING).astype(np.uint8)
        code_of[named] = np.arange(len(named))
        entries = [
            Entry(as_text(distinct[at]), code, int(counts[at]), values=distinct[at : at + 1])
            for code, at in enumerate(named)
        ]
        if rest := len(others := distinct.delete(named)):
            count = int(counts.sum() - counts[named].sum())
            label = f"{rest:,} other{'s' * (rest > 1)}"
            entries.append(Entry(label, OTHER, count, "other", others))
        if self._missing:
            entries.append(Entry("missing", MISSING, self._missing, "missing"))
        return code_of[self.numbers], tuple(entries)
