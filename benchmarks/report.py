"""Timing and printing, for all benchmarks."""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable

import pandas as pd

from gpugraph_widget.gpu import choose_adapter


def model_parser(description: str | None) -> argparse.ArgumentParser:
    """Reads the `method` and `dim` of a layout."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--method", default="forceatlas2")
    parser.add_argument("--dim", type=int, default=2)
    return parser


def seconds(call: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - began


def report(table: pd.DataFrame) -> None:
    print(f"Adapter: {choose_adapter().description}")
    print(table.to_string(float_format="{:.4g}".format, na_rep=""), flush=True)
