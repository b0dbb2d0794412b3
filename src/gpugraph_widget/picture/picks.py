"""The categories that are picked in the legends. Only their nodes and edges are shown."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from gpugraph_widget.arguments import check_choice
from gpugraph_widget.picture.style import Entry, Style
from gpugraph_widget.suggest import did_you_mean
from gpugraph_widget.tables.messages import shown

Picks = Mapping[str, tuple[int, ...]]
"""Rising codes, for each channel that has any picked."""


def _entries(style: Style) -> dict[str, tuple[Entry, ...]]:
    """Of the legends that can filter."""
    legends = (legend for legend in style.legends if not legend.channel.endswith("size"))
    return {legend.channel: legend.entries for legend in legends if legend.entries}


def by_code(style: Style, codes: Mapping[str, Iterable[object]]) -> Picks:
    """Those of `codes` that the legends have."""
    picks = {
        channel: tuple(entry.code for entry in entries if entry.code in codes.get(channel, ()))
        for channel, entries in _entries(style).items()
    }
    return {channel: picked for channel, picked in picks.items() if picked}


def by_value(style: Style, values: object) -> Picks:
    """From a mapping of channels to a category or several; or from None."""
    if not isinstance(values, Mapping | None):
        raise TypeError(
            f"legend_picks is like {{'node_color': ['a', 'b']}}, or None; not {shown(values)}."
        )
    legends, codes = _entries(style), {}
    for channel, wanted in (values or {}).items():
        if not legends:
            raise ValueError("No legend has categories to pick.")
        check_choice("A channel of legend_picks", channel, legends)
        categories = wanted if is_list_like(wanted) else [wanted]
        codes[channel] = {_code(legends[channel], value, channel) for value in categories}
    return by_code(style, codes)


def _code(entries: tuple[Entry, ...], value: Any, channel: str) -> int:
    is_missing = pd.isna(value) is True
    for entry in entries:
        if is_missing if entry.kind == "missing" else value in entry.values:
            return entry.code
    hint = did_you_mean(str(value), [entry.label for entry in entries])
    raise KeyError(f"{channel} has no category {shown(value)}.{hint}")


def as_values(style: Style, picks: Picks) -> dict[str, list[Any]]:
    legends = _entries(style)
    return {
        channel: [v for entry in legends[channel] if entry.code in codes for v in entry.values]
        for channel, codes in picks.items()
    }


def carried(picks: Picks, old: Style, new: Style) -> Picks:
    """Those of `picks` whose legends are the same in the `new` style."""
    was, now = _entries(old), _entries(new)
    return {channel: codes for channel, codes in picks.items() if was[channel] == now.get(channel)}


def filtered(style: Style, picks: Picks) -> Style:
    """`style`, whose filters also hide what is not picked."""
    masks = {"node": style.shown_nodes, "edge": style.shown_edges}
    for channel, codes in picks.items():
        mask, last = np.isin(style.part(channel).codes, codes), masks[channel[:4]]
        masks[channel[:4]] = mask if last is None else mask & last
    return replace(style, shown_nodes=masks["node"], shown_edges=masks["edge"])
