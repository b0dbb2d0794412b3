import itertools
import os
import shutil
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
import pytest

from benchmarks.graphs import communities
from gpugraph_widget import GraphWidget
from gpugraph_widget.picture import svg
from gpugraph_widget.picture.fonts import Typeface
from gpugraph_widget.sizes import SIDE
from tests.picture.samples import COLORS, EDGES, PLACES
from tests.picture.styled import node_colors

FONTS = Path(matplotlib.get_data_path()) / "fonts/ttf"


def centres(drawing):
    circles, fills = drawing.circles()
    return {fill: complex(x, y) for fill, (x, y, _) in zip(fills, circles, strict=True)}


def rgb(color):
    return list(bytes.fromhex(color[1:]))


def test_each_node_is_where_the_layout_put_it_in_both_formats(styled, saved):
    w = styled(EDGES, node_color=COLORS)
    drawing, picture = saved(w, "svg"), saved(w, "png")
    found = centres(drawing)
    at = np.array([found[COLORS[node]] for node in w.positions.index])
    flipped = (w.positions.x - 1j * w.positions.y).to_numpy()
    zoom = abs(at[1] - at[0]) / abs(flipped[1] - flipped[0])
    assert at - at[0] == pytest.approx(zoom * (flipped - flipped[0]), abs=0.1)
    for color, place in found.items():
        pixel = drawing.scale * place
        assert picture[int(pixel.imag), int(pixel.real)].tolist() == rgb(color)
    labels = {
        t.text: complex(float(t.get("x")), float(t.get("y"))) for t in drawing.all("labels", "text")
    }
    nearest = {
        text: min(found, key=lambda c: abs(found[c] - spot)) for text, spot in labels.items()
    }
    assert nearest == COLORS


def test_arrows_two_way_pairs_and_loops(placed, saved):
    w = placed(directed=True, node_color=COLORS, node_size=10, node_label=False)
    drawing, picture = saved(w, "svg", width=1000), saved(w, "png", width=1000)
    at = {node: centres(drawing)[color] for node, color in COLORS.items()}
    heads = drawing.paths("arrows")
    targets = [min(at, key=lambda node: abs(at[node] - tip)) for _, tip, _ in heads]
    assert sorted(targets) == sorted("mzaz")
    for (left, tip, right), target in zip(heads, targets, strict=True):
        assert abs(tip - at[target]) == pytest.approx(10, abs=0.5)
        inside = drawing.scale * (left + tip + right) / 3
        assert picture[int(inside.imag), int(inside.real)].max() < 190
    level = [
        line[0].imag - at["z"].imag for line in drawing.paths("edges") if not np.ptp(line.imag)
    ]
    assert min(level) < -1 < 1 < max(level)
    ((x, y, radius),), _ = drawing.circles("loops")
    assert 10 - radius < abs(complex(x, y) - at["a"]) < 10 + radius
    assert np.angle(complex(x, y) - at["a"]) == pytest.approx(-np.pi / 2), "Opposite its edge."
    assert picture[int(drawing.scale * (y - radius)), int(drawing.scale * x)].max() < 220


def test_an_undirected_graph_has_one_plain_line_for_each_pair(placed, saved):
    drawing = saved(placed(), "svg")
    assert (len(drawing.paths("edges")), drawing.paths("arrows")) == (3, [])
    assert len(drawing.all("loops", "circle")) == 1


def test_edges_have_their_own_colours_and_widths(placed, saved):
    pairs = {("z", "m"): "red", ("z", "a"): "blue"}
    w = placed(node_color=COLORS, edge_color=pairs, edge_size={("z", "m"): 1, ("z", "a"): 2})
    w.edge_size_range = (4, 12)
    drawing, picture = saved(w, "svg", width=800), saved(w, "png", width=800)
    looks = {g.get("stroke"): g.get("stroke-width") for g in drawing.all("edges", "g")}
    assert (looks["#ff0000"], looks["#0000ff"]) == ("4", "12")
    z, m, a = (drawing.scale * centres(drawing)[COLORS[node]] for node in "zma")
    across_red = picture[int(z.imag) - 20 : int(z.imag) + 20, int((z + m).real / 2)]
    across_blue = picture[int((z + a).imag / 2), int(z.real) - 20 : int(z.real) + 20]
    assert (across_red[:, 1] < 170).sum() == pytest.approx(4 * drawing.scale, abs=1.5)
    assert (across_blue[:, 1] < 170).sum() == pytest.approx(12 * drawing.scale, abs=1.5)
    assert across_red[:, 0].min() == across_blue[:, 2].min() == 255


