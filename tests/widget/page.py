"""The browser's end of a widget's comm."""

import threading
from typing import Any

import numpy as np

from gpugraph_widget import GraphWidget


def workers() -> list[threading.Thread]:
    return [thread for thread in threading.enumerate() if thread.name.startswith("gpugraph")]


class Page:
    """Records the custom messages that `widget` sends, and sends it requests."""

    def __init__(self, widget: GraphWidget) -> None:
        self.widget = widget
        self.messages: list[tuple[dict[str, Any], list[bytes]]] = []
        widget.comm.send = self._record

    def send(self, content: object, *buffers: bytes) -> None:
        data = {"method": "custom", "content": content}
        self.widget.comm.handle_msg({"content": {"data": data}, "buffers": buffers})

    def ask(self, kind: str, nodes_in_mask: list[object] | None = None, **fields: object) -> Any:
        """The kernel's answer. Its error is raised."""
        masks = [] if nodes_in_mask is None else [self.widget.nodes.index.isin(nodes_in_mask)]
        bits = (np.packbits(mask, bitorder="little").tobytes() for mask in masks)
        question = len(self.messages)
        self.send({"kind": kind, "id": question, **fields}, *bits)
        reply, _ = self.last("reply")
        assert reply["id"] == question
        if reply["error"]:
            raise RuntimeError(reply["error"])
        return reply["answer"]

    def last(self, kind: str) -> tuple[dict[str, Any], list[bytes]]:
        return next(message for message in self.messages[::-1] if message[0]["kind"] == kind)

    def marked(self, kind: str) -> list[object]:
        """The ids in the last message of this kind that has a set of nodes."""
        _, [bits] = self.last(kind)
        ids = self.widget.nodes.index
        mask = np.unpackbits(np.frombuffer(bits, np.uint8), count=len(ids), bitorder="little")
        return ids[mask.view(bool)].tolist()

    def drag(self, node: object, x: float, y: float, release: bool, serial: int = 1) -> None:
        number = self.widget.nodes.index.get_loc(node)
        fields = {"serial": serial, "node": number, "place": [x, y], "release": release}
        self.send({"kind": "drag", **fields})

    def kinds(self) -> list[str]:
        return [content["kind"] for content, _ in self.messages]

    def last_frame(self) -> tuple[dict[str, Any], np.ndarray | None]:
        """The frame that the kernel leaves the page with, and its positions."""
        for thread in workers():
            thread.join()
        content, buffers = self.last("frame")
        assert not content["coarse"]
        return content, np.frombuffer(buffers[0], np.float32).reshape(-1, 2) if buffers else None

    def status(self) -> dict[str, Any]:
        return self.last_frame()[0]["status"]

    def _record(self, data: dict[str, Any], buffers: list[bytes]) -> None:
        if data["method"] == "custom":
            self.messages.append((data["content"], buffers))
