"""The node table that users hold, and may add columns to."""

from __future__ import annotations

from collections.abc import Hashable

import pandas as pd


class NodeFrame:
    """Keeps the ids apart from the table, so that no edit of it can renumber the nodes."""

    def __init__(self, nodes: pd.DataFrame) -> None:
        self.ids = nodes.index.view()
        self._frame = nodes.copy()
        self._result_names: set[Hashable] = set()

    @property
    def frame(self) -> pd.DataFrame:
        """The table, with its rows put back if they were sorted or dropped in place."""
        frame = self._frame
        if frame.index.name != self.ids.name and self.ids.name in frame.columns:
            frame = frame.set_index(self.ids.name)
        if not frame.index.equals(self.ids):
            if frame.index.name != self.ids.name:
                raise ValueError(
                    "The index of nodes was replaced in place, so its rows have lost their ids. "
                    "Make the graph again, and change a copy: nodes.copy()."
                )
            frame = frame.reindex(self.ids)
        self._frame = frame
        return frame

    def join(self, result: pd.DataFrame) -> None:
        """Add copies of `result`'s columns. One of the user's that is in the way gets `_input`."""
        frame = self.frame
        for name, column in result.items():
            if name in frame.columns and name not in self._result_names:
                spare = f"{name}_input"
                while spare in frame.columns:
                    spare += "_input"
                frame.columns = frame.rename(columns={name: spare}).columns
            frame[name] = column.array.copy()
            self._result_names.add(name)
