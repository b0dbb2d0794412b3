"""The browser's end of a widget's comm."""

import threading
from typing import Any

import numpy as np

from gpugraph_widget import GraphWidget


def workers() -> list[threading.Thread]:
    return [thread for thread in threading.enumerate() if thread.name == "gpugraph"]


class Page:
    """Records the custom messages that `widget` sends, and sends it requests."""

    def __init__(self, widget: GraphWidget) -> None:
        self.widget = widget
        self.messages: list[tuple[dict[str, Any], list[bytes]]] = []
        widget.comm.send = self._record

    def send(self, content: object) -> None:
        data = {"method": "custom", "content": content}
        self.widget.comm.handle_msg({"content": {"data": data}, "buffers": []})

    def drag(self, node: object, x: float, y: float, release: bool, serial: int = 1) -> None:
        number = self.widget.nodes.index.get_loc(node)
        fields = {"serial": serial, "node": number, "x": x, "y": y, "release": release}
        self.send({"kind": "drag", **fields})

    def kinds(self) -> list[str]:
        return [content["kind"] for content, _ in self.messages]

    def last_frame(self) -> tuple[dict[str, Any], np.ndarray | None]:
        """The frame that the kernel leaves the page with, and its positions."""
        for thread in workers():
            thread.join()
        content, buffers = self.messages[-1]
        assert content["kind"] == "frame"
        assert not content["coarse"]
        return content, np.frombuffer(buffers[0], np.float32).reshape(-1, 2) if buffers else None

    def status(self) -> dict[str, Any]:
        return self.last_frame()[0]["status"]

    def _record(self, data: dict[str, Any], buffers: list[bytes]) -> None:
        if data["method"] == "custom":
            self.messages.append((data["content"], buffers))
