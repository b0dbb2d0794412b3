"""Numbers as shares of the way along a scale."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from gpugraph_widget.picture.style import Entry, Tick
from gpugraph_widget.picture.ticks import Floats, Ticker, Warp
from gpugraph_widget.tables.messages import counted, shown
from gpugraph_widget.tables.quantities import describe_text, read_numbers

SCALES = ("linear", "lin", "sqrt", "log", "log+1", "symlog", "rank")
_SAMPLE = 20_000
_SKEWED = 0.15
"""Values are skewed if their mean lies within this share of their range from its lower end."""
_PEAKED = 0.1
"""With negative ones, if their mean magnitude is below this share of the largest."""
_NUMERIC = {"integer", "floating", "mixed-integer-float", "decimal", "integer-na"}
_AS_TIMES = {"date": "M8[us]", "datetime": "M8[us, UTC]", "timedelta": "m8[us]"}
"""For Python's own kinds of time. Nanoseconds would reach only from 1677 to 2262."""


def is_quantity(values: pd.Series[Any]) -> bool:
    """Whether these are numbers or times, rather than categories."""
    if values.dtype == object:
        return infer_dtype(values.dropna()) in {*_NUMERIC, *_AS_TIMES}
    return values.dtype.kind in "iufmM" or isinstance(values.dtype, pd.PeriodDtype)


@dataclass(frozen=True)
class Scale:
    shares: Floats
    """For each value from 0 to 1, or NaN."""
    marks: list[tuple[str, float]]
    """Labels, each with its share."""
    unplaced: str
    """The word for the values that have no share."""

    def ticks(self, code_of: Callable[[Floats], NDArray[np.uint8]]) -> tuple[Tick, ...]:
        codes = code_of(np.array([share for _, share in self.marks])).tolist()
        return tuple(Tick(label, code) for (label, _), code in zip(self.marks, codes, strict=True))

    def missing(self, code: int) -> tuple[Entry, ...]:
        count = int(np.count_nonzero(np.isnan(self.shares)))
        return (Entry(self.unplaced, code, count, "missing"),) if count else ()


