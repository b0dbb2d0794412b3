"""Sends the browser a graph once, and then what changes: its style, marks and positions."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.graph import Graph
from gpugraph_widget.picture.framing import framing
from gpugraph_widget.picture.style import Style
from gpugraph_widget.tables import map_items
from gpugraph_widget.widget import wire
from gpugraph_widget.widget.pacing import Pacer

Send = Callable[[dict[str, Any], list[bytes]], None]

MOST_EXACT_NODES = 20_000
"""Above this, moving frames are 16-bit. Below, halving a frame gains nothing."""


class Stream:
    """Frames come from one thread, and all else from any. The graph precedes what speaks of it.

    `generation` marks every message, and tells this graph's from those of the data it replaced.
    """

    def __init__(self, graph: Graph, send: Send, generation: int) -> None:
        self.generation = generation
        self._graph = graph
        self._send = send
        self._pacer = Pacer()
        self._lock = threading.Lock()
        self._graph_sent = False
        self._parts_sent = 0
        self._style: Style | None = None
        self._standing: dict[str, wire.Message] = {}
        is_large = graph.n_nodes > MOST_EXACT_NODES
        self.overlaps = is_large and graph.topology.gpu.adapter.tuning == "hardware"
        """Whether moving frames are worth `send_aside`. A software adapter leaves no core free."""
        self._aside: Future[bool] | None = None
        """The frame that another thread is making."""

    @property
    def ready(self) -> bool:
        """Whether a moving frame may go out now."""
        return (self._aside is None or self._aside.done()) and self._pacer.allows(time.monotonic())

    @property
    def has_begun(self) -> bool:
        return self._pacer.sent > 0 or self._aside is not None

    def acknowledge(self, number: int | None = None) -> None:
        """The browser has drawn frame `number`; or, with None, is waiting for none."""
        if number is None:
            self._pacer.forgive(time.monotonic())
        else:
            self._pacer.acknowledge(number, time.monotonic())

    def repeat_graph(self) -> None:
        """Sends the graph again, with all that stands, ahead of the next frame."""
        with self._lock:
            self._graph_sent = False

    def restyle(self, style: Style) -> None:
        with self._lock:
            last, self._style = self._style, style
            if self._graph_sent:
                self.send(wire.style_message(style, last, self._outline))

    def state(self, message: wire.Message) -> None:
        """Sends a message that stands until the next of its kind, also for later pages."""
        with self._lock:
            self._standing[message.content["kind"]] = message
            if self._graph_sent:
                self.send(message)

    def send(self, message: wire.Message) -> None:
        self._send({**message.content, "generation": self.generation}, message.buffers)

    def flush(self) -> None:
        """Waits for a frame that was set aside."""
        if self._aside is not None:
            wait([self._aside])

    def send_aside(self, facts: Mapping[str, Any], positions: NDArray[np.float32]) -> None:
        """Has another thread make and send a moving frame. The next frame raises its error."""
        self._collect()
        pool = ThreadPoolExecutor(1, "gpugraph frame")
        self._aside = pool.submit(self._send_frame, facts, positions, last=False)
        pool.shutdown(wait=False)

    def send_frame(
        self, facts: Mapping[str, Any], positions: NDArray[np.float32] | None, last: bool
    ) -> bool:
        """Sends a frame, and tells whether the page then has exact positions and every edge."""
        self._collect()
        return self._send_frame(facts, positions, last)

    def _collect(self) -> None:
        aside, self._aside = self._aside, None
        if aside is not None:
            aside.result()

    def _send_frame(
        self, facts: Mapping[str, Any], positions: NDArray[np.float32] | None, last: bool
    ) -> bool:
        """One more part of the edges precedes each frame, and the rest follow the `last`. So the
        picture neither waits for them all, nor stands still while they cross a slow link."""
        if positions is not None:
            self._send_graph()
            self._send_edges(1)
        facts = {**facts, "number": self._pacer.sent + 1, "parts": self._parts_sent}
        if positions is None:
            message = wire.status_message(facts)
        else:
            coarse = not last and len(positions) > MOST_EXACT_NODES
            box = framing(positions, self._outline.degrees)
            message = wire.frame_message(facts, positions, box, coarse)
        self._pacer.record(sum(map(len, message.buffers)), time.monotonic())
        self.send(message)
        if positions is None:
            return True
        if last:
            self._send_edges(self._outline.parts)
        return not coarse and self._parts_sent == self._outline.parts

    @cached_property
    def _outline(self) -> wire.Outline:
        return wire.Outline(self._graph)

    def _send_graph(self) -> None:
        with self._lock:
            if self._graph_sent:
                return
            self.send(self._outline.facts())
            if self._style is not None:
                self.send(wire.style_message(self._style, None, self._outline))
            for message in self._standing.values():
                self.send(message)
            self._graph_sent, self._parts_sent = True, 0

    def _send_edges(self, most: int) -> None:
        parts = range(self._parts_sent, self._outline.parts)[:most]
        for message in map_items(
            self._outline.edges, parts, wire.EDGES_PER_PART * (len(parts) - 1)
        ):
            self.send(message)
            self._parts_sent += 1
