"""Nodes' shapes and borders, in the style and in saved pictures."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path

from gpugraph_widget.picture.markers import FORMS
from tests.picture.drawn import Svg, pixels

CHAIN = pd.DataFrame({"source": range(8), "target": range(1, 9)})
NAMES = {form: name for name, form in FORMS.items()}


def shapes(widget):
    markers = widget.style.node_markers
    return [NAMES[form] for form in markers.table[markers.codes]]


def test_categories_get_shapes_and_the_legend_counts_the_rest(styled):
    w = styled(CHAIN, node_shape=[*"aabcdefg", None])
    assert shapes(w) == ["circle", *list(FORMS)[:5], "pentagon", "pentagon", "hexagon"]
    *_, others, missing = w.style.legends[0].entries
    assert (others.label, others.count, missing.count) == ("2 others", 2, 1)

    w.node_shape_mapping = {"absent": "circle", "b": "diamond"}
    assert shapes(w)[:3] == ["pentagon", "pentagon", "diamond"]
    w.set_style(node_shape={1: "triangle"}, node_shape_mapping=None)
    assert (shapes(w)[:2], w.style.legends) == (["circle", "triangle"], ())


@pytest.mark.parametrize(
    ("setting", "value", "text"),
    [
        ("node_shape", "sqaure", "square"),
        ("node_shape_mapping", {"a": "trinagle"}, "triangle"),
        ("node_shape_mapping", ["square"], "mapping"),
        ("node_border_color", "crimsn", "crimson"),
    ],
)
def test_a_bad_setting_is_refused(styled, setting, value, text):
    with pytest.raises((TypeError, ValueError), match=text):
        styled(CHAIN, **{setting: value})


@pytest.mark.parametrize("shape", list(FORMS)[1:])
def test_both_formats_draw_the_same_polygon_and_border(styled, tmp_path, shape):
    lone = {"nodes": pd.DataFrame({"id": [0]}), "node_label": False, "node_size": 60}
    w = styled(CHAIN[:0], **lone, node_shape=shape, node_color="red", node_border_color="blue")
    for suffix in ("svg", "png"):
        w.save(tmp_path / f"graph.{suffix}", width=520, height=520)
    [polygon] = Svg(tmp_path / "graph.svg").all("nodes", "polygon")
    assert (polygon.get("fill"), polygon.get("stroke")) == ("#ff0000", "#0000ff")
    corners = np.array(polygon.get("points").split(), float).reshape(-1, 2)
    top = corners[:, 1] == corners[:, 1].min()
    assert top.sum() == (2 if shape in ("square", "triangle_down") else 1)

    # The polygon runs along the middle of the border.
    picture = pixels(tmp_path / "graph.png")
    red, blue = ((picture == color).all(axis=2) for color in ([255, 0, 0], [0, 0, 255]))
    within, bordering = (
        Path(corners).contains_points(np.argwhere(mask)[:, ::-1] + 0.5) for mask in (red, blue)
    )
    assert within.all()
    assert 0.4 < bordering.mean() < 0.5
    assert np.hypot(*(np.argwhere(blue) + 0.5 - 260).T).max() == pytest.approx(59, abs=1.5)
