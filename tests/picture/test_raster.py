"""The kernels, against the same shapes sampled finely in float64."""

import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from gpugraph_widget.picture import png
from gpugraph_widget.picture.fonts import Typeface
from gpugraph_widget.picture.raster import rasterised
from gpugraph_widget.picture.shapes import DISC, TAPER, WEIGHTS, Layer, Pen, Sheet, Strokes
from gpugraph_widget.picture.themes import THEMES

FINE = 8
KNEE = 4


def sheet(size=(96, 64), strokes=(), discs=(), width=1.0, colors=None, knee=KNEE):
    pen = Pen(colors, np.full(256, width, np.float32), knee, 1.0)
    rows = np.array(
        [(x, y, r, 0, int.from_bytes(bytes(rgba), "little"), 0, 0) for x, y, r, rgba in discs],
        DISC,
    )
    page = size, 1.0, size, THEMES["light"], True, Typeface()
    return Sheet(*page, [Layer(pen, [*strokes])], rows, 0, [], [], [], [])


def strokes(kind, segments, codes=None):
    points = np.pad(np.reshape(segments, (-1, 2)), ((0, 0), (0, 1)), constant_values=1)
    starts = np.arange(0, len(points), 2, dtype=np.uint32)
    looks = None if codes is None else np.outer(codes, (1, 0)).astype(np.uint8)
    return Strokes(kind, points.astype(np.float32), starts, starts + 1, looks)


def ink(gpu, page):
    """The number of edges over each pixel, from the inverse of the pen's curve."""
    opacity = rasterised(gpu, page)[..., 3] / 255
    return page.layers[0].pen.knee * opacity / (1 - opacity)


def samples(size):
    x, y = ((np.arange(FINE * side) + 0.5) / FINE for side in size)
    return x + 1j * y[:, None]


