"""Checks of plain arguments."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Collection
from numbers import Integral
from typing import ParamSpec, TypeVar

from gpugraph_widget.suggest import did_you_mean

P = ParamSpec("P")
R = TypeVar("R")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if not isinstance(value, str | Integral) or value not in choices:
        listing = " or ".join(map(repr, choices))
        raise ValueError(f"{name} must be {listing}, not {value!r}.{did_you_mean(value, choices)}")


def check_count(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if int(value) < 0:
        raise ValueError(f"{name} must not be negative, not {value!r}.")
    return int(value)


def spell_checked(method: Callable[P, R]) -> Callable[P, R]:
    """`method`, but an unknown keyword raises with the nearest name, as from Python 3.13 on."""
    known = inspect.signature(method).parameters

    @functools.wraps(method)
    def checked(*arguments: P.args, **keywords: P.kwargs) -> R:
        for name in keywords.keys() - known:
            called = method.__qualname__.removesuffix(".__init__").split(".")[-1]
            raise TypeError(f"{called} has no argument {name!r}.{did_you_mean(name, known)}")
        return method(*arguments, **keywords)

    return checked
