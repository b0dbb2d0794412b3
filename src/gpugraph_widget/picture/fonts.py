"""Measuring and drawing text. What the chosen font lacks comes from another that is installed."""

from __future__ import annotations

import itertools
import os
import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from gpugraph_widget.suggest import did_you_mean

CAP_HEIGHT = 0.72
"""Of the text's size."""
_LONGEST = 48
_MEASURED_AT = 128
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


def one_line(text: str) -> str:
    """`text` without control characters, which XML forbids, and cut short if it is long."""
    line = _UNPRINTABLE.sub(" ", text).strip()
    return line if len(line) <= _LONGEST else line[: _LONGEST - 1].rstrip() + "…"


class Typeface:
    """An installed family by name, or a font file. None is the DejaVu Sans that matplotlib has."""

    def __init__(self, font: str | os.PathLike[str] | None = None) -> None:
        self._files = _files(font)
        self._fonts: dict[tuple[str, float], ImageFont.FreeTypeFont] = {}
        self.lacking: set[str] = set()
        """The characters drawn so far that no font has."""
        try:
            self.family = self._font(self._files[0], _MEASURED_AT).getname()[0] or "sans-serif"
        except OSError:
            raise ValueError(f"font={font!r} is not a file of a scalable font.") from None

    def width(self, text: str, size: float, bold: bool = False) -> float:
        runs = self._runs(text, bold)
        length = sum(self._font(file, _MEASURED_AT).getlength(run) for file, run in runs)
        return length * size / _MEASURED_AT

    def mask(self, text: str, size: float, bold: bool, spread: float) -> tuple[Image.Image, int]:
        """The coverage of `text` grown by `spread`, and its margin to the left, right and below.

        The margin depends only on `size`, and there are two of it above the baseline.
        """
        margin, size = int(size) + 2, max(size, 1)
        runs = [(self._font(file, size), run) for file, run in self._runs(text, bold)]
        *places, end = itertools.accumulate((font.getlength(run) for font, run in runs), initial=0)
        image = Image.new("L", (round(end) + 2 * margin, 3 * margin))
        for x, (font, run) in zip(places, runs, strict=True):
            ImageDraw.Draw(image).text(
                (margin + x, 2 * margin), run, 255, font, "ls", stroke_width=spread
            )
        if not text.isascii():
            self.lacking.update(c for c in text if _file_with(c, self._files[bold]) is None)
        return image, margin

    def _runs(self, text: str, bold: bool) -> list[tuple[str, str]]:
        """The pieces of `text` that one file can show, each after that file."""
        own = self._files[bold]
        if text.isascii():
            return [(own, text)]
        groups = itertools.groupby(text, lambda character: _file_with(character, own) or own)
        return [(file, "".join(characters)) for file, characters in groups]

    def _font(self, file: str, size: float) -> ImageFont.FreeTypeFont:
        # Not shared between typefaces, as FreeType's faces are not safe across threads.
        if (file, size) not in self._fonts:
            self._fonts[file, size] = ImageFont.FreeTypeFont(file, size)
        return self._fonts[file, size]


def _files(font: str | os.PathLike[str] | None) -> tuple[str, str]:
    """The regular and the bold."""
    if font is None:
        # Importing matplotlib to ask would take longer than drawing most pictures.
        spec = find_spec("matplotlib")
        folder = Path((spec and spec.origin) or "").parent / "mpl-data/fonts/ttf"
        if (folder / "DejaVuSans.ttf").exists():
            return str(folder / "DejaVuSans.ttf"), str(folder / "DejaVuSans-Bold.ttf")
        font = "DejaVu Sans"
    if (path := Path(font).expanduser()).is_file():
        return str(path), str(path)
    from matplotlib.font_manager import FontProperties, findfont, fontManager

    names = fontManager.get_font_names()
    if str(font).casefold() not in {name.casefold() for name in names}:
        raise ValueError(
            f"font={font!r} is neither a file nor an installed family.{did_you_mean(font, names)}"
        )
    regular, bold = (FontProperties(family=[str(font)], weight=w) for w in ("normal", "bold"))
    return str(findfont(regular)), str(findfont(bold))


@lru_cache(4096)
def _file_with(character: str, own: str) -> str | None:
    is_invisible = unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
    if is_invisible or ord(character) in _characters(own):
        return own
    return next((file for file in _installed() if ord(character) in _characters(file)), None)


@cache
def _installed() -> list[str]:
    """The font files, plain sans-serif ones first."""
    from matplotlib.font_manager import fontManager

    # A last resort has a placeholder for every character.
    fonts = [font for font in fontManager.ttflist if "lastresort" not in font.fname.lower()]
    fonts.sort(key=lambda f: (f.style != "normal", f.weight != 400, "Sans" not in f.name, f.fname))
    return list(dict.fromkeys(font.fname for font in fonts))


@lru_cache(16)
def _characters(file: str) -> frozenset[int]:
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(file)
    except (OSError, RuntimeError):
        return frozenset()
    return frozenset(font.get_charmap() if font.scalable else ())
