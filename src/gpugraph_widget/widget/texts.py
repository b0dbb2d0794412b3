"""Nodes in words, made when they are asked for: labels, attributes and search."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.picture.style import Labels, Style, as_text
from gpugraph_widget.sizes import NodeSizes

MOST_MATCHES = 8
LONGEST_TEXT = 300
_END = "\0"


def prominence(degrees: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """A byte that rises with the degree, to rank nodes of equal size."""
    return np.asarray(np.minimum(16 * np.log2(degrees + 1.0), 255), np.uint8)


def by_importance(sizes: NodeSizes, degrees: NDArray[np.uint32]) -> NDArray[np.intp]:
    """The nodes from the largest down, in the order in which the canvas labels them."""
    keys = sizes.levels.astype(np.uint16) << 8 | prominence(degrees)
    return np.argsort(keys, kind="stable")[::-1]


def clipped(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"


def label_texts(labels: Labels | None, items: list[int]) -> list[str]:
    return list(map(clipped, labels.text(items))) if labels else [""] * len(items)


def column_texts(values: pd.Index[Any] | pd.Series[Any]) -> list[str]:
    """`as_text` of each value, but sooner for text and integers."""
    return [
        str(value) if type(value) in (str, int) else as_text(value) for value in values.tolist()
    ]


def id_texts(ids: pd.Index[Any]) -> list[str]:
    """Unlike other values, ids are never rounded."""
    return list(map(str, ids.tolist()))


def _table_texts(table: pd.DataFrame) -> Iterator[tuple[str, list[str]]]:
    for name, column in table.items():
        yield clipped(str(name)), list(map(clipped, column_texts(column)))


def attribute_texts(
    nodes: pd.DataFrame, degrees: NDArray[np.uint32]
) -> Iterator[tuple[str, list[str]]]:
    """The name and texts of each column, and of the neighbours' count unless there is a degree."""
    yield from _table_texts(nodes)
    if "degree" not in nodes.columns:
        yield "neighbours", list(map(str, degrees.tolist()))


class Texts:
    """Answers about the nodes `ids`, as `style` labels and ranks them."""

    def __init__(self, ids: pd.Index[Any], degrees: NDArray[np.uint32], style: Style) -> None:
        self._ids, self._degrees = ids, degrees
        self._labels, self._sizes = style.labels, style.node_sizes

    def suits(self, style: Style) -> bool:
        return style.labels is self._labels and style.node_sizes is self._sizes

    def labels(self, nodes: list[int]) -> list[str]:
        return label_texts(self._labels, nodes)

    def describe(self, node: int, nodes: pd.DataFrame) -> dict[str, Any]:
        columns = attribute_texts(nodes.take([node]), self._degrees[[node]])
        return {**self._name(node), "attributes": [(name, one) for name, [one] in columns if one]}

    def describe_edge(self, ends: list[int], row: pd.DataFrame) -> dict[str, Any]:
        """`row` is of the edge table, whose first two columns are the ends."""
        attributes = [(name, one) for name, [one] in _table_texts(row.iloc[:, 2:]) if one]
        return {"ends": list(map(self._name, ends)), "attributes": attributes}

    def search(self, text: str) -> list[dict[str, Any]]:
        """Whole matches, then beginnings, then the rest; within each, the most important first."""
        wanted = text.strip().lower().replace(_END, "")
        patterns = (_END + wanted + _END, _END + wanted, wanted) if wanted else (_END,)
        found = (node for pattern in patterns for node in islice(self._find(pattern), MOST_MATCHES))
        return list(map(self._name, islice(dict.fromkeys(found), MOST_MATCHES)))

    def _name(self, node: int) -> dict[str, Any]:
        [text], [label] = id_texts(self._ids[[node]]), self.labels([node])
        return {"node": node, "id": clipped(text), "label": label}

    def _find(self, pattern: str) -> Iterator[int]:
        text, starts, order = self._index
        start = 0
        while 0 <= (at := text.find(pattern, start)) < starts[-1]:
            place = np.searchsorted(starts, at, "right") - 1
            yield int(order[place])
            start = starts[place + 1]

    @cached_property
    def _index(self) -> tuple[str, NDArray[np.intp], NDArray[np.intp]]:
        """All ids and labels as one string; where each node's begin; and those nodes."""
        order = by_importance(self._sizes, self._degrees)
        entries = id_texts(self._ids.take(order))
        if self._labels and self._labels.values is not self._ids:
            labels = column_texts(self._labels.values.take(order))
            entries = [one + _END + label for one, label in zip(entries, labels, strict=True)]
        entries = list(map(str.lower, entries))
        lengths = np.fromiter(map(len, entries), np.intp, len(entries)) + 1
        return _END + _END.join(entries) + _END, np.append(0, lengths.cumsum()), order
