"""Draws a picture's edges and nodes on the device, a strip of rows at a time.

These are compute kernels rather than render pipelines: data-centre GPUs have few units for
graphics, and WebGPU blends only 16-bit floats, which stop counting at 2,048 edges.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Buffer, Gpu, Kernel
from gpugraph_widget.picture.palettes import Rgba
from gpugraph_widget.picture.shapes import DISC, TAPER, WEIGHTS, Layer, Pen, Sheet, Strokes
from gpugraph_widget.picture.strokes import visible_lengths
from gpugraph_widget.primitives import fill

STROKES = Kernel("picture/strokes")
DISCS = Kernel("picture/discs")
DEVELOP = Kernel("picture/develop")

_STRIP_BYTES = 64 << 20
_TURNS = 20_000
"""The most loop turns for a thread: well within those after which lavapipe gives up."""
_LANES = {"hardware": 32, "software": 8}
"""The threads that run in step, and so had better share a stroke."""
_BATCH = {"hardware": 2e8, "software": 4e7}
"""About the most pixels to touch in one submit."""
_STEPS = 1024
"""The sum that stands for one unit of ink, unless that could overflow."""
_DEEPEST = 6
"""Above the optical depth that one disc adds."""

Work = tuple[Kernel, int, dict[str, Any]]
Report = Callable[[float], None]
"""Is told what share of the work is done."""


def rasterised(gpu: Gpu, sheet: Sheet, report: Report | None = None) -> Rgba:
    """The whole picture without its text and legend, in premultiplied colour."""
    width, height = sheet.pixels
    rows = max(1, min(min(gpu.max_binding, _STRIP_BYTES) // (16 * width), height))
    every = [strokes for layer in sheet.layers for strokes in layer.strokes]
    edge_bytes = sum(10 * len(strokes) + strokes.points.nbytes for strokes in every)
    gpu.require("This picture", edge_bytes + 2 * sheet.discs.nbytes + 24 * rows * width)
    shades = sheet.shades
    background = 0 if sheet.transparent else _word(shades.paper)
    edge_ink = _ink(sum(WEIGHTS[strokes.kind] * len(strokes) for strokes in every))
    node_ink = _ink(_DEEPEST * len(sheet.discs))
    graph_width = min(round(sheet.area[0] * sheet.scale), width) or 1
    picture = np.empty((height, width), np.uint32)
    picture[:, graph_width:] = background

    with Arena(gpu) as arena:
        count = rows * graph_width
        sums, fronts, image = arena.zeros(4 * count), arena.zeros(count), arena.zeros(count)
        work = [list(_stroke_work(arena, sheet, layer, edge_ink)) for layer in sheet.layers]
        discs = list(_disc_work(arena, sheet, node_ink))
        target = {"sums": sums, "image": image, "count": count}
        for first in range(0, height, rows):
            strip = {"width": graph_width, "first_row": first, "rows": rows, "sums": sums}
            gpu.queue([fill(image, background)])
            for at, layer in enumerate(sheet.layers):
                for share in _paced(gpu, work[at], **strip, scale=sheet.scale):
                    if report:
                        done = (at + share) / len(work) * min(rows, height - first)
                        report((first + done) / height)
                gpu.run(
                    DEVELOP(layer="edges"),
                    count,
                    **target,
                    ink=edge_ink,
                    colored=layer.pen.colors is not None,
                    sparse=_word(shades.sparse),
                    dense=_word(shades.dense),
                    knee=layer.pen.knee,
                    contrast=layer.pen.contrast,
                )
            gpu.queue([fill(fronts, 0)])
            for painting in (False, True):
                list(_paced(gpu, discs, **strip, fronts=fronts, image=image, painting=painting))
            gpu.run(DEVELOP(layer="nodes"), count, **target, ink=node_ink)
            place = picture[first : first + rows, :graph_width]
            place[:] = image.read(0, place.size).reshape(place.shape)
    return picture.view(np.uint8).reshape(height, width, 4)


def _paced(gpu: Gpu, work: list[Work], **shared: Any) -> Iterator[float]:
    """Submits `work` piece by piece, and yields the share that is done."""
    for turn, (kernel, threads, arguments) in enumerate(work):
        gpu.run(kernel, threads, **arguments, **shared)
        gpu.submit()
        if gpu.adapter.software or turn % 16 == 15:
            shared["sums"].read(0, 1)  # So that an interrupt leaves little work behind.
            yield (turn + 1) / len(work)


def _stroke_work(arena: Arena, sheet: Sheet, layer: Layer, ink: float) -> Iterator[Work]:
    gpu, pen = arena.gpu, layer.pen
    opaque = np.full((256, 4), 255, np.uint8)
    colors = arena.upload((opaque if pen.colors is None else pen.colors).copy().view(np.uint32))
    tables = {"colors": colors, "widths": arena.upload(pen.widths, "f4")}
    for strokes in layer.strokes:
        kernel = STROKES(
            colored=pen.colors is not None,
            ring=strokes.kind == "ring",
            curved=strokes.curvature != 0,
        )
        usual, most = _pixels_touched(strokes, pen, sheet)
        lanes = max(_LANES[gpu.adapter.tuning], math.ceil(most / _TURNS))
        batch = (
            int(min(_BATCH[gpu.adapter.tuning] / (usual + lanes), gpu.max_binding / 2 / lanes)) or 1
        )
        shared = {
            **tables,
            "points": arena.upload(strokes.points, "f4"),
            "lanes": lanes,
            "has_looks": strokes.looks is not None,
            "ink": ink * WEIGHTS[strokes.kind],
            "taper": TAPER * (strokes.kind == "head"),
            "curvature": strokes.curvature,
            "pieces": _pieces(strokes),
        }
        for start in range(0, len(strokes), batch):
            part = slice(start, start + batch)
            starts, ends = arena.upload(strokes.starts[part]), arena.upload(strokes.ends[part])
            looks = colors if strokes.looks is None else _upload_bytes(arena, strokes.looks[part])
            own = {"starts": starts, "ends": ends, "looks": looks, "count": len(starts)}
            yield kernel, lanes * len(starts), shared | own


def _pieces(strokes: Strokes) -> int:
    """How many straight lines stand for each. Among many, nobody can follow one."""
    return 1 if not strokes.curvature else 32 if len(strokes) <= 100_000 else 8


def _pixels_touched(strokes: Strokes, pen: Pen, sheet: Sheet) -> tuple[float, float]:
    """By one stroke: on average, and at most."""
    step = len(strokes) // 4096 + 1 if strokes.kind == "line" else 1
    starts, ends = (strokes.points[end[::step]] for end in (strokes.starts, strokes.ends))
    thickness = sheet.scale * float(pen.widths.max())
    if strokes.kind == "line":
        usual = sheet.scale * float(visible_lengths(starts, ends, sheet.area).mean())
        across = 1.5 * thickness + 4
        longer, caps = 1 + abs(strokes.curvature), _pieces(strokes) * (thickness + 2)
        return (longer * usual + caps) * across, (longer * max(sheet.pixels) + caps) * across
    squares = np.square(2 * sheet.scale * np.hypot(*(ends - starts)[:, :2].T) + thickness + 4)
    return float(squares.mean()), float(squares.max())


def _disc_work(arena: Arena, sheet: Sheet, ink: float) -> Iterator[Work]:
    """The larger a disc is, the more threads share it."""
    shared = {
        "discs": arena.upload(sheet.discs, DISC),
        "scale": sheet.scale,
        "ink": ink,
    }
    pixels = np.square(2 * sheet.scale * sheet.discs["radius"] + 2)
    budget, lanes, least = _BATCH[arena.gpu.adapter.tuning], 1, 0
    while least < pixels.max(initial=0):
        most = 128 * lanes
        chosen = np.flatnonzero((pixels > least) & (pixels <= most))
        batch = int(budget / most) or 1
        for start in range(0, len(chosen), batch):
            part = arena.upload(chosen[start : start + batch])
            own = {"chosen": part, "count": len(part), "lanes": lanes}
            yield DISCS, lanes * len(part), shared | own
        lanes, least = 8 * lanes, most


def _ink(units: float) -> float:
    """What stands for one unit, such that `units` of them on one pixel fit 32 bits."""
    return min(_STEPS, 0.9 * 2**32 / max(units, 1))


def _upload_bytes(arena: Arena, values: NDArray[np.uint8]) -> Buffer:
    return arena.upload(np.pad(values.ravel(), (0, -values.size % 4)).view(np.uint32))


def _word(color: Rgba) -> int:
    return int.from_bytes(color.tobytes(), "little")
