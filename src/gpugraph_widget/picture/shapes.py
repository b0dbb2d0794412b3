"""What a saved picture is made of, whatever its format.

Lengths are in points, of which the graph's part of the picture has `sizes.SIDE` along its shorter
side. x runs to the right and y down.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from gpugraph_widget.gpu import struct_dtype
from gpugraph_widget.picture.fonts import Typeface
from gpugraph_widget.picture.palettes import Rgba
from gpugraph_widget.picture.themes import Shades

DISC = struct_dtype("picture/disc", "Disc")
RIM_PALLOR = 0.85
"""How far a rim's colour lies from its disc's towards the paper's."""
TAPER = 0.36
"""Half of an arrowhead's width over its length."""
CLEARING = 0.15
"""How far the paper around a label reaches, in units of the text's size."""

Kind = Literal["line", "head", "ring"]
WEIGHTS: dict[Kind, float] = {"line": 1, "head": 4, "ring": 1.5}
"""The ink of each kind of stroke, in edges."""


@dataclass(frozen=True, eq=False)
class Strokes:
    """Parts of edges. A head runs from its base to its tip; a ring from its centre to its rim."""

    kind: Kind
    points: NDArray[np.float32]
    """Rows of x, y, and the strength of the ink there."""
    starts: NDArray[np.uint32]
    ends: NDArray[np.uint32]
    looks: NDArray[np.uint8] | None
    """Rows of a colour's code and a width's. None if all are 0."""
    curvature: float = 0
    """Of lines, as in `Style`."""

    def __len__(self) -> int:
        return len(self.starts)


@dataclass(frozen=True, eq=False)
class Pen:
    """A pixel under n edges has the opacity `1 - (1 + n / knee) ** -contrast`."""

    colors: Rgba | None
    """By code. None leaves the colour to the theme."""
    widths: NDArray[np.float32]
    knee: float
    contrast: float

    def opacity(self, edges: float) -> float:
        return float(1 - (1 + edges / self.knee) ** -self.contrast)


@dataclass(frozen=True, eq=False)
class Layer:
    """Edges whose ink adds up, and then covers what lies behind."""

    pen: Pen
    strokes: list[Strokes]


@dataclass(frozen=True, eq=False)
class Text:
    x: float
    y: float
    """Of the baseline."""
    text: str
    size: float
    color: Rgba
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False


@dataclass(frozen=True, eq=False)
class Dot:
    x: float
    y: float
    radius: float
    color: Rgba
    line: float = 0
    """The width of its outline, if it is not filled."""
    form: int = 0
    """One of `markers.FORMS`."""


@dataclass(frozen=True, eq=False)
class Bar:
    """A rectangle, which passes through `colors` from its top to its bottom."""

    x: float
    y: float
    width: float
    height: float
    colors: Rgba


@dataclass(frozen=True, eq=False)
class Badge:
    """A pictogram's image, about its centre."""

    x: float
    y: float
    radius: float
    image: Image


Mark = Text | Dot | Bar | Badge


@dataclass(frozen=True, eq=False)
class Pictogram:
    mark: Text | Badge
    covers: list[Dot]
    """The nodes in front that hide a part of it."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """A whole picture. Its parts are drawn in this order."""

    pixels: tuple[int, int]
    scale: float
    """Pixels to a point."""
    area: tuple[float, float]
    """The size of the graph's part, at the left, beyond which the graph is cut off."""
    shades: Shades
    transparent: bool
    typeface: Typeface
    layers: list[Layer]
    """At least one."""
    discs: NDArray[np.void]
    """Of `DISC`, from back to front: the halos, and then the nodes."""
    n_halos: int
    pictograms: list[Pictogram]
    outlines: list[Dot]
    """Around the labelled nodes, in a crowd."""
    labels: list[Text]
    legend: list[Mark]
