"""When the grid tier sorts its nodes again."""

from __future__ import annotations

import math

from gpugraph_widget.gpu import Adapter
from gpugraph_widget.layouts.nodes import Nodes

_REVIEW = 32
_MAX_PERIOD = 8
_DRIFT = {"hardware": 4.0, "software": 1.5}
"""How far nodes may move on an old order, in node spacings: RMS radii over the root of n."""


class ReorderSchedule:
    """Every iteration at first, then less often as the nodes slow down.

    The order decides how sums are rounded. So the period is reviewed at fixed iterations, never by
    the clock, and a run gives the same bits however it is sliced.
    """

    def __init__(self, nodes: Nodes, adapter: Adapter) -> None:
        self._nodes = nodes
        self._drift = _DRIFT[adapter.tuning] / math.sqrt(max(nodes.count, 1))
        self.restart()

    def restart(self) -> None:
        self._period, self._age = 1, 0

    @property
    def until_review(self) -> int:
        return _REVIEW - self._age % _REVIEW

    def due(self) -> bool:
        """Whether the next iteration sorts. At a review, this waits for the device."""
        if self._age >= _REVIEW:
            movement = max(float(self._nodes.read_state()["movement"]), self._drift / _MAX_PERIOD)
            self._period, self._age = max(1, round(self._drift / movement)), 0
        return self._age % self._period == 0

    def tick(self) -> None:
        self._age += 1
