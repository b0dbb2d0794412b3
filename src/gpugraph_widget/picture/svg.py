"""A picture as plain SVG 1.1: a shape for each node and edge, and text that can be edited."""

from __future__ import annotations

import base64
import io
import itertools
from collections.abc import Iterator, Sequence
from html import escape

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.picture.fonts import one_line
from gpugraph_widget.picture.markers import corners, inradius
from gpugraph_widget.picture.palettes import Rgba
from gpugraph_widget.picture.shapes import (
    CLEARING,
    TAPER,
    WEIGHTS,
    Badge,
    Bar,
    Dot,
    Mark,
    Pen,
    Pictogram,
    Sheet,
    Strokes,
    Text,
)
from gpugraph_widget.picture.strokes import to_right
from gpugraph_widget.picture.themes import Shades

MOST_SHAPES = 250_000
"""Nodes and edges together. Browsers and editors are slow well before that."""
_FAINTEST = 0.025
"""Viewers blend in 8 bits, which would discolour edges that are fainter."""
_CROWDED = 14
"""In units of the pen's knee, the density beyond which edges grow no darker."""
_STOPS = 33


def check_fits(n_nodes: int, n_edges: int) -> None:
    if n_nodes + n_edges > MOST_SHAPES:
        raise ValueError(
            f"An SVG holds at most {MOST_SHAPES:,} nodes and edges together, or it could not be "
            f"opened; this one would have {n_nodes + n_edges:,}. Save a .png, or show fewer with "
            "node_filter or edge_filter."
        )


def svg_bytes(sheet: Sheet) -> bytes:
    return "\n".join(_document(sheet)).encode()


def _document(sheet: Sheet) -> Iterator[str]:
    (width, height), paper = sheet.pixels, _hex(sheet.shades.paper)
    across, down = _number(width / sheet.scale), _number(height / sheet.scale)
    family = one_line(sheet.typeface.family).replace("'", "").replace("\\", "")
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {across} {down}" '
        f"font-family=\"'{escape(family)}', Helvetica, Arial, sans-serif\">"
    )
    if not sheet.transparent:
        yield f'<rect id="background" width="{across}" height="{down}" fill="{paper}"/>'
    yield f'<clipPath id="area"><rect width="{_number(sheet.area[0])}" height="{down}"/></clipPath>'
    images = _Images([*(pictogram.mark for pictogram in sheet.pictograms), *sheet.legend])
    yield from images.definitions()
    yield '<g clip-path="url(#area)">'
    for at, layer in enumerate(sheet.layers):
        for strokes in layer.strokes:
            yield from _strokes(strokes, layer.pen, sheet.shades, f"-{at + 1}" if at else "")
    if sheet.n_halos:
        yield from _discs(sheet.discs[: sheet.n_halos], "halos")
    yield from _discs(sheet.discs[sheet.n_halos :], "nodes")
    yield "</g>"
    yield from _pictograms(sheet.pictograms, images)
    if sheet.labels:
        # The clearing is a copy that lies beneath, as editors ignore `paint-order`.
        width_around = _number(2 * CLEARING * sheet.labels[0].size)
        yield (
            f'<use xlink:href="#labels" stroke="{paper}" stroke-opacity=".85" '
            f'stroke-width="{width_around}" stroke-linejoin="round"/>'
        )
    yield from _marks(sheet.outlines, "outlines", images)
    yield from _marks(sheet.labels, "labels", images)
    yield from _marks(sheet.legend, "legend", images)
    yield "</svg>\n"


