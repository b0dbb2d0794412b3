"""A still picture of a widget among its cell's outputs, which is what a saved notebook keeps.

It is an output of its own, which is hidden while the live view is there. In the widget's output it
would lose to "model not found" on reopening, and each update would leak a view.
"""

from __future__ import annotations

import base64
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle
from ipywidgets import Box

from gpugraph_widget.picture.preview import COMMENT
from gpugraph_widget.widget.worker import Worker

if TYPE_CHECKING:
    from gpugraph_widget.widget.saving import Saving

QUIET = 1.0
"""Seconds without a change before a new picture is drawn, so that it does not slow the canvas."""
_POLL = 0.05

_OUTPUT = ".jp-OutputArea-child"
_WAITING = "[data-state=waiting]"
_IMAGE = f'img[src*="{base64.b64encode(COMMENT).decode()}"]'
HIDING_CSS = f"""
{_OUTPUT}:has(.gpugraph-widget:not({_WAITING})) ~ {_OUTPUT}:has({_IMAGE}),
{_OUTPUT}:has(~ {_OUTPUT} {_IMAGE}) .gpugraph-widget{_WAITING} {{
  display: none;
}}
"""
"""One of the two shows. A view made from saved widget state waits for a kernel that never comes."""

Bundle = dict[str, Any]


def in_kernel() -> bool:
    return hasattr(getattr(get_ipython(), "kernel", None), "get_parent")


def _running_cell() -> dict[str, Any] | None:
    """The request that the kernel is executing, if it is for a cell."""
    request: dict[str, Any] = cast(Any, get_ipython()).kernel.get_parent()
    return request if request.get("header", {}).get("msg_type") == "execute_request" else None


class Snapshot:
    """Does nothing until a cell shows `widget`. `draw` returns a JPEG and its width."""

    def __init__(self, widget: Saving, draw: Callable[[], tuple[bytes, int]]) -> None:
        self._widget, self._draw = widget, draw
        self._is_shown = False
        self._handle = cast(Any, DisplayHandle)()
        self._output: tuple[Bundle, Bundle] = ({}, {})
        self._cell: str | None = None
        """The request whose cell is to get the picture when it ends."""
        self._changed_at = time.monotonic()
        self._drawn_for: float | None = None
        self._drawing = threading.Lock()
        self._closed = False
        self._worker = Worker(self._step, lambda: None)
        self._events = cast(Any, get_ipython()).events
        self._events.register("post_run_cell", self._cell_ended)

    def add_to_cell(self) -> None:
        if cell := _running_cell():
            self._cell = cell["header"]["msg_id"]

    def outdate(self) -> None:
        """Has the picture drawn again once things are quiet. For any thread; returns at once."""
        self._changed_at = max(time.monotonic(), self._changed_at + 1e-6)
        if self._is_shown:
            self._worker.post(lambda: None)

    def close(self) -> None:
        """The last picture stays in the notebook."""
        self._closed = True
        self._events.unregister("post_run_cell", self._cell_ended)
        self._worker.stop()

    def _cell_ended(self, outcome: Any) -> None:
        if (cell := _running_cell()) is None:
            return
        # A container does not tell its children that it is shown.
        is_result = _holds(getattr(outcome, "result", None), self._widget)
        if self._widget.snapshot and (is_result or cell["header"]["msg_id"] == self._cell):
            self._is_shown = True
            with self._drawing:
                data, metadata = self._output
                self._handle.display(data, metadata=metadata, raw=True)
        if not self._is_shown:
            return
        # Programs that run whole notebooks take no input. They stop listening when a cell ends.
        if cell["content"].get("allow_stdin") is False:
            self._refresh(None)
        elif self._drawn_for != self._changed_at:
            self._worker.post(lambda: None)

    def _step(self) -> bool:
        time.sleep(_POLL)
        if time.monotonic() - self._changed_at >= QUIET:
            self._refresh(0)
        return self._drawn_for != self._changed_at

    def _refresh(self, patience: float | None) -> None:
        """Brings the picture up to date, if the layout is at rest within `patience`."""
        with self._drawing:
            state = self._changed_at
            if state == self._drawn_for:
                return
            try:
                if self._widget.snapshot and not self._widget.wait(patience):
                    return
                state = self._changed_at
                output = _as_output(*self._draw()) if self._widget.snapshot else ({}, {})
            except Exception as error:
                output = {"text/plain": f"No picture is kept in the notebook. {error}"}, {}
                if self._closed or state != self._changed_at:
                    return  # The graph went away in the meantime.
            self._drawn_for = state
            if output != self._output:
                data, metadata = self._output = output
                self._handle.update(data, metadata=metadata, raw=True)


def _holds(shown: object, widget: Saving) -> bool:
    return isinstance(shown, Box) and any(c is widget or _holds(c, widget) for c in shown.children)


def _as_output(jpeg: bytes, width: int) -> tuple[Bundle, Bundle]:
    return {"image/jpeg": base64.b64encode(jpeg).decode()}, {"image/jpeg": {"width": width}}