def coarse(fine):
    rows, columns = (side // FINE for side in fine.shape[:2])
    return fine.reshape(rows, FINE, columns, FINE, *fine.shape[2:]).mean(axis=(1, 3))


def covered(kind, segment, width, size=(96, 64)):
    start, end = complex(*segment[:2]), complex(*segment[2:])
    reach = abs(end - start)
    local = (samples(size) - start) * reach / (end - start)
    if kind == "ring":
        return coarse(abs(abs(local) - reach) < width / 2)
    half = TAPER * (reach - local.real) if kind == "head" else width / 2
    return coarse((local.real > 0) & (local.real < reach) & (abs(local.imag) < half))


places = st.floats(-60, 160, width=32)
segments = st.tuples(places, places, places, places).filter(
    lambda s: np.hypot(s[0] - s[2], s[1] - s[3]) > 3
)


@settings(max_examples=60)
@given(segments, st.sampled_from(["line", "ring", "head"]), st.floats(0.3, 12))
def test_a_stroke_covers_its_shape_however_it_is_cut_off(gpu, segment, kind, width):
    found = ink(gpu, sheet(strokes=[strokes(kind, segment)], width=width)) / WEIGHTS[kind]
    expected = covered(kind, segment, width)
    assert abs(found - expected).max() < (0.5 if kind == "head" else 0.3)
    if kind != "head":
        assert found.sum() == pytest.approx(expected.sum(), rel=0.05, abs=FINE * 0.6 / width + 2)


@settings(max_examples=25)
@given(segments, st.floats(0.05, 1), st.sampled_from([-1, 1]), st.floats(1, 4))
def test_a_curve_lies_along_its_bezier_and_has_its_length(gpu, segment, bend, side, width):
    start, end = complex(*segment[:2]), complex(*segment[2:])
    control, t = (start + end) / 2 + 1j * side * bend * (end - start), np.linspace(0, 1, 2000)
    curve = (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end
    line = replace(strokes("line", np.add(segment, 200)), curvature=side * bend)
    found = ink(gpu, sheet((500, 500), [line], width=width))
    rows, columns = np.nonzero(found)
    gaps = abs((columns + 1j * rows - 199.5 * (1 + 1j))[:, None] - curve).min(axis=1)
    assert gaps.max() < width / 2 + 1
    assert found.sum() == pytest.approx(width * abs(np.diff(curve)).sum(), rel=0.1, abs=width)


def test_every_one_of_many_edges_adds_its_ink(gpu):
    count = 70_000
    page = sheet(strokes=[strokes("line", [(10, 20.5, 14, 20.5)] * count)], knee=count)
    assert ink(gpu, page)[20, 10:14] == pytest.approx(count, rel=0.01)


def test_crossing_colours_mix_by_their_ink(gpu):
    colors = np.zeros((256, 4), np.uint8)
    colors[:2] = (255, 0, 0, 255), (0, 0, 255, 255)
    lines = strokes("line", [(0, 20.5, 90, 20.5)] + [(30.5, 0, 30.5, 60)] * 3, [0, 1, 1, 1])
    picture = rasterised(gpu, sheet(strokes=[lines], colors=colors))
    assert picture[20, 5] == pytest.approx([51, 0, 0, 51], abs=1)
    assert picture[20, 30] == pytest.approx([32, 0, 96, 128], abs=1)


def test_a_stroke_and_a_disc_too_large_for_one_thread_are_whole(gpu):
    size = (4000, 300)
    band = sheet(size, [strokes("line", (-10, 150, 4010, 150))], width=280.0)
    assert (rasterised(gpu, band)[10:290, :, 3] == 51).all()
    disc = sheet((900, 900), discs=[(450, 450, 700, (9, 8, 7, 255))])
    assert (rasterised(gpu, disc) == (9, 8, 7, 255)).all()


def random_discs(rng, count, size):
    colors = np.column_stack([rng.integers(256, size=(count, 3)), np.full(count, 255)]).tolist()
    return list(
        zip(*rng.uniform(-5, size, (count, 2)).T, rng.uniform(1.5, 14, count), colors, strict=True)
    )


def test_discs_hide_those_behind_them(gpu):
    discs = random_discs(np.random.default_rng(0), 40, (96, 64))
    points = samples((96, 64))
    expected = np.zeros((*points.shape, 4))
    for x, y, radius, color in discs:
        expected[abs(points - complex(x, y)) < radius] = color
    error = abs(rasterised(gpu, sheet(discs=discs)) - coarse(expected))
    assert error.mean() < 1.5
    assert np.quantile(error, 0.99) < 25


def test_translucent_discs_let_others_show(gpu):
    discs = [(20, 20, 9, (255, 0, 0, 255)), (26, 20, 9, (0, 0, 255, 128))]
    picture = rasterised(gpu, sheet(discs=discs))
    assert picture[20, 23] == pytest.approx([127, 0, 128, 255], abs=1)
    assert picture[20, 32] == pytest.approx([0, 0, 128, 128], abs=1)


def test_strips_and_batches_on_a_small_device_change_nothing(gpu, small_gpu):
    rng, size, count = np.random.default_rng(1), (300, 130), 70_001
    points = np.column_stack([rng.uniform(-20, 320, 5000), rng.uniform(-9, 139, 5000), [1] * 5000])
    points = points[np.lexsort((points[:, 1], points[:, 0] // 20))].astype(np.float32)
    starts = rng.integers(4990, size=count, dtype=np.uint32)
    ends = starts + rng.integers(10, size=count, dtype=np.uint32)
    lines = Strokes("line", points, starts, ends, rng.integers(256, size=(count, 2), dtype="u1"))
    colors = rng.integers(256, size=(256, 4), dtype=np.uint8)
    page = sheet(size, [lines], random_discs(rng, 30, size), colors=colors)
    page = replace(page, transparent=False)
    used = gpu.memory.used
    assert np.array_equal(rasterised(small_gpu, page), rasterised(gpu, page))
    assert gpu.memory.used <= used


@given(st.integers(1, 40), st.integers(1, 40), st.booleans())
def test_pillow_reads_the_png(width, height, transparent):
    straight = np.random.default_rng(width).integers(256, size=(height, width, 4), dtype=np.uint8)
    straight[..., 3] |= 128 if transparent else 255
    premultiplied = np.asarray(Image.fromarray(straight).convert("RGBa"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(png, "_BAND_BYTES", 500)
        data = png.png_bytes(premultiplied, transparent)
    Image.open(io.BytesIO(data)).verify()
    image = Image.open(io.BytesIO(data))
    assert image.mode == ("RGBA" if transparent else "RGB")
    assert abs(np.asarray(image.convert("RGBA"), int) - straight).max() <= 2 * transparent
