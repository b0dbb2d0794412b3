"""Sends the browser a graph once, and then its positions as fast as they are drawn."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.graph import Graph
from gpugraph_widget.picture.framing import framing
from gpugraph_widget.sizes import sizes_by_degree
from gpugraph_widget.widget import wire
from gpugraph_widget.widget.pacing import Pacer

Send = Callable[[dict[str, Any], list[bytes]], None]

MOST_EXACT_NODES = 20_000
"""Above this, moving frames are 16-bit. Below, halving a frame gains nothing."""


class Stream:
    """All sending is done by one thread at a time, so that the graph precedes every frame."""

    def __init__(self, graph: Graph, send: Send) -> None:
        self._graph = graph
        self._send = send
        self._pacer = Pacer()
        self._graph_sent = False

    @property
    def ready(self) -> bool:
        """Whether a moving frame may go out now."""
        return self._pacer.allows(time.monotonic())

    def acknowledge(self, number: int | None = None) -> None:
        """The browser has drawn frame `number`; or, with None, is waiting for none."""
        self._pacer.acknowledge(self._pacer.sent if number is None else number, time.monotonic())

    def repeat_graph(self) -> None:
        """Sends the graph again, ahead of the next frame."""
        self._graph_sent = False

    def send_frame(
        self, facts: Mapping[str, Any], positions: NDArray[np.float32] | None, exact: bool
    ) -> bool:
        """Sends a frame, and tells whether it was exact, as a small one always is."""
        facts = {**facts, "number": self._pacer.sent + 1}
        if positions is None:
            message = wire.status_message(facts)
        else:
            self._send_graph()
            coarse = not exact and len(positions) > MOST_EXACT_NODES
            message = wire.frame_message(
                facts, positions, framing(positions, self._degrees), coarse
            )
        self._pacer.record(sum(map(len, message.buffers)), time.monotonic())
        self._send(*message)
        return not message.content["coarse"]

    @cached_property
    def _degrees(self) -> NDArray[np.uint32]:
        return self._graph.topology.degrees()

    def _send_graph(self) -> None:
        if self._graph_sent:
            return
        sources, targets = self._graph.topology.edge_ends()
        sizes = sizes_by_degree(self._degrees)
        for message in wire.graph_messages(sources, targets, sizes, self._graph.adapter):
            self._send(*message)
        self._graph_sent = True
