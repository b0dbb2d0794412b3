"""Timing and printing, for all benchmarks."""

from __future__ import annotations

import time
from collections.abc import Callable

import pandas as pd

from gpugraph_widget.gpu import choose_adapter


def seconds(call: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - began


def report(table: pd.DataFrame) -> None:
    print(f"Adapter: {choose_adapter()}")
    print(table.to_string(float_format="{:.4g}".format, na_rep=""), flush=True)
