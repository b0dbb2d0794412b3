"""Checks of the analyses' numeric arguments."""

from __future__ import annotations

import math
from numbers import Real

from gpugraph_widget.arguments import check_count


def check_number(name: str, value: object, below: float = math.inf) -> float:
    """`value` as a float from 0 up to, but not including, `below`."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not 0 <= float(value) < below:
        limit = "finite" if below == math.inf else f"below {below:g}"
        raise ValueError(f"{name} must be at least 0 and {limit}, not {value!r}.")
    return float(value)


def check_positive_count(name: str, value: object) -> int:
    if not (count := check_count(name, value)):
        raise ValueError(f"{name} must be at least 1.")
    return count


def check_flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}.")
    return bool(value)