def test_filters_reach_the_picture_and_the_legends_counts(placed, saved):
    groups = pd.Series({"z": "x", "m": "x", "a": "x", "q": "y"}, name="group")
    w = placed(node_color=groups, node_filter=["z", "a"])
    drawing = saved(w, "svg")
    assert drawing.texts("legend") == ["group", "x", "2"]
    assert sorted(drawing.texts("labels")) == ["a", "z"]
    assert (len(drawing.circles()[0]), len(drawing.paths("edges"))) == (2, 1)
    w.edge_filter = False
    assert not saved(w, "svg").paths("edges")


def test_missing_values_and_surplus_groups_are_neutral_and_counted(placed, saved):
    edges = pd.DataFrame({"source": range(59), "target": range(1, 60)})
    groups = pd.Series([f"g{n // 2:02}" for n in range(57)] + [None] * 3, name="group")
    w = placed(edges, {n: divmod(n, 8) for n in range(60)}, node_color=groups)
    drawing, picture = saved(w, "svg", width=900), saved(w, "png", width=900)
    assert drawing.texts("legend")[-4:] == ["9 others", "17", "missing", "3"]
    (keys, key_fills), fills = drawing.circles("legend"), drawing.circles()[1]
    assert [fills.count(fill) for fill in key_fills] == [2] * 20 + [17, 3]
    assert key_fills[-1] == node_colors(w)[59]
    assert np.ptp(rgb(key_fills[-1])) < 16
    for (x, y, _), fill in zip(drawing.scale * keys, key_fills, strict=True):
        assert picture[int(y), int(x)].tolist() == rgb(fill)


def test_a_long_legend_flows_into_columns_within_the_picture(placed, saved):
    edges = pd.DataFrame({"source": range(99), "target": range(1, 100)})
    palette = {n: (n / 100, 0, 0) for n in range(100)}
    places = {n: divmod(n, 10) for n in range(100)}
    drawing = saved(placed(edges, places, node_color="id", node_color_palette=palette), "svg")
    keys, _ = drawing.circles("legend")
    assert len(keys) == 100
    assert (keys[:, :2] < drawing.size).all()
    assert keys[:, 0].min() > drawing.circles()[0][:, 0].max()


def test_a_scales_legend_matches_the_nodes(placed, saved):
    values = pd.Series({"z": 0, "m": 5, "a": 10, "q": 10}, name="score")
    w = placed(node_color=values, node_color_gradient=["black", "red"], node_size=values)
    drawing, picture = saved(w, "svg", width=1000), saved(w, "png", width=1000)
    assert drawing.texts("legend")[:4] == ["score", "0", "5", "10"]
    bar = drawing.all("legend", "rect")[0]
    x, y, width, height = (drawing.scale * float(bar.get(n)) for n in ("x", "y", "width", "height"))
    reds = picture[int(y) + 1 : int(y + height) - 1, int(x + width / 2), 0]
    assert reds == pytest.approx(np.linspace(255, 0, len(reds)), abs=8)
    keys, nodes = drawing.circles("legend")[0][:, 2], drawing.circles()[0][:, 2]
    assert [keys.min(), keys.max()] == pytest.approx([nodes.min(), nodes.max()], abs=0.02)


def test_users_text_stays_text(placed, saved):
    texts = ["</script><b>x</b>", "$a_b$ & \"c\" 'd' ]]>", "Zoë Ελένη Юля", "a\x00b\nc\ud800"]
    labels = pd.Series(texts, [*PLACES], dtype=object, name="<i>kind</i>")
    w = placed(node_label=labels, node_color=labels)
    drawing, shown = saved(w, "svg"), {*texts[:3], "a b c"}
    assert set(drawing.texts("labels")) == shown
    assert set(drawing.texts("legend")) == {"<i>kind</i>", "1", *shown}
    assert not drawing.root.findall(".//{*}text/*")
    w.node_color = "white"
    lettered, bare = (saved(w, "png", width=900, labels=most).max(axis=2) < 60 for most in (4, 0))
    assert lettered.sum() > 100
    assert not bare.any()


def test_other_fonts_fill_in_and_what_none_has_is_reported(placed, saved, recwarn):
    w = placed(node_label={"z": "Ю"})
    saved(w, "png", font=FONTS / "cmr10.ttf")
    assert not recwarn
    own, borrowed = (Typeface(f).mask("Ю", 40, False, 0)[0] for f in (FONTS / "cmr10.ttf", None))
    assert np.asarray(own).sum() > 0.3 * np.asarray(borrowed).sum()
    w.node_label = {"z": "\U0010fffd"}
    with pytest.warns(UserWarning, match="No installed font"):
        saved(w, "png")