def scaled(
    values: pd.Series[Any], kind: str | None, name: str, limits: Sequence[Any] | None = None
) -> Scale:
    """`values` on a scale of `kind`, from their least to their greatest or between `limits`.

    With no `kind`, skewed values get a logarithmic scale and others a linear one. "area" is for
    radii: the square root of the share on a linear scale.
    """
    values = _typed(values)
    numbers = _read(values, name)
    finite = np.isfinite(numbers)
    known = numbers if finite.all() else numbers[finite]
    gaps = {"missing": np.isnan(numbers).any(), "infinite": np.isinf(numbers).any()}
    unplaced = " or ".join(word for word, occurs in gaps.items() if occurs)
    if not len(known):
        return Scale(np.full(len(numbers), np.nan), [], unplaced)
    least, most = float(known.min()), float(known.max())
    low, high = (least, most) if limits is None else _limits_for(values, limits, name)
    ticker = Ticker(values.dtype.kind, low, high)
    if low == high:
        return Scale(np.where(finite, 0.5, np.nan), [(ticker.write(low), 0.5)], unplaced)
    if kind == "log" and low <= 0:
        raise ValueError(
            f"{name}_scale='log' needs positive values, but {name} goes down to {low:g} and has "
            f"{counted(np.count_nonzero(known <= 0), 'value')} of zero or less. Use 'symlog'."
        )
    sample = np.clip(known[:: len(known) // _SAMPLE + 1], low, high)
    is_time = values.dtype.kind == "M"
    warp = _warp(kind or ("linear" if is_time else _suitable(sample, low, high)), sample, low, high)
    start, end = warp(low), warp(high)

    def share_of(values: Any) -> Any:
        return np.clip(
            (warp(np.clip(values, low, high)) / 2 - start / 2) / (end / 2 - start / 2), 0, 1
        )

    if start == end:
        return scaled(values, "linear", name, limits)
    shares = share_of(numbers)
    shares[~finite] = np.nan
    inner = ticker.between(share_of, whole=not np.mod(sample, 1).any())
    marks = [
        ("≤ " * (least < low) + ticker.write(low), 0.0),
        *((ticker.write(value), float(share_of(value))) for value in inner),
        ("≥ " * (most > high) + ticker.write(high), 1.0),
    ]
    return Scale(shares, marks, unplaced)


def read_limits(
    limits: Any, name: str, wanted: str = "numbers, dates or durations"
) -> tuple[str, float, float]:
    """The word for their kind, and the two as numbers. `wanted` is for the message."""
    ends = _typed(pd.Series(list(limits) if isinstance(limits, tuple | list | np.ndarray) else []))
    numbers = _read(ends, name) if len(ends) == 2 and is_quantity(ends) else np.zeros(2)
    if not np.isfinite(numbers).all() or numbers[0] >= numbers[1]:
        raise ValueError(f"{name} must be two rising {wanted} (low, high), not {shown(limits)}.")
    return _word_for(ends), float(numbers[0]), float(numbers[1])


def _word_for(values: pd.Series[Any]) -> str:
    return {"M": "dates", "m": "durations"}.get(values.dtype.kind, "numbers")


def _limits_for(values: pd.Series[Any], limits: Sequence[Any], name: str) -> tuple[float, float]:
    word, low, high = read_limits(limits, f"{name}_range")
    if word != _word_for(values):
        raise ValueError(
            f"{name} holds {_word_for(values)}, but {name}_range holds {word}. Change or clear it."
        )
    return low, high


def ranks(values: pd.Series[Any], name: str) -> NDArray[np.uint32]:
    """Each value's place among the distinct ones, from 0. Missing values come first."""
    numbers = _read(_typed(values), name)
    places = np.unique(np.where(np.isnan(numbers), -np.inf, numbers), return_inverse=True)[1]
    return places.astype(np.uint32)


def _typed(values: pd.Series[Any]) -> pd.Series[Any]:
    """With times of any kind as pandas' own."""
    if isinstance(values.dtype, pd.PeriodDtype):
        starts = values.dt.asfreq("us", how="start").astype("int64")
        values = pd.Series(starts.to_numpy().view("M8[us]"))
    elif values.dtype == object or isinstance(values.dtype, pd.ArrowDtype):
        dtype: Any = _AS_TIMES.get(infer_dtype(values.dropna()))
        values = pd.Series(values, dtype=dtype)
    return values


def _read(values: pd.Series[Any], name: str) -> Floats:
    """The values as numbers; times in seconds."""
    if values.dtype.kind == "m":
        return _read(values.dt.total_seconds(), name)
    if values.dtype.kind == "M":
        return _read(values.dt.tz_localize(None) - pd.Timestamp(0).as_unit("s"), name)
    numbers, others = read_numbers(values)
    if len(others):
        raise ValueError(f"{name} must hold numbers, but has {describe_text(values.iloc[others])}.")
    return numbers


def _suitable(sample: Floats, low: float, high: float) -> str:
    if low < 0:
        return "symlog" if np.mean(np.abs(sample) / max(-low, high)) < _PEAKED else "linear"
    if np.mean((sample - low) / (high - low)) > _SKEWED:
        return "linear"
    # A few values next to zero would take up most of a plain logarithmic scale.
    return "log" if low > _small(sample, high) / 10 else "symlog"


def _small(sample: Floats, high: float) -> float:
    """A magnitude that few values other than zero fall below."""
    sizes = np.abs(sample[sample != 0])
    return float(np.quantile(sizes, 0.1, method="lower")) if len(sizes) else abs(high) or 1.0


def _warp(kind: str, sample: Floats, low: float, high: float) -> Warp:
    match kind:
        case "log":
            return np.log
        case "log+1" | "symlog":
            unit = 1 if kind == "log+1" else _small(sample, high)
            return lambda values: np.sign(values) * (np.log(np.abs(values) + unit) - np.log(unit))
        case "sqrt":
            return lambda values: np.sign(values) * np.sqrt(np.abs(values))
        case "area":
            return lambda values: np.sqrt(values / 2 - low / 2)
        case "rank":
            distinct, counts = np.unique(np.append(sample, [low, high]), return_counts=True)
            return lambda values: np.interp(values, distinct, np.cumsum(counts) - counts / 2)
    return lambda values: values
