"""One view of a widget, as a user meets it: pixels, buttons and the status line."""

from __future__ import annotations

import base64
import io
from typing import Self

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from tests.browser.lab import eventually


class Canvas:
    def __init__(self, page: Page, index: int = 0) -> None:
        self.page = page
        self.root = page.locator(".gpugraph-widget").nth(index)
        self.element = self.root.locator(".gpugraph-canvas")

    def reaches(self, state: str) -> Self:
        """Waits until the layout is in `state` and, unless that is running, completely drawn."""
        self.root.wait_for()
        self.root.evaluate("(root) => root.scrollIntoView({ block: 'nearest' })")
        drawn = "" if state == "running" else "[aria-busy=false]"
        self.root.and_(self.page.locator(f"[data-state={state}]{drawn}")).wait_for()
        return self

    def pixels(self) -> np.ndarray:
        """Rows of RGBA in device pixels. The background is transparent."""
        address = self.element.evaluate("(canvas) => canvas.toDataURL()")
        image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
        return np.asarray(image.convert("RGBA")).astype(int)

    def picture(self) -> np.ndarray:
        """The pixels, once there is something in them."""
        eventually(lambda: self.pixels().any(), "something is drawn")
        return self.pixels()

    def changes_from(self, pixels: np.ndarray) -> None:
        eventually(lambda: not np.array_equal(self.pixels(), pixels), "the picture changes")

    def returns_to(self, pixels: np.ndarray) -> None:
        eventually(lambda: np.array_equal(self.pixels(), pixels), "the picture is as before")

    def extent(self) -> np.ndarray:
        """Left, top, right and bottom of what is drawn."""
        rows, columns = np.nonzero(self.pixels()[..., 3])
        return np.array([columns.min(), rows.min(), columns.max(), rows.max()])

    def at(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the canvas is on the page."""
        box = self.element.bounding_box()
        return box["x"] + x, box["y"] + y

    def drag(self, start: tuple[float, float], end: tuple[float, float], drop: bool = True) -> None:
        mouse = self.page.mouse
        mouse.move(*self.at(*start))
        mouse.down()
        mouse.move(*self.at(*end), steps=5)
        if drop:
            mouse.up()

    def press(self, name: str) -> None:
        self.root.get_by_role("button", name=name).click()

    def status(self) -> str:
        return self.root.locator(".gpugraph-status").inner_text()