class _Images:
    """Each is in the file once, however many nodes bear it."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        self._images = {id(mark.image): mark.image for mark in marks if isinstance(mark, Badge)}
        self._names = {key: f"image{at}" for at, key in enumerate(self._images)}

    def definitions(self) -> Iterator[str]:
        for key, image in self._images.items():
            image.save(file := io.BytesIO(), "png")
            yield (
                f'<defs><image id="{self._names[key]}" x="-1" y="-1" width="2" height="2" '
                f'xlink:href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
                "</defs>"
            )

    def use(self, badge: Badge) -> str:
        place = f"translate({_number(badge.x)} {_number(badge.y)}) scale({_number(badge.radius)})"
        return f'<use xlink:href="#{self._names[id(badge.image)]}" transform="{place}"/>'


def _marks(marks: Sequence[Mark], name: str, images: _Images) -> Iterator[str]:
    if marks:
        yield f'<g id="{name}">'
        for at, mark in enumerate(marks):
            yield _mark(mark, at, images)
        yield "</g>"


def _pictograms(pictograms: Sequence[Pictogram], images: _Images) -> Iterator[str]:
    if pictograms:
        yield '<g id="pictograms">'
        for at, pictogram in enumerate(pictograms):
            mark = _mark(pictogram.mark, at, images)
            if pictogram.covers:
                yield f'<mask id="uncovered{at}"><rect width="100%" height="100%" fill="#fff"/>'
                yield from (f"<{_figure(c.x, c.y, c.radius, c.form)}/>" for c in pictogram.covers)
                mark = f'</mask><g mask="url(#uncovered{at})">{mark}</g>'
            yield mark
        yield "</g>"


def _strokes(strokes: Strokes, pen: Pen, shades: Shades, suffix: str) -> Iterator[str]:
    """Grouped by look. Each is a shape of its own, so that crossings are darker."""
    kind = strokes.kind
    starts, ends = (strokes.points[end].astype(float) for end in (strokes.starts, strokes.ends))
    looks = np.zeros((len(strokes), 2), np.uint8) if strokes.looks is None else strokes.looks
    strengths = np.rint(8 * (starts[:, 2] + ends[:, 2])) / 16
    order = np.lexsort((looks[:, 0], looks[:, 1], strengths))
    order = order[(starts[order, :2] != ends[order, :2]).any(axis=1)]
    keys = zip(strengths[order].tolist(), *looks[order].T.tolist(), strict=True)
    shapes = zip(keys, _outlines(strokes, starts[order, :2], ends[order, :2]), strict=True)
    # Layers of paint grow opaque much sooner than the pen's curve does. So they get a ceiling, and
    # are made to meet the curve at a usual density.
    meet, ceiling = max(1, 2 * pen.knee - 1), pen.opacity(_CROWDED * WEIGHTS[kind] * pen.knee)
    plain = _mixed(shades.sparse, shades.dense, (pen.opacity(meet) + ceiling) / 2)
    name = {"line": "edges", "head": "arrows", "ring": "loops"}[kind]
    yield f'<g id="{name}{suffix}" fill="none" opacity="{ceiling:.2f}">'
    for (strength, color_code, width_code), group in itertools.groupby(shapes, lambda s: s[0]):
        color = plain if pen.colors is None else pen.colors[color_code]
        ink = WEIGHTS[kind] * strength * color[3] / 255
        clear = (1 - pen.opacity(ink * meet) / ceiling) ** (1 / meet)
        opacity = max(1 - clear, _FAINTEST * min(ink, 1))
        paint = "fill" if kind == "head" else "stroke"
        width = "" if kind == "head" else f' stroke-width="{pen.widths[width_code]:.3g}"'
        yield f'<g {paint}="{_hex(color)}" {paint}-opacity="{opacity:.3f}"{width}>'
        yield from (shape for _, shape in group)
        yield "</g>"
    yield "</g>"


def _outlines(
    strokes: Strokes, starts: NDArray[np.float64], ends: NDArray[np.float64]
) -> list[str]:
    kind, span = strokes.kind, ends - starts
    if strokes.curvature:
        controls = (starts + ends) / 2 + strokes.curvature * to_right(span)
        return _filled('<path d="M{} {}Q{} {} {} {}"/>', starts, controls, ends)
    if kind == "ring":
        return _filled('<circle cx="{}" cy="{}" r="{}"/>', starts, np.hypot(*span.T))
    if kind == "line":
        return _filled('<path d="M{} {}L{} {}"/>', starts, ends)
    wing = TAPER * to_right(span)
    return _filled('<path d="M{} {}L{} {}L{} {}Z"/>', starts + wing, ends, starts - wing)


def _filled(template: str, *columns: NDArray[np.floating]) -> list[str]:
    rows = np.column_stack(columns).astype(float).round(2).tolist()
    return list(itertools.starmap(template.format, rows))


def _discs(discs: NDArray[np.void], group: str) -> Iterator[str]:
    colors, borders = (
        discs[name].copy().view(np.uint8).reshape(-1, 4) for name in ("color", "border")
    )
    rims = _mixed(colors, borders, borders[:, 3:] / 255)
    # A stroke lies half outside its shape.
    radii = discs["radius"] - discs["rim"] / 2 / inradius(discs["form"])
    rows = discs[["x", "y", "rim", "form"]].tolist()
    yield f'<g id="{group}">'
    for (x, y, rim, form), radius, color, edge in zip(rows, radii, colors, rims, strict=True):
        outline = f' stroke="{_hex(edge)}" stroke-width="{rim:.3g}"' if rim else ""
        yield f"<{_figure(x, y, radius, form)} {_paint(color)}{outline}/>"
    yield "</g>"


def _figure(x: float, y: float, radius: float, form: int) -> str:
    """An element's name and the attributes that place it."""
    if not form:
        return f'circle cx="{_number(x)}" cy="{_number(y)}" r="{radius:.4g}"'
    points = " ".join(map(_number, (radius * corners(form) + (x, y)).flat))
    return f'polygon points="{points}"'