def test_labels_go_to_the_largest_nodes_and_never_overlap(placed, saved):
    edges, _ = communities(400, 1500)
    ids = np.unique(edges)
    places = dict(zip(ids, np.random.default_rng(0).random((len(ids), 2)), strict=True))
    w = placed(edges, places)
    assert not saved(w, "svg").texts("labels"), "Ids that are numbers are left out of a crowd."
    w.node_label = True
    assert len(saved(w, "svg").texts("labels")) == 30
    w.node_label = {node: f"node {node}" for node in ids}
    drawing = saved(w, "svg", labels=300)
    texts, outlines = drawing.all("labels", "text"), drawing.circles("outlines")[0]
    assert len(outlines) == len(texts)
    assert outlines[0, :2].tolist() == drawing.circles()[0][-1, :2].tolist()
    assert texts[0].text == f"node {w.degree().degree.idxmax()}"
    assert 100 < len(texts) <= 300
    boxes, typeface = [], Typeface()
    for text in texts:
        width = typeface.width(text.text, 9)
        before = {None: 0, "middle": 0.5, "end": 1}[text.get("text-anchor")] * width
        boxes.append((float(text.get("x")) - before, width, float(text.get("y"))))
    for (x, width, y), (other_x, other_width, other_y) in itertools.combinations(boxes, 2):
        assert x + width <= other_x or other_x + other_width <= x or abs(y - other_y) >= 9


def test_far_nodes_are_cropped_and_counted_unless_asked_for(placed, saved):
    ring = pd.DataFrame({"source": range(30), "target": [*range(1, 30), 0]})
    places = {n: (np.cos(n * np.pi / 15), np.sin(n * np.pi / 15)) for n in range(30)}
    w = placed(ring, places | {30: (40, 0)}, nodes=pd.DataFrame({"id": range(31)}))
    assert "1 node out of view" in saved(w, "svg").texts("labels")
    whole = saved(w, "svg", crop=False)
    assert not any("view" in text for text in whole.texts("labels"))
    assert ((whole.circles()[0][:, :2] > 0) & (whole.circles()[0][:, :2] < whole.size)).all()


def test_in_3d_the_nearer_node_is_in_front_larger_and_stronger(placed, saved):
    towards_viewer = np.array([-np.sin(np.pi / 6), np.tan(np.pi / 9), np.cos(np.pi / 6)])
    places = {"z": towards_viewer, "m": -towards_viewer, "a": (1, 0, 0), "q": (0, 1, 0)}
    w = placed(places=places, node_color="#ff0000", node_size=10)
    drawing = saved(w, "svg")
    (far, *_, near), (far_fill, *_, near_fill) = drawing.circles()
    assert far[:2] == pytest.approx(near[:2], abs=0.05)
    assert far[2] < 7 < 9.9 < near[2]
    assert near_fill == "#ff0000"
    assert rgb(far_fill)[1] > 100
    x, y, _ = (drawing.scale * near).astype(int)
    assert saved(w, "png")[y, x].tolist() == [255, 0, 0]


def test_discs_shrink_to_the_room_that_the_layout_made(placed, saved):
    edges = pd.DataFrame({"source": range(3), "target": range(1, 4)})
    side, radius = 20, 13
    touching = 2 * side * radius / SIDE
    places = {0: (0, 0), 1: (touching, 0), 2: (30, 50), 3: (60, 0)}
    w = placed(edges, places, {"picture_side": side}, node_size=radius)
    circles, _ = saved(w, "svg", crop=False).circles()
    first, second = circles[np.argsort(circles[:, 0])[:2]]
    assert first[2] + second[2] == pytest.approx(second[0] - first[0], abs=0.05)


@pytest.mark.parametrize(
    "option",
    [
        {"theme": "dark"},
        {"transparent": True},
        {"legend": False},
        {"labels": 1},
        {"font": "DejaVu Serif"},
        {"font_size": 14},
        {"height": 500},
    ],
    ids=lambda option: next(iter(option)),
)
@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_each_option_changes_a_picture_that_otherwise_repeats(placed, tmp_path, suffix, option):
    w, path = placed(node_color="degree"), tmp_path / f"graph.{suffix}"
    files = []
    for options in ({}, {}, option):
        w.save(path, width=300, **options)
        files.append(path.read_bytes())
    assert files[0] == files[1] != files[2]


