"""A widget's present layout, run and streamed by a worker thread."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.graph import Graph
from gpugraph_widget.layouts.simulation import Simulation
from gpugraph_widget.sizes import NodeSizes
from gpugraph_widget.tables import locate
from gpugraph_widget.widget import wire
from gpugraph_widget.widget.requests import Drag
from gpugraph_widget.widget.stream import Stream
from gpugraph_widget.widget.worker import Worker

SLICE = 1 / 40
"""Seconds of layout between one frame, or one look at the requests, and the next."""


class LiveLayout:
    """Public methods are for any thread. Only the worker changes the state, so it has no lock."""

    newest: Simulation
    """The simulation last started, for reading only. The worker may not have reached it yet."""
    started = False
    _told: Simulation | None = None

    def __init__(self, graph: Graph, stream: Stream, on_rest: Callable[[], None]) -> None:
        self._ids = graph.topology.tables.nodes.index
        self._stream = stream
        self._on_rest = on_rest
        self._worker = Worker(self._step, self._rest)
        self._simulation: Simulation | None = None
        self._error: Exception | None = None
        self._epoch = 0
        self._paused = False
        self._flights = 0
        self._dragged = 0
        self._held: list[Hashable] = []
        """The node that is pinned only because it is being dragged, if any."""
        self._is_shown = False

    def start(self, simulation: Simulation, sizes: NodeSizes, paused: bool) -> None:
        """Takes over `simulation` in place of the last, and returns at once."""
        self.newest, self.started = simulation, True

        def replace() -> None:
            last, self._simulation = self._simulation, simulation
            self._epoch += 1
            self._paused, self._error, self._held = paused, None, []
            self._stream.acknowledge()
            self._show_pins()
            if last is not None:
                last.close()
            simulation.resize(sizes.fractions())

        self._request(replace)

    def edit(self, change: Callable[[Simulation], object]) -> None:
        """Applies `change` between two slices, and raises what it raises."""
        self._worker.call(lambda: change(self._present()))

    def resize(self, sizes: NodeSizes) -> None:
        """Tells the layout how large the nodes are now drawn, for `prevent_overlap`."""
        self._request(lambda: self._present().resize(sizes.fractions()))

    def set_pinned(self, nodes: object, pinned: bool) -> None:
        self._worker.call(partial(self._set_pinned, nodes, pinned))

    def fly_to(self, nodes: NDArray[np.intp]) -> None:
        """Has the views close in on `nodes`, once they show the layout that was last started."""

        def fly() -> None:
            self._flights += 1
            facts = {"epoch": self._epoch, "serial": self._flights}
            self._stream.state(wire.nodes_message("fly", nodes, len(self._ids), **facts))

        self._request(fly)

    def hand_over(self) -> bool:
        """Ends any drag, for the sake of a layout that takes over. Tells whether this is paused."""
        self._worker.call(self._let_go)
        return self._paused

    def set_paused(self, paused: bool) -> None:
        self._worker.call(partial(self._set_paused, paused))

    def wait(self, timeout: float | None) -> bool:
        """Whether the layout comes to rest within `timeout`. Raises if it failed."""
        at_rest = self._worker.wait(timeout)
        if at_rest and (error := self._error) is not None:
            # The loss of the device is told once, and must not hide the positions that remain.
            is_told, self._told = self._told is self.newest, self.newest
            if not (is_told and self.newest.lost):
                raise error
        return at_rest

    def close(self) -> None:
        self._worker.stop()
        self._stream.flush()
        if self._simulation is not None:
            self._simulation.close()

    # What the browser asks for. Its handlers must not wait, so errors go to the status line.

    def fail(self, error: Exception) -> None:
        self._worker.post(partial(self._fail, error))

    def greet(self) -> None:
        """Sends a frame to a page that has none."""
        self._request(self._stream.acknowledge)

    def resend(self) -> None:
        """Sends everything to a new page. A drag that the last page began is over."""
        self._request(self._stream.repeat_graph)
        self._request(self._let_go)
        self.greet()

    def press_pause(self) -> None:
        self._request(partial(self._set_paused, True))

    def press_play(self) -> None:
        def play() -> None:
            self._set_paused(False)
            if self._present().finished:
                self._present().reheat()

        self._request(play)

    def press_pin(self, nodes: NDArray[np.bool_], pinned: bool) -> None:
        self._request(partial(self._set_pinned, nodes, pinned))

    def drag(self, drag: Drag) -> None:
        self._request(partial(self._drag, drag))

    # The rest runs in the worker.

    def _request(self, request: Callable[[], object]) -> None:
        def reported() -> None:
            try:
                request()
            except Exception as error:
                self._fail(error)

        self._worker.post(reported)

    def _present(self) -> Simulation:
        if self._simulation is None:
            raise self._error or RuntimeError("There is no layout; call layout() first.")
        return self._simulation

    def _fail(self, error: Exception) -> None:
        self._error = error

    def _set_paused(self, paused: bool) -> None:
        self._paused = paused
        self._stream.acknowledge()
        if not paused and self._simulation is not None:
            self._error = None

    def _set_pinned(self, nodes: object, pinned: bool) -> None:
        self._let_go()
        simulation = self._present()
        (simulation.pin if pinned else simulation.unpin)(nodes)
        self._show_pins()

    def _show_pins(self) -> None:
        pins = locate(self._ids, self._present().pinned)
        self._stream.state(wire.nodes_message("pinned", pins, len(self._ids)))

    def _drag(self, drag: Drag) -> None:
        self._dragged = drag.serial
        # The browser sends a move only when it has seen the last, so frames cannot pile up.
        self._stream.acknowledge()
        simulation, node = self._present(), self._ids[drag.node]
        if self._held != [node]:
            self._let_go()
            if node not in simulation.pinned:
                simulation.pin([node])
                self._held = [node]
        simulation.move({node: drag.place})
        if drag.release:
            self._let_go()

    def _let_go(self) -> None:
        if self._held:
            self._present().unpin(self._held)
            self._held = []

    def _state(self) -> str:
        if self._error is not None or self._simulation is None:
            return "failed"
        if self._paused:
            return "paused"
        if not self._simulation.finished:
            return "running"
        return "settled" if self._simulation.settled else "stopped"

    def _step(self) -> bool:
        self._is_shown = False
        try:
            # The first picture does not wait for a slice, which may compile shaders or run long.
            if self._state() == "running" and self._stream.has_begun:
                self._present().advance(SLICE)
            if self._state() != "running":
                self._stream.flush()
            if self._stream.ready:
                self._show(exact=False)
            return self._state() == "running"
        except Exception as error:
            self._fail(error)
            return False

    def _rest(self) -> None:
        try:
            if not self._is_shown:
                self._show(exact=True)
            if self._error is None:
                self._on_rest()
        except Exception as error:
            self._fail(self._error or error)
            self._stream.send_frame(self._facts({}), None, last=True)

    def _show(self, exact: bool) -> None:
        simulation = self._present()
        is_running = self._state() == "running"
        positions, facts = simulation.coordinates(quick=is_running), self._facts(simulation.stats)
        if self._stream.overlaps and is_running and not exact:
            self._stream.send_aside(facts, positions)
        else:
            self._is_shown = self._stream.send_frame(facts, positions, exact)

    def _facts(self, stats: dict[str, Any]) -> dict[str, Any]:
        status = wire.status(self._state(), stats, self._error)
        return {"epoch": self._epoch, "dragged": self._dragged, "status": status}
