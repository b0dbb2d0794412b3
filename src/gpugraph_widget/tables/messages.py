"""Wording shared by the errors and warnings about tables."""

from __future__ import annotations

import inspect
import reprlib
import warnings
from collections.abc import Iterable
from itertools import islice

import numpy as np

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 80


def shown(value: object) -> str:
    """`value` as a user would type it, cut short if long."""
    plain = value.item() if isinstance(value, np.number | np.bool_ | np.str_) else value
    return _BRIEF.repr(plain)


def listing(values: Iterable[object], limit: int = 20) -> str:
    """The first `limit` values, separated by commas."""
    first = [shown(value) for value in islice(values, limit + 1)]
    return ", ".join(first[:limit] + ["..."] * (len(first) > limit))


def counted(count: int | np.integer, noun: str) -> str:
    """'1 row', '2,000 rows'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def warn_caller(message: str) -> None:
    """Warn at the nearest line outside this package, however deep the call is."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "gpugraph_widget":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
