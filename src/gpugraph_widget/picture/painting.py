"""A picture as pixels: the graph from the device, and its text and legend on top."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Gpu
from gpugraph_widget.picture.markers import corners
from gpugraph_widget.picture.palettes import Rgba
from gpugraph_widget.picture.raster import Report, rasterised
from gpugraph_widget.picture.shapes import CLEARING, Badge, Bar, Dot, Mark, Pictogram, Sheet, Text

_CLEARING_OPACITY = 0.85


def painted(gpu: Gpu, sheet: Sheet, report: Report | None = None) -> Rgba:
    """Rows of premultiplied colour."""
    picture = rasterised(gpu, sheet, report)
    for pictogram in sheet.pictograms:
        _pictogram(picture, sheet, pictogram)
    for label in sheet.labels:
        _text(picture, sheet, label, clearing=True)
    for mark in (*sheet.outlines, *sheet.labels, *sheet.legend):
        _mark(picture, sheet, mark)
    return picture


def _pictogram(picture: Rgba, sheet: Sheet, pictogram: Pictogram) -> None:
    """Draws it, and then puts back what its covers showed."""
    covers = []
    for cover in pictogram.covers:
        left, top, coverage = _coverage(sheet.scale, cover)
        beneath, within = _overlap(picture, left, top, coverage.shape)
        covers.append((beneath, beneath.astype(np.float32), coverage[within][..., None]))
    _mark(picture, sheet, pictogram.mark)
    for beneath, before, coverage in covers:
        beneath[:] = beneath + coverage * (before - beneath) + 0.5


def _mark(picture: Rgba, sheet: Sheet, mark: Mark) -> None:
    match mark:
        case Text():
            _text(picture, sheet, mark, clearing=False)
        case Dot():
            _blend(picture, *_coverage(sheet.scale, mark), mark.color)
        case Bar():
            _bar(picture, sheet.scale, mark)
        case Badge():
            side = max(round(2 * sheet.scale * mark.radius), 1)
            left, top = (round(sheet.scale * at - side / 2) for at in (mark.x, mark.y))
            pixels = np.asarray(mark.image.resize((side, side)))
            _blend(picture, left, top, np.ones((side, side)), pixels)


def _text(picture: Rgba, sheet: Sheet, text: Text, clearing: bool) -> None:
    size = sheet.scale * text.size
    mask, margin = sheet.typeface.mask(text.text, size, text.bold, CLEARING * size * clearing)
    if (box := mask.getbbox()) is None:
        return
    before = {"start": 0, "middle": 0.5, "end": 1}[text.anchor] * (mask.width - 2 * margin)
    left = round(sheet.scale * text.x - before) - margin + box[0]
    top = round(sheet.scale * text.y) - 2 * margin + box[1]
    coverage = np.asarray(mask.crop(box), np.float32) * (
        (_CLEARING_OPACITY if clearing else 1) / 255
    )
    _blend(picture, left, top, coverage, sheet.shades.paper if clearing else text.color)


def _coverage(scale: float, dot: Dot) -> tuple[int, int, NDArray[np.floating]]:
    """The left and top of the pixels around `dot`, and its share of each."""
    x, y, radius = scale * dot.x, scale * dot.y, max(scale * dot.radius, 0.5)
    radius += scale * dot.line / 2
    columns, rows = (_pixels(at - radius, at + radius) for at in (x, y))
    across, down = columns + 0.5 - x, rows[:, None] + 0.5 - y
    inside = radius + 0.5 - np.hypot(across, down)
    if dot.form:
        points = corners(dot.form)
        middles = (points + np.roll(points, 1, axis=0)) / 2
        reach = np.hypot(*middles[0])
        outwards = np.max([across * right + down * lower for right, lower in middles], axis=0)
        inside = radius * reach + 0.5 - outwards / reach
    hole = np.clip(inside - scale * dot.line, 0, 1) if dot.line else 0
    return columns[0], rows[0], np.clip(inside, 0, 1) - hole


def _bar(picture: Rgba, scale: float, bar: Bar) -> None:
    left, top, width, height = (scale * length for length in (bar.x, bar.y, bar.width, bar.height))
    columns, rows = _pixels(left, left + width), _pixels(top, top + height)
    across = np.minimum(columns + 1, left + width) - np.maximum(columns, left)
    down = np.minimum(rows + 1, top + height) - np.maximum(rows, top)
    steps = ((rows + 0.5 - top) / height * len(bar.colors)).astype(np.intp)
    colors = bar.colors.take(steps, axis=0, mode="clip")[:, None]
    _blend(picture, columns[0], rows[0], np.outer(down, across), colors)


def _pixels(low: float, high: float) -> NDArray[np.int64]:
    return np.arange(math.floor(low), math.floor(high) + 1)


def _overlap(
    picture: Rgba, left: int, top: int, shape: tuple[int, ...]
) -> tuple[Rgba, tuple[slice, slice]]:
    """The pixels beneath a patch of that `shape`, and the part of it that lies on the picture."""
    beneath = picture[max(top, 0) : max(top + shape[0], 0), max(left, 0) : max(left + shape[1], 0)]
    row, column = max(-top, 0), max(-left, 0)
    return beneath, np.s_[row : row + beneath.shape[0], column : column + beneath.shape[1]]


def _blend(picture: Rgba, left: int, top: int, coverage: NDArray[np.floating], color: Rgba) -> None:
    """Lays `color` over the picture. What falls outside it is cut off."""
    beneath, within = _overlap(picture, left, top, coverage.shape)
    solid = np.broadcast_to(color, (*coverage.shape, 4))[within].astype(np.float32)
    alpha = coverage[within][..., None] * solid[..., 3:] / 255
    solid[..., 3] = 255
    beneath[:] = beneath + alpha * (solid - beneath) + 0.5
