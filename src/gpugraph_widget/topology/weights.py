"""Edge weights on the device, one per CSR entry, scaled so that any magnitude fits 32 bits."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer
from gpugraph_widget.topology.build import EdgeRows, merge_weights


@dataclass(frozen=True)
class Strengths:
    """For each window, weights as multiples of `unit`, the geometric mean of the positive ones."""

    windows: list[Buffer]
    unit: float


@dataclass(frozen=True)
class Lengths:
    """For each window, weights as multiples of `unit`, a power of two that rounds nothing."""

    windows: list[Buffer]
    unit: float
    typical: float
    """A middling positive length, in units."""
    negative: bool
    short_cycles: NDArray[np.integer[Any]]
    """Nodes on a negative self-loop or undirected edge, each a negative cycle by itself. The
    windows hold 0 for such an edge."""


def build_strengths(arena: Arena, rows: EdgeRows, weights: NDArray[np.float64]) -> Strengths:
    positive = weights[weights > 0]
    unit = float(np.exp(np.log(positive).mean())) if len(positive) else 1.0
    with np.errstate(over="ignore"):
        scaled = np.minimum(weights / unit, 1e25).astype(np.float32)
    return Strengths(merge_weights(arena, rows, scaled, "sum"), unit)


def build_lengths(arena: Arena, rows: EdgeRows, weights: NDArray[np.float64]) -> Lengths:
    lowest, highest = weights.min(initial=0), weights.max(initial=0)
    # The largest becomes about 2**90, which leaves room for sums above and 65 decades below.
    unit = math.ldexp(1, max(math.frexp(max(-lowest, highest))[1] - 90, -1022))
    scaled = np.divide(weights, unit, out=np.empty(len(weights), np.float32), casting="same_kind")
    if np.count_nonzero(np.abs(scaled) >= np.finfo(np.float32).tiny) < np.count_nonzero(weights):
        raise ValueError(
            "The weights span more than 64 powers of ten, which distances on the device cannot. "
            "Drop the rows whose huge weights stand for no edge, or set the tiny ones to 0."
        )
    sample = scaled[:: 1 + len(scaled) // 4096]
    typical = float(np.median(sample[sample > 0])) if (sample > 0).any() else 2.0**89
    cycles = np.zeros(0, np.uint32)
    if lowest < 0:
        short = (weights < 0) & (rows.symmetric | (rows.source == rows.target))
        cycles, scaled[short] = np.unique(rows.source[short]), 0
    negative = bool(lowest < 0 and scaled.min() < 0)
    return Lengths(merge_weights(arena, rows, scaled, "min"), unit, typical, negative, cycles)
