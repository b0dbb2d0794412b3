"""Lists of entries to CSR on the device: sort them, mark the distinct ones, scan, compact."""

from __future__ import annotations

from typing import Literal

from gpugraph_widget.gpu import Arena, Buffer, Kernel
from gpugraph_widget.primitives import compact, exclusive_scan, filled_floats, plan_sort
from gpugraph_widget.topology.csr import Window

_FAN = 1024
_LARGE = 1 << 23
"""From this many entries on, a slower sort that needs less memory is the better one."""
MARK = Kernel("topology/mark")
OFFSETS = Kernel("topology/offsets")
MERGE = Kernel("topology/merge")(fan=_FAN)


class SortedEntries:
    """The entries of the nodes in `span`, sorted by row and then column, repeats included.

    `table` has their columns, rows and perhaps weights; it is used up, and `scratch` owns the rest.
    """

    def __init__(self, scratch: Arena, table: list[Buffer], n_nodes: int, span: range) -> None:
        self._gpu, count, bits = scratch.gpu, len(table[0]), (n_nodes - 1).bit_length()
        spare = [scratch.zeros(count) for _ in (table if count < _LARGE else table[:2])]
        by_column, (columns, rows, *weights), spare = plan_sort(scratch, table, spare, bits)
        table = [rows, columns, *weights]
        by_row, (rows, columns, *self._weights), spare = plan_sort(scratch, table, spare, bits)
        self._gpu.queue(by_column + by_row)
        for buffer in spare:
            buffer.free()
        if count > 1 << 20:
            rows.read(0, 1)  # Freed memory can be used again only when the sort has finished.

        self._scratch, self._span, self._rows, self._columns = scratch, span, rows, columns
        self._slots = scratch.zeros(count + 1)  # For each entry, how many are kept before it.
        self._gpu.run(MARK, count, columns=columns, **self._arguments())
        exclusive_scan(self._slots)

    def _arguments(self) -> dict[str, Buffer | int]:
        return {"rows": self._rows, "slots": self._slots, "count": len(self._rows)}

    def window(self, arena: Arena) -> Window:
        """The rows without loops and repeats, in buffers that `arena` owns. Call it last."""
        offsets = arena.zeros(len(self._span) + 1)
        span = {"first_row": self._span.start, "end_row": self._span.stop}
        self._gpu.run(OFFSETS, len(offsets), offsets=offsets, **span, **self._arguments())
        self._rows.free()
        return Window(self._span.start, offsets, compact(arena, self._columns, self._slots))

    def summed_window(self, arena: Arena) -> tuple[Window, Buffer]:
        summed = self.weights(arena, "sum")
        return self.window(arena), summed

    def weights(self, arena: Arena, how: Literal["sum", "min"]) -> Buffer:
        """The sum or minimum of the weights behind each entry of `window`; 1 each if none."""
        count, stride = len(self._rows), 1
        (weights,) = self._weights or [filled_floats(self._scratch, count, 1)]
        entries = {"rows": self._rows, "columns": self._columns, "weights": weights}
        while stride < count:
            self._gpu.run(MERGE(how=how), count, count=count, stride=stride, **entries)
            stride *= _FAN
        merged = compact(arena, weights, self._slots, "f4")
        weights.free()
        return merged
