"""What a saved picture can be asked for."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from numbers import Real

import numpy as np

from gpugraph_widget.arguments import check_choice, check_count
from gpugraph_widget.picture.palettes import Rgba
from gpugraph_widget.picture.style import Theme
from gpugraph_widget.picture.themes import THEMES, Shades, theme_for

SIDES = (64, 16_000)
"""The fewest and most pixels along a side."""
MOST_LABELS = 5_000
_FONT_SIZES = (1, 40)


@dataclass(frozen=True)
class Options:
    """`GraphWidget.save` describes them."""

    width: int | None = None
    height: int | None = None
    theme: Theme = "light"
    transparent: bool = False
    legend: bool = True
    labels: int | None = None
    crop: bool = True
    font: str | os.PathLike[str] | None = None
    font_size: float = 9
    scale: float | None = None
    """Pixels to a point, which sets the size if neither side is given."""
    paper: Rgba | None = None
    """In place of the theme's."""

    def __post_init__(self) -> None:
        for name in ("width", "height"):
            if (side := getattr(self, name)) is not None:
                check_side(name, check_count(name, side))
        check_choice("theme", self.theme, THEMES)
        for name in ("transparent", "legend", "crop"):
            if not isinstance(flag := getattr(self, name), bool | np.bool_):
                raise TypeError(f"{name} must be True or False, not {flag!r}.")
        if isinstance(self.labels, bool):
            raise TypeError("labels is the most labels to draw: a number, or 0 for none.")
        if self.labels is not None and check_count("labels", self.labels) > MOST_LABELS:
            raise ValueError(f"labels must be at most {MOST_LABELS:,}, not {self.labels:,}.")
        if not isinstance(self.font, str | os.PathLike | None):
            raise TypeError(f"font must be a family's name or a font file, not {self.font!r}.")
        least, most = _FONT_SIZES
        if not (isinstance(self.font_size, Real) and least <= self.font_size <= most):
            raise ValueError(f"font_size must be from {least} to {most}, not {self.font_size!r}.")

    def on(self, paper: Rgba | None) -> Options:
        """With that background, if there is one, and the theme that suits it."""
        return self if paper is None else replace(self, theme=theme_for(paper), paper=paper)

    @property
    def shades(self) -> Shades:
        usual = THEMES[self.theme]
        return usual if self.paper is None else replace(usual, paper=self.paper)


def check_side(name: str, pixels: int) -> None:
    least, most = SIDES
    if not least <= pixels <= most:
        raise ValueError(f"{name} must be from {least} to {most:,} pixels, not {pixels:,}.")
