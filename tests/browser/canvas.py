"""One view of a widget, as a user meets it: pixels, buttons and the status line."""

from __future__ import annotations

import base64
import io
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from PIL import Image
from playwright.sync_api import Locator, Page

from tests.browser.lab import eventually

# An init script for the page, with which an overlay remembers the labels that it shows.
LABEL_RECORDER = """
const pen = CanvasRenderingContext2D.prototype;
const { clearRect, fillText } = pen;
pen.clearRect = function (...parts) {
  this.canvas.labels = [];
  clearRect.apply(this, parts);
};
pen.fillText = function (...parts) {
  this.canvas.labels?.push(parts[0]);
  fillText.apply(this, parts);
};
"""

# A view hears of its size and visibility only during a frame, so it must stay idle over two. It is
# read in the same task as the last look, so that nothing can come between.
AT_REST = """async (root, state) => {
  for (let frames = 0; frames < 3; frames++) {
    if (frames) await new Promise(requestAnimationFrame);
    const now = root.dataset.state;
    if (root.ariaBusy !== "false" || now === "waiting" || (state && now !== state)) return null;
  }
  return [%s];
}"""
PNG = "root.querySelector('.gpugraph-{}').toDataURL()"

Pixel = tuple[float, float]


def decoded(address: str) -> np.ndarray:
    image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    return np.asarray(image.convert("RGBA")).astype(int)


def extent_of(pixels: np.ndarray) -> np.ndarray:
    """Left, top, right and bottom of what is drawn."""
    rows, columns = np.nonzero(pixels[..., 3])
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()])


class Canvas:
    """Every reading waits until the view is at rest, except through `shows`, which tries again."""

    def __init__(self, page: Page, index: int = 0) -> None:
        self.page = page
        self.root = page.locator(".gpugraph-widget").nth(index)
        self.element = self.root.locator(".gpugraph-canvas")

    def reaches(self, state: str) -> Self:
        """Waits until the layout is in `state` and, unless that is running, completely drawn."""

        def has_reached() -> object:
            # A view that is out of sight does not draw, and the notebook may scroll as it loads.
            self.root.evaluate("(root) => root.scrollIntoView({ block: 'nearest' })")
            if state == "running":
                return self.root.get_attribute("data-state") == state
            return self.root.evaluate(AT_REST % "true", state)

        eventually(has_reached, f"the layout is {state}")
        return self

    def rests(self) -> Self:
        """Waits until the kernel has answered all that the user did, and that is drawn."""
        self._read("true")
        return self

    def _read(self, script: str) -> Any:
        return eventually(lambda: self.root.evaluate(AT_REST % script), "the view rests")[0]

    def part(self, name: str) -> Locator:
        return self.root.locator(f".gpugraph-{name}")

    def labels(self) -> list[str]:
        return self._read("root.querySelector('.gpugraph-overlay').labels")

    def pixels(self, layer: str = "canvas") -> np.ndarray:
        """Rows of RGBA in device pixels. The background is transparent."""
        return decoded(self._read(PNG.format(layer)))

    def shows(self, condition: Callable[[np.ndarray], object], what: str) -> np.ndarray:
        """The first picture that is not empty and meets `condition`, at rest or not."""

        def look() -> list[np.ndarray]:
            pixels = decoded(self.root.evaluate(f"(root) => {PNG.format('canvas')}"))
            return [pixels] if pixels.any() and condition(pixels) else []

        return eventually(look, what)[0]

    def glimpse(self) -> np.ndarray:
        return self.shows(np.any, "something is drawn")

    def changes_from(self, pixels: np.ndarray) -> None:
        self.shows(lambda now: not np.array_equal(now, pixels), "the picture changes")

    def returns_to(self, pixels: np.ndarray) -> None:
        self.shows(lambda now: np.array_equal(now, pixels), "the picture is as before")

    def extent(self) -> np.ndarray:
        return extent_of(self.pixels())

    def compass(self, opaque: bool = False) -> Callable[[float, float], Pixel]:
        """The map from layout units to pixels, for a picture of the COMPASS positions."""
        pixels = self.pixels()
        pixels[..., 3] *= pixels[..., 3] >= 255 * opaque
        left, top, right, bottom = extent_of(pixels)
        centre = np.array([left + right + 1, top + bottom + 1]) / 2
        # The westmost disc is as tall as it is wide.
        radius = np.count_nonzero(pixels[:, left : left + 30, 3], axis=0).max() / 2
        scale = (right + 1 - left - 2 * radius) / 20
        return lambda x, y: tuple(centre + scale * np.array([x, -y]))

    def color_at(self, pixel: Pixel, *layer: str) -> list[int]:
        return self.pixels(*layer)[int(pixel[1]), int(pixel[0])].tolist()

    def has_node_at(self, pixel: Pixel) -> bool:
        x, y = map(int, pixel)
        return bool((self.pixels()[y - 3 : y + 3, x - 3 : x + 3, 3] == 255).all())

    def at(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the canvas is on the page."""
        box = self.element.bounding_box()
        return box["x"] + x, box["y"] + y

    def hover(self, pixel: Pixel) -> None:
        self.page.mouse.move(*self.at(*pixel))

    def click(self, pixel: Pixel) -> Self:
        self.page.mouse.click(*self.at(*pixel))
        return self.rests()

    def drag(self, start: Pixel, *stops: Pixel, drop: bool = True) -> None:
        mouse = self.page.mouse
        mouse.move(*self.at(*start))
        mouse.down()
        for stop in stops:
            mouse.move(*self.at(*stop), steps=3)
        if drop:
            mouse.up()

    def press(self, name: str) -> Self:
        self.root.get_by_role("button", name=name, exact=True).click()
        return self

    def status(self) -> str:
        return self.part("status").inner_text()
