"""The round values that mark a scale, and how they are written."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Warp = Callable[[Any], Any]

_UNITS = {" days": 86400, " h": 3600, " min": 60}


@dataclass(frozen=True)
class Ticker:
    """For a scale from `low` to `high`, of values of NumPy's `kind`. Times are in seconds."""

    kind: str
    low: float
    high: float

    @property
    def _unit(self) -> tuple[str, int]:
        if self.kind != "m":
            return "", 1
        longest = max(-self.low, self.high)
        return next((unit for unit in _UNITS.items() if longest >= 2 * unit[1]), (" s", 1))

    def write(self, value: float) -> str:
        """With enough digits to tell the ticks apart."""
        if self.kind == "M":
            return str(np.datetime64(int(value), "s")).removesuffix("T00:00:00").replace("T", " ")
        (name, unit), half = self._unit, self.high / 2 - self.low / 2
        narrowness = max(-self.low, self.high) / 2 / half if half else 1
        return _brief(value / unit, max(math.ceil(math.log10(narrowness)) + 2, 3)) + name

    def between(self, share_of: Warp, whole: bool) -> list[float]:
        """The inner ticks, which are `whole` numbers if asked. Dates have none."""
        if self.kind == "M":
            return []
        unit = self._unit[1]
        limits = self.low / unit, self.high / unit
        found = _round_values(lambda values: share_of(values * unit), *limits, whole and unit == 1)
        return [value * unit for value in found]


def _brief(value: float, digits: int) -> str:
    if 100 <= abs(value) < 1e9:
        decimals = max(digits - len(str(int(abs(value)))), 0)
        text = f"{value:{',' * (abs(value) >= 10_000)}.{decimals}f}"
        return text.rstrip("0").removesuffix(".") if decimals else text
    return f"{value + 0:.{digits}g}".replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")


def _round_values(share_of: Warp, low: float, high: float, whole: bool) -> list[float]:
    """The roundest values near the middle of the scale, and near its quarters if it is bent."""
    candidates = _candidates(low, high, whole)
    shares = share_of(candidates)
    straight = abs(share_of(low / 2 + high / 2) - 0.5) < 0.01
    windows = [(0.38, 0.62)] if straight else [(0.19, 0.32), (0.44, 0.56), (0.68, 0.8)]
    found = (candidates[(shares > start) & (shares < end)] for start, end in windows)
    return [float(values[0]) for values in found if len(values)]


def _candidates(low: float, high: float, whole: bool) -> Floats:
    """Round values between `low` and `high`, the roundest first."""
    top = math.floor(math.log10(max(-low, high)))
    powers = 10.0 ** np.arange(top, max(top - 12, -300), -1)
    step = 10.0 ** max(math.floor(math.log10(high / 10 - low / 10 or 1)), -300)
    with np.errstate(over="ignore"):
        digits = np.outer([1, 5, 2, 3, 4, 6, 8, 7, 9], powers).ravel()
        steps = np.ceil(low / step) + np.arange(100)
        even = [steps[steps % every == 0] * step for every in (10, 5, 1)]
    values = np.concatenate([[0], digits, -digits, *even])
    values = values[(values > low) & (values < high)]
    return values[values % 1 == 0] if whole else values
