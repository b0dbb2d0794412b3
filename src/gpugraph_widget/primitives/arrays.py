"""Filling, gathering and compacting arrays of 32-bit values."""

from __future__ import annotations

import numpy as np

from gpugraph_widget.gpu import Arena, Buffer, Dispatch, Kernel

FILL = Kernel("primitives/fill")
GATHER = Kernel("primitives/gather")
COMPACT = Kernel("primitives/compact")

NONE = 0xFFFFFFFF
"""Stands for no node, and is larger than any."""


def fill(values: Buffer, start: int, step: int = 0) -> Dispatch:
    count = values.nbytes // 4
    return values.gpu.bind(FILL, count, values=values, count=count, start=start, step=step)


def filled(arena: Arena, count: int, start: int, step: int = 0) -> Buffer:
    """A new buffer of `start`, `start + step`, and so on."""
    values = arena.zeros(count)
    arena.gpu.queue([fill(values, start, step)])
    return values


def filled_floats(arena: Arena, count: int, value: float) -> Buffer:
    values = arena.zeros(count, "f4")
    arena.gpu.queue([fill(values, int(np.float32(value).view(np.uint32)))])
    return values


def gather(values: Buffer, places: Buffer, result: Buffer) -> Dispatch:
    count = len(places)
    return values.gpu.bind(GATHER, count, values=values, places=places, result=result, count=count)


def compact(arena: Arena, values: Buffer, slots: Buffer, dtype: str = "u4") -> Buffer:
    """The marked `values`, in order. `slots` is the exclusive scan of the marks and one zero."""
    count = len(values)
    kept = arena.zeros(int(slots.read(count)[0]), dtype)
    arena.gpu.run(COMPACT, count, slots=slots, values=values, kept=kept, count=count)
    return kept
