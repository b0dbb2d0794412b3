"""The colours that a style leaves to the background."""

from __future__ import annotations

from dataclasses import dataclass

from gpugraph_widget.picture.palettes import Rgba, from_hex
from gpugraph_widget.picture.style import LUMA, Theme


@dataclass(frozen=True, eq=False)
class Shades:
    paper: Rgba
    text: Rgba
    muted: Rgba
    sparse: Rgba
    """Of a lone edge."""
    dense: Rgba
    """Of a thick bundle of edges."""


THEMES: dict[Theme, Shades] = {
    "light": Shades(*from_hex("ffffff", "1c2026", "6b7280", "7c93b5", "3c4f78")),
    "dark": Shades(*from_hex("111111", "eceef1", "9aa1ad", "4f6c9c", "9db8e0")),
}


def theme_for(paper: Rgba) -> Theme:
    return "light" if paper[:3] @ LUMA > 128 else "dark"
