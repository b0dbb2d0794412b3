"""Compressed sparse rows on the device, cut into windows that each fit one binding."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel
from gpugraph_widget.topology.segments import Segments, cut_rows, cut_segments
from gpugraph_widget.topology.shifts import Shift, cut_shifts

LONG_ROW = 64
"""Rows with more entries are in `Csr.pieces`."""
PIECE = 512
_RUN = {"hardware": 4, "software": 64}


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

    def arguments(self, prefix: str = "") -> dict[str, Any]:
        """The window under the names that kernels know it by."""
        named = {
            "offsets": self.offsets,
            "neighbours": self.neighbours,
            "first_row": self.first_row,
            "rows": self.n_rows,
        }
        return {prefix + name: value for name, value in named.items()}

    @property
    def entry_threads(self) -> int:
        """How many threads `each_entry` runs."""
        return -(-len(self.neighbours) // _RUN[self.offsets.gpu.adapter.tuning])

    def each_entry(self, kernel: Kernel, **arguments: Any) -> Dispatch:
        """Bind a kernel that includes `each_entry.wgsl`."""
        gpu, arguments = self.offsets.gpu, self.arguments() | arguments
        kernel = kernel(run=_RUN[gpu.adapter.tuning])
        return gpu.bind(kernel, self.entry_threads, entries=len(self.neighbours), **arguments)

    def cut(self, long_row: int, piece: int) -> NDArray[np.int64]:
        """Row, start and end of the pieces of the rows that are longer than `long_row`."""
        long = np.flatnonzero(np.diff(self.host_offsets) > long_row)
        rows, starts, ends, _ = cut_rows(self.host_offsets, long, piece)
        return np.column_stack([rows, starts, ends])


@dataclass(frozen=True)
class Csr:
    """Each node's distinct neighbours other than itself, in rising order."""

    arena: Arena
    windows: tuple[Window, ...]

    @property
    def n_entries(self) -> int:
        return sum(len(window.neighbours) for window in self.windows)

    @cached_property
    def degrees(self) -> NDArray[np.uint32]:
        degrees = np.concatenate([np.diff(window.host_offsets) for window in self.windows])
        degrees.flags.writeable = False
        return degrees

    @cached_property
    def hub(self) -> int:
        """The first node of the highest degree."""
        return int(self.degrees.argmax()) if len(self.degrees) else 0

    @cached_property
    def device_degrees(self) -> Buffer:
        return self.arena.upload(self.degrees)

    @cached_property
    def pieces(self) -> list[Buffer]:
        """For each window, its long rows in pieces that several threads can share."""
        return [self.arena.upload(window.cut(LONG_ROW, PIECE)) for window in self.windows]

    @cached_property
    def segments(self) -> Segments:
        return cut_segments(self.arena, [window.host_offsets for window in self.windows])

    @cached_property
    def shifts(self) -> list[Shift]:
        return cut_shifts(self.arena, [window.host_offsets for window in self.windows])

    def neighbours(self) -> NDArray[np.uint32]:
        """All rows one after another, on the host."""
        return np.concatenate([window.neighbours.read() for window in self.windows])
