"""What every family of analyses needs of the class that offers it."""

from __future__ import annotations

from typing import Any

import pandas as pd

from gpugraph_widget import results
from gpugraph_widget.topology import Topology


class Analysable:
    @property
    def topology(self) -> Topology:
        """The graph on the device, in node numbers."""
        raise NotImplementedError

    @property
    def nodes(self) -> pd.DataFrame:
        """The node table, whose columns arguments can name."""
        raise NotImplementedError

    def _keep(self, result: pd.DataFrame) -> None:
        """Called with each per-node result, for a class that collects them."""

    @property
    def _ids(self) -> pd.Index[Any]:
        return self.topology.tables.nodes.index

    def _result(self, columns: dict[str, Any], **attrs: object) -> pd.DataFrame:
        frame = results.node_frame(self._ids, columns, **attrs)
        self._keep(frame)
        return frame