def test_size_and_background(placed, saved):
    w = placed()
    assert saved(w, "png", width=333, height=777).shape == (777, 333, 3)
    height, width, _ = saved(w, "png", width=None, height=300).shape
    assert (height, width) == (300, pytest.approx(300 * 10 / 6, rel=0.1)), "The layout's shape."
    assert saved(w, "png", theme="dark")[-1, -1].tolist() == [17, 17, 17]
    clear = saved(w, "png", transparent=True)
    assert (clear[-1, -1, 3], clear[..., 3].max()) == (0, 255)


@pytest.mark.parametrize("suffix", ["png", "svg"])
@pytest.mark.parametrize("count", [0, 1, 4])
def test_graphs_with_no_edge(styled, saved, suffix, count):
    nodes = pd.DataFrame({"id": range(count)})
    w = styled(pd.DataFrame({"source": [], "target": []}), nodes=nodes, node_color="degree")
    w.set_style(node_size="degree", edge_size=3)
    result = saved(w, suffix, legend=bool(count), crop=False)
    if suffix == "svg":
        assert len(result.circles()[0]) == count
    else:
        assert (result < 255).any() == bool(count)


def test_nodes_on_one_point_and_everything_filtered_out(placed, saved):
    w = placed(places=dict.fromkeys(PLACES, (3, 3, 3)), directed=True, node_color="red")
    picture = saved(w, "png", labels=0)
    assert picture[len(picture) // 2, 200].tolist() == [255, 0, 0]
    w.node_filter = False
    assert (saved(w, "png") == 255).all()


@pytest.mark.parametrize(
    ("name", "options", "error", "message"),
    [
        ("graph.pgn", {}, ValueError, r"Did you mean '\.png'"),
        ("graph", {}, ValueError, "must end in"),
        ("absent/graph.png", {}, FileNotFoundError, "no folder"),
        ("graph.png", {"widht": 5}, TypeError, "Did you mean 'width'"),
        ("graph.png", {"width": 10**6}, ValueError, "16,000"),
        ("graph.png", {"height": 16_000}, ValueError, "longer side"),
        ("graph.png", {"width": 800.5}, TypeError, "whole number"),
        ("graph.png", {"theme": "drak"}, ValueError, "Did you mean 'dark'"),
        ("graph.png", {"labels": True}, TypeError, "a number"),
        ("graph.png", {"legend": "no"}, TypeError, "True or False"),
        ("graph.png", {"font": "DejaVu Sanz"}, ValueError, "Did you mean 'DejaVu Sans'"),
        ("graph.png", {"font": __file__}, ValueError, "not a file of a scalable font"),
        ("graph.html", {"width": 800}, TypeError, "width is for .png and .svg"),
        ("graph.svg", {"font_size": float("nan")}, ValueError, "font_size"),
    ],
)
def test_bad_arguments_are_refused(placed, tmp_path, name, options, error, message):
    with pytest.raises(error, match=message):
        placed().save(tmp_path / name, **options)
    assert not os.listdir(tmp_path)


def test_an_svg_too_large_is_refused_without_a_layout(styled, tmp_path, monkeypatch):
    count = svg.MOST_SHAPES // 2 + 1
    w = styled(pd.DataFrame({"source": range(count), "target": range(1, count + 1)}))
    monkeypatch.setattr(GraphWidget, "positions", property(lambda _: pytest.fail("It waited.")))
    with pytest.raises(ValueError, match=r"at most 250,000 .* 250,003"):
        w.save(tmp_path / "graph.svg")


def test_a_failed_save_keeps_the_old_file_and_a_good_one_its_mode(placed, tmp_path, monkeypatch):
    w, path, link = placed(), tmp_path / "old.svg", tmp_path / "link.SVG"
    path.write_text("old")
    path.chmod(0o640)
    link.symlink_to(path)

    def disk_full(*_):
        raise OSError("No space left")

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copymode", disk_full)
        with pytest.raises(OSError, match="No space"):
            w.save(link)
    assert (path.read_text(), len(os.listdir(tmp_path))) == ("old", 2)
    w.save(str(link))
    assert link.is_symlink()
    assert (path.read_text()[:5], path.stat().st_mode & 0o777) == ("<?xml", 0o640)


def test_a_closed_widget_cannot_save(styled, tmp_path):
    w = styled(EDGES)
    w.close()
    with pytest.raises(RuntimeError, match="closed"):
        w.save(tmp_path / "graph.png")