def _mark(mark: Mark, number: int, images: _Images) -> str:
    if isinstance(mark, Badge):
        return images.use(mark)
    x, y = _number(mark.x), _number(mark.y)
    if isinstance(mark, Text):
        anchor = f' text-anchor="{mark.anchor}"' * (mark.anchor != "start")
        weight = ' font-weight="bold"' * mark.bold
        look = f'font-size="{_number(mark.size)}" {_paint(mark.color)}{anchor}{weight}'
        return f'<text x="{x}" y="{y}" {look}>{escape(mark.text)}</text>'
    if isinstance(mark, Dot):
        outline = f'fill="none" stroke="{_hex(mark.color)}" stroke-width="{mark.line}"'
        paint = outline if mark.line else _paint(mark.color)
        return f"<{_figure(mark.x, mark.y, mark.radius, mark.form)} {paint}/>"
    box = f'x="{x}" y="{y}" width="{_number(mark.width)}" height="{_number(mark.height)}"'
    if len(mark.colors) == 1:
        return f"<rect {box} {_paint(mark.colors[0])}/>"
    return f'{_gradient(mark, f"ramp{number}")}<rect {box} fill="url(#ramp{number})"/>'


def _gradient(bar: Bar, name: str) -> str:
    last = len(bar.colors) - 1
    stops = (
        f'<stop offset="{at / last:.3f}" stop-color="{_hex(bar.colors[at])}" '
        f'stop-opacity="{bar.colors[at, 3] / 255:.3g}"/>'
        for at in np.linspace(0, last, _STOPS).round().astype(int)
    )
    return f'<linearGradient id="{name}" x2="0" y2="1">{"".join(stops)}</linearGradient>'


def _mixed(color: Rgba, other: Rgba, share: float | NDArray[np.floating]) -> Rgba:
    return np.asarray(np.rint((1 - share) * color + share * other), np.uint8)


def _paint(color: Rgba) -> str:
    return f'fill="{_hex(color)}"' + (f' opacity="{color[3] / 255:.3f}"' if color[3] < 255 else "")


def _hex(color: Rgba) -> str:
    return "#" + color[:3].tobytes().hex()


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").removesuffix(".")
