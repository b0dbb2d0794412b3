"""Compressed sparse rows on the device, cut into windows that each fit one binding."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Buffer


@dataclass(frozen=True)
class Window:
    """The rows from `first_row` on. `offsets` counts from this window's first entry."""

    first_row: int
    offsets: Buffer
    neighbours: Buffer

    @property
    def n_rows(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def host_offsets(self) -> NDArray[np.uint32]:
        return self.offsets.read()


@dataclass(frozen=True)
class Csr:
    """Each node's distinct neighbours other than itself, in rising order."""

    windows: tuple[Window, ...]

    @property
    def n_entries(self) -> int:
        return sum(len(window.neighbours) for window in self.windows)

    def degrees(self) -> NDArray[np.uint32]:
        return np.concatenate([np.diff(window.host_offsets) for window in self.windows])

    def neighbours(self) -> NDArray[np.uint32]:
        """All rows one after another, on the host."""
        return np.concatenate([window.neighbours.read() for window in self.windows])
