"""A widget's selection, and its answers to what the canvas asks about nodes."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd
import traitlets

from gpugraph_widget.analyses import Analyses
from gpugraph_widget.picture import picks
from gpugraph_widget.tables import locate
from gpugraph_widget.widget import requests, wire
from gpugraph_widget.widget.saving import Saving
from gpugraph_widget.widget.selection import NOTHING, Selection, SelectionTrait
from gpugraph_widget.widget.texts import Texts, label_texts
from gpugraph_widget.widget.traits import CameraTrait


class Exploring(Analyses, Saving):
    selection = SelectionTrait(
        help="The selected rows of `nodes`. Set it to an id, ids, a mask, such rows, or None."
    )
    camera = CameraTrait(
        help="Where the canvas looks: a dict of x, y and span, and in 3D turn and tilt. None "
        "follows the layout."
    )
    _selection = NOTHING
    _last_texts: Texts | None = None

    @property
    def selected_edges(self) -> pd.DataFrame:
        """The rows of `edges` between selected nodes. Of a path, those along it, in its order."""
        sources, targets = self._values.ends
        edges = self._selection.edges(sources, targets, len(self._ids), self.graph.directed)
        rows = self._values.edge_rows(edges)
        return rows if self._selection.is_path else rows.sort_index()

    def highlight_path(self, a: Hashable, b: Hashable) -> list[Hashable]:
        """Light up `path(a, b)`, and return it. It becomes the `selection`, in its order."""
        path = self.path(a, b)
        self._select(Selection(locate(self._ids, path), is_path=True))
        return path

    def _select(self, selection: Selection) -> None:
        message = selection.message(len(self._ids))
        last, rows, self._selection = self._selection, self.selection, selection
        self._stream.state(message)
        if not np.array_equal(selection.nodes, last.nodes):
            self._tell_of_selection(rows)

    def _tell_of_selection(self, old: pd.DataFrame) -> None:
        change = {"name": "selection", "old": old, "new": self.selection, "owner": self}
        self.notify_change(traitlets.Bunch(change, type="change"))

    @property
    def _texts(self) -> Texts:
        if self._last_texts is None or not self._last_texts.suits(self.style):
            self._last_texts = Texts(self._ids, self.topology.degrees(), self.style)
        return self._last_texts

    def _reply(self, question: int, fields: requests.Fields, buffers: Sequence[memoryview]) -> None:
        """The page shows any error, also one of the user's own observers."""
        stream = self._stream
        try:
            reply = wire.reply_message(question, self._answer(fields, buffers))
        except Exception as error:
            reply = wire.reply_message(question, error=error)
        stream.send(reply)

    def _answer(self, fields: requests.Fields, buffers: Sequence[memoryview]) -> object:
        n = len(self._ids)
        match fields:
            case {"kind": "labels"}:
                return self._texts.labels(requests.read_items(fields, n))
            case {"kind": "edge_labels"}:
                count = self.topology.n_edges
                sample = range(0, count, wire.sample_step(count))
                edges = [sample[edge] for edge in requests.read_items(fields, len(sample))]
                return label_texts(self.style.edge_labels, edges)
            case {"kind": "describe"}:
                return self._texts.describe(requests.read_count(fields, "node", n), self.nodes)
            case {"kind": "edge"}:
                ends = requests.read_ends(fields, n)
                return self._texts.describe_edge(ends, self._values.edge(*ends))
            case {"kind": "search", "text": str(text)}:
                return self._texts.search(text)
            case {"kind": "select"}:
                self._select(Selection(np.flatnonzero(requests.read_mask(buffers, n))))
            case {"kind": "pick"}:
                self._pick(picks.by_code(self.style, requests.read_picks(fields)))
            case {"kind": "path"}:
                self.highlight_path(*self._ids[requests.read_ends(fields, n)].tolist())
            case _:
                raise ValueError("The browser's question is unknown.")
        return None
