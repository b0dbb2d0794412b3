"""Checked reading of the messages from the browser. `js/src/wire.ts` is the other side."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Fields = Mapping[Any, object]

MOST_LABELS = 2000
"""In one request."""
_FARTHEST = 1e12


@dataclass(frozen=True)
class Drag:
    serial: int
    node: int
    place: tuple[float, ...]
    release: bool


def read_drag(fields: Fields, n_nodes: int) -> Drag:
    place = fields.get("place")
    if not (isinstance(place, list) and len(place) in (2, 3) and all(map(_is_coordinate, place))):
        raise ValueError(f"place must be two or three coordinates, not {place!r}")
    return Drag(
        serial=read_count(fields, "serial"),
        node=read_count(fields, "node", below=n_nodes),
        place=tuple(map(float, place)),
        release=fields.get("release") is True,
    )


def _is_coordinate(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < _FARTHEST


def read_count(fields: Fields, name: str, below: int = 2**53) -> int:
    value = fields.get(name)
    if type(value) is not int or not 0 <= value < below:
        raise ValueError(f"{name} must be a whole number from 0 to {below - 1}, not {value!r}")
    return value


def read_ends(fields: Fields, n_nodes: int) -> list[int]:
    return [read_count(fields, end, n_nodes) for end in ("source", "target")]


def read_items(fields: Fields, below: int) -> list[int]:
    """Node or edge numbers."""
    items = fields.get("items")
    if not isinstance(items, list) or len(items) > MOST_LABELS:
        raise ValueError(f"items must be a list of at most {MOST_LABELS} numbers")
    return [read_count({"item": item}, "item", below) for item in items]


def read_picks(fields: Fields) -> dict[str, list[int]]:
    """Codes by channel."""
    picks = fields.get("picks")
    if not isinstance(picks, dict):
        raise ValueError("picks must map channels to lists of codes")
    return {channel: read_items({"items": codes}, 256) for channel, codes in picks.items()}


def read_mask(buffers: Sequence[bytes | memoryview], n_nodes: int) -> NDArray[np.bool_]:
    """The one buffer, which has a bit for each node."""
    bits = np.frombuffer(buffers[0] if len(buffers) == 1 else b"", np.uint8)
    if len(bits) != -(-n_nodes // 8):
        raise ValueError("there must be one buffer, with a bit for each node")
    return np.unpackbits(bits, count=n_nodes, bitorder="little").view(np.bool_)
