"""Halos, pictograms, stacking, curves and the look of labels, in saved pictures."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from benchmarks.graphs import communities
from tests.picture.samples import COLORS, EDGES

NODES = pd.DataFrame(
    {"id": [*"zmaq"], "kind": ["port", "port", "hill", None], "n": [1, 3, 2, None]}
)
PAIR = pd.DataFrame({"source": ["z", "m"], "target": ["m", "z"], "verb": ["pays", "bills"]})
LEVEL = {"z": (0, 0), "m": (10, 0)}


def place(text):
    return complex(float(text.get("x")), float(text.get("y")))


def by_text(drawing, group):
    return {text.text: text for text in drawing.all(group, "text")}


def discs(drawing):
    """The x, y and radius of each node, if they have COLORS."""
    circles, fills = drawing.circles()
    return {node: circles[fills.index(fill)] for node, fill in COLORS.items() if fill in fills}


def at(picture, drawing, x, y):
    return picture[int(y * drawing.scale), int(x * drawing.scale)].tolist()


def test_halos_are_translucent_and_only_where_there_is_a_value(placed, saved):
    w = placed(node_color=COLORS, node_size=10, node_label=False, edge_filter=False)
    w.node_halo_color = {"z": "blue"}
    drawing = saved(w, "svg")
    (halo,), (x, y, radius) = drawing.circles("halos")[0], discs(drawing)["z"]
    assert halo == pytest.approx([x, y, radius + 6], abs=0.02)
    picture = saved(w, "png")
    assert at(picture, drawing, x, y) == [255, 0, 0]
    assert at(picture, drawing, x + radius + 3, y) == pytest.approx([178, 178, 255], abs=2)


def test_halos_take_widths_from_data_and_colours_from_their_nodes(placed, saved):
    w = placed(nodes=NODES, node_color=COLORS, node_size=10, node_halo_size="n")
    w.set_style(node_halo_size_range=(10, 60), node_halo_size_scale="linear")
    drawing = saved(w, "svg")
    halos, fills = drawing.circles("halos")
    assert dict(zip(fills, halos[:, 2].round(), strict=True)) == {
        COLORS[node]: radius for node, radius in {"z": 20, "a": 45, "m": 70}.items()
    }
    assert (halos[:, 2] <= halos[:, :2].T).all()
    assert {"n", "missing"} <= set(drawing.texts("legend"))
    assert all(float(bar.get("height")) > 0 for bar in drawing.all("legend", "rect"))


def test_zindex_outranks_size_and_missing_values_lie_at_the_back(placed, saved):
    w = placed(nodes=NODES, node_color=COLORS, node_size={"z": 9, "m": 1, "a": 2, "q": 99})
    assert saved(w, "svg").circles()[1] == [COLORS[node] for node in "mazq"]
    w.node_zindex = {"z": -1e9, "m": 0.5, "a": 0.5}
    assert saved(w, "svg").circles()[1] == [COLORS[node] for node in "qzma"]


def test_pictograms_lie_in_their_nodes_in_a_colour_that_shows(placed, saved):
    w = placed(nodes=NODES, node_color={"z": "navy", "m": "yellow", "a": "navy"}, node_size=20)
    w.set_style(node_pictogram="kind", node_pictogram_mapping={"port": "■", "hill": "<&>"})
    drawing = saved(w, "svg")
    symbols, (circles, fills) = drawing.all("pictograms", "text"), drawing.circles()
    centres = circles[:, 0] + 1j * circles[:, 1]
    found = {(s.text, s.get("fill"), fills[abs(centres - place(s)).argmin()]) for s in symbols}
    assert found == {
        ("■", "#ffffff", "#000080"),
        ("■", "#1c2026", "#ffff00"),
        ("<&>", "#ffffff", "#000080"),
    }
    assert {"kind", "port", "■"} <= set(drawing.texts("legend"))
    x, y, _ = circles[fills.index("#ffff00")]
    assert at(saved(w, "png"), drawing, x, y) == [0x1C, 0x20, 0x26]


def test_a_pictogram_takes_its_own_colour_where_it_has_one(placed, saved):
    w = placed(node_color="navy", node_size=20, node_pictogram="id")
    w.node_pictogram_color = {"z": "orange"}
    inks = {name: one.get("fill") for name, one in by_text(saved(w, "svg"), "pictograms").items()}
    assert inks == {"z": "#ffa500"} | dict.fromkeys("maq", "#ffffff")


def test_a_photo_fills_its_node_upright_and_an_icon_keeps_its_corners(placed, saved, tmp_path):
    photo = Image.new("RGB", (60, 40), "cyan")
    photo.paste("yellow", (0, 0, 30, 40))
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "private"})  # Its left side is the top; and its artist.
    photo.save(tmp_path / "photo.png", exif=exif)
    icon = Image.new("RGBA", (40, 40), "white")
    icon.paste((0, 0, 0, 0), (10, 10, 30, 30))
    images = {"port": tmp_path / "photo.png", "hill": icon}
    w = placed(nodes=NODES, node_color=COLORS, node_size=40)
    w.set_style(node_pictogram="kind", node_pictogram_mapping=images)
    drawing, picture = saved(w, "svg"), saved(w, "png")

    def seen(node, right, down):
        x, y, _ = discs(drawing)[node]
        return "#" + bytes(at(picture, drawing, x + right, y + down)).hex()

    assert [seen("z", 0, down) for down in (-30, 30, 37)] == ["#ffff00", "#00ffff", COLORS["z"]]
    assert [seen("a", step, step) for step in (0, 19)] == [COLORS["a"], "#ffffff"]
    embedded = drawing.images()
    assert len(embedded) == len(drawing.all("legend", "use")) == 2
    assert len(drawing.all("pictograms", "use")) == 3
    assert not any(image.getexif() for image in embedded)


def test_a_column_of_paths_gives_each_node_its_image(placed, saved, tmp_path):
    for name in ("cyan", "yellow"):
        Image.new("RGB", (8, 8), name).save(tmp_path / f"{name}.bmp")
    w = placed(node_color=COLORS, node_size=20)
    w.node_pictogram = {"z": tmp_path / "cyan.bmp", "m": tmp_path / "yellow.bmp", "a": "■"}
    drawing, picture = saved(w, "svg"), saved(w, "png")
    middles = [at(picture, drawing, *discs(drawing)[node][:2]) for node in "zm"]
    assert middles == [[0, 255, 255], [255, 255, 0]]
    assert drawing.texts("pictograms") == ["■"]


def test_an_edge_in_front_covers_a_bundle_that_would_drown_it(placed, saved):
    places = {
        f"{side}{at}": (x, at / 1000)
        for at in range(30)
        for side, x in zip("wx", (-9, 9), strict=True)
    }
    pairs = [(f"w{at}", f"x{at}") for at in range(30)]
    edges = pd.DataFrame([*pairs, ("n", "s")], columns=["source", "target"])
    is_marked = edges.source == "n"
    w = placed(edges, places | {"n": (0, 9), "s": (0, -9)}, edge_size=8, node_label=False)
    w.edge_color = np.where(is_marked, "red", "blue")

    def red_at_the_crossing():
        picture = saved(w, "png")
        return picture[len(picture) // 2, picture.shape[1] // 2, 0]

    mixed = red_at_the_crossing()
    assert mixed < 30
    w.edge_zindex = is_marked
    assert red_at_the_crossing() > 170
    drawing = saved(w, "svg")
    assert [len(drawing.paths(group)) for group in ("edges", "edges-2")] == [30, 1]
    w.edge_zindex = ~is_marked
    assert red_at_the_crossing() < mixed


def test_many_zindices_fall_into_four_layers_in_order(styled):
    w = styled(pd.DataFrame({"source": range(9), "target": range(1, 10)}))
    w.edge_zindex = [9e9, 7, 6, 5, 4, 3, -1, None, None]
    assert w.style.edge_layers.tolist() == [3, 3, 2, 2, 1, 1, 0, 0, 0]


def test_a_two_way_pair_lies_side_by_side_though_in_two_layers(placed, saved):
    w = placed(PAIR, LEVEL, directed=True, node_size=12, edge_size=4)
    together = saved(w, "svg").paths("edges")
    w.edge_zindex = [1, 0]
    drawing = saved(w, "svg")
    assert np.array_equal(drawing.paths("edges") + drawing.paths("edges-2"), together)


def test_a_pictogram_is_left_out_of_a_hidden_or_tiny_node(placed, saved):
    places = {"z": (0, 0), "m": (0.01, 0), "a": (0, 6), "q": (10, 6)}
    w = placed(places=places, node_pictogram="id", node_zindex={"z": 1})
    w.set_style(node_size={"z": 9, "m": 9, "a": 9, "q": 0}, node_size_range=(1, 20))
    assert sorted(saved(w, "svg").texts("pictograms")) == ["a", "z"]


@pytest.mark.parametrize("shape", ["circle", "diamond"])
def test_an_image_stays_behind_a_node_in_front(placed, saved, shape):
    places = {"z": (0, 0), "m": (1, 0), "a": (0, 6), "q": (10, 6)}
    w = placed(places=places, node_color=COLORS, node_size=40, node_zindex={"m": 1})
    w.set_style(node_pictogram={"z": Image.new("RGB", (8, 8), "cyan")}, node_label=False)
    (x, y, _), (front, _, radius) = (discs(saved(w, "svg"))[node] for node in "zm")
    assert x + 10 < front - radius < x + 25
    w.node_shape = {"m": shape, **dict.fromkeys("zaq", "circle")}
    drawing, picture = saved(w, "svg"), saved(w, "png")
    seen = ["#" + bytes(at(picture, drawing, front - radius + by, y)).hex() for by in (-4, 4)]
    assert seen == ["#00ffff", COLORS["m"]]
    (mask,) = drawing.all("pictograms", "mask")
    assert mask[1].tag.endswith("circle" if shape == "circle" else "polygon")
    assert drawing.all("pictograms", "g")[0].get("mask") == f"url(#{mask.get('id')})"


def test_labels_take_sizes_and_colours(placed, saved):
    w = placed(nodes=NODES, node_label_size="n", node_label_color={"a": "red"})
    w.node_label_size_range = (10, 30)
    for theme, ink in (("light", "#1c2026"), ("dark", "#eceef1")):
        labels = by_text(saved(w, "svg", theme=theme), "labels")
        looks = {name: (one.get("font-size"), one.get("fill")) for name, one in labels.items()}
        assert looks == {
            "z": ("10", ink),
            "a": ("20", "#ff0000"),
            "m": ("30", ink),
            "q": ("10", ink),
        }


def test_label_density_multiplies_the_labels_of_a_crowd(styled, saved):
    w = styled(communities(400, 1600)[0], node_label=True).layout(max_iter=30)
    counts = []
    for w.label_density in (0.2, None, 2):
        counts.append(len(saved(w, "svg", crop=False).texts("labels")))
    assert counts == [6, 30, 60]


def test_each_edge_label_lies_on_its_own_edge_and_follows_filters(placed, saved):
    edges = EDGES.assign(name=["zm", None, "za", "aa", "qz"])
    w = placed(edges, node_color=COLORS, node_label=False, edge_label="name", directed=True)
    drawing = saved(w, "svg")
    labels, nodes = by_text(drawing, "labels"), discs(drawing)
    assert labels.keys() == {"zm", "za", "qz"}
    for (source, target), label in labels.items():
        start, end = (complex(*nodes[node][:2]) for node in (source, target))
        share = (place(label) - start) / (end - start)
        assert abs(share.imag) < 0.02
        assert 0.3 < share.real < 0.8
    w.node_filter = ["z", "q", "m"]
    assert sorted(saved(w, "svg").texts("labels")) == ["qz", "zm"]
    assert not saved(w, "svg", labels=0).texts("labels")


@pytest.mark.parametrize("curvature", [0.3, -0.3])
def test_curves_bend_to_the_same_side_in_both_formats_with_arrows_and_labels(
    placed, saved, curvature
):
    w = placed(PAIR, LEVEL, directed=True, edge_label="verb", edge_curvature=curvature)
    w.set_style(edge_size=4, node_size=12, node_color={node: COLORS[node] for node in "zm"})
    drawing, picture = saved(w, "svg"), saved(w, "png", labels=0)
    bare = saved(w, "svg", labels=0)
    level, labels = discs(drawing)["z"][1], by_text(drawing, "labels")
    assert (place(labels["pays"]).imag - level) * curvature > 10
    assert (place(labels["bills"]).imag - level) * curvature < -10
    centres = [complex(*disc[:2]) for disc in discs(bare).values()]
    for (start, control, end), head in zip(bare.paths("edges"), bare.paths("arrows"), strict=True):
        assert (control - start) / (end - start) == pytest.approx(0.5 + 1j * curvature, abs=0.01)
        apex = (start + 2 * control + end) / 4
        assert 0 < apex.imag < bare.size[1]
        assert max(at(picture, bare, apex.real, apex.imag)) < 220
        assert min(abs(head[1] - centre) for centre in centres) == pytest.approx(12, abs=0.05)
        assert abs(np.angle((head[1] - end) / (end - control))) < 0.1


def test_a_border_takes_its_share_of_the_radius(placed, saved):
    w = placed(node_size=20, node_border_color="red", node_border_ratio=0.1)
    assert {one.get("stroke-width") for one in saved(w, "svg").all("nodes", "circle")} == {"2"}
    w = placed(nodes=NODES, node_size=20, node_color=COLORS, node_border_color="red")
    w.set_style(node_border_ratio="n", node_border_ratio_range=(0.2, 0.6))
    circles = saved(w, "svg").all("nodes", "circle")
    widths = {one.get("fill"): one.get("stroke-width") for one in circles}
    assert [widths[COLORS[node]] for node in "zamq"] == ["4", "8", "12", "4"]


def test_saturation_leads_from_a_grey_to_the_colour(placed, saved):
    w = placed(nodes=NODES, node_color="#c80000", node_color_saturation="n")
    assert sorted(saved(w, "svg").circles()[1]) == ["#3c3c3c", "#3c3c3c", "#821e1e", "#c80000"]
    w.node_color_saturation = 0.5
    assert set(saved(w, "svg").circles()[1]) == {"#821e1e"}


def test_a_background_brings_the_theme_that_suits_it(placed, saved):
    w = placed(background="#102040")
    assert saved(w, "png")[0, 0, :3].tolist() == [16, 32, 64]
    assert {text.get("fill") for text in saved(w, "svg").all("labels", "text")} == {"#eceef1"}
    assert saved(w, "png", theme="light")[0, 0, :3].tolist() == [255, 255, 255]
    w.background = "ivory"
    assert {text.get("fill") for text in saved(w, "svg").all("labels", "text")} == {"#1c2026"}


def test_the_default_halos_narrow_as_the_graph_grows(styled):
    def widest(nodes):
        w = styled(communities(nodes, 5 * nodes)[0])
        w.node_halo_size = np.linspace(0, 1, w.n_nodes)
        return w.style.halo_widths.table.max()

    assert widest(30) == 16
    assert widest(2000) == pytest.approx(2 * widest(8000), rel=0.05)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"edge_curvature": 2}, "from -1 to 1"),
        ({"edge_curvature": True}, "from -1 to 1"),
        ({"label_density": float("nan")}, "takes a number"),
        ({"node_border_ratio": 3}, "from 0 to 1"),
        ({"node_color_saturation_range": (0.5, 2)}, "from 0 to 1"),
        ({"node_color_saturation": "kind"}, "must hold numbers"),
        ({"background": "#00000080"}, "opaque"),
        ({"label_font": 12}, "font family"),
        ({"node_pictogram": "kind"}, "node_pictogram_mapping"),
        ({"node_pictogram": "kynd"}, "Did you mean 'kind'"),
        ({"node_pictogram_mapping": {"port": "anchor"}}, "up to three"),
        ({"node_pictogram_mapping": {"port": "logo.png"}}, "pathlib.Path"),
        ({"node_pictogram": Path("absent.png")}, "cannot read.*absent.png"),
        ({"node_pictogram": Path(__file__)}, "cannot read.*test_ornaments"),
        ({"edge_zindex": [*"abcd"]}, "must hold numbers"),
        ({"node_zindex": "kind"}, "must hold numbers"),
        ({"node_halo_size": -1}, "takes pixels"),
        ({"edge_label": "wieght"}, "Did you mean 'weight'"),
    ],
)
def test_a_bad_setting_is_refused_and_changes_nothing(styled, setting, message):
    w = styled(EDGES, nodes=NODES)
    before = w.style
    with pytest.raises(ValueError, match=message):
        w.set_style(**setting)
    assert w.style is before


@pytest.mark.parametrize("rows", [0, 1, 3])
@pytest.mark.parametrize("dim", [2, 3])
def test_all_at_once_suit_graphs_with_no_edges_or_only_loops(styled, saved, rows, dim):
    edges = pd.DataFrame({"source": [*"zzm"], "target": [*"zmz"], "name": [*"abc"]})[:rows]
    data = dict.fromkeys(("node_halo_size", "node_label_size", "node_zindex"), "degree")
    w = styled(edges, nodes=NODES, directed=True, edge_label="name", edge_curvature=-1, **data)
    w.layout(dim=dim, max_iter=5)
    assert len(saved(w, "svg", crop=False).all("halos", "circle")) == len(NODES)
    assert np.ptp(saved(w, "png")) > 100


def test_they_outlast_a_replacement_of_the_data(styled, saved):
    settings = {"node_halo_color": {"z": "red"}, "node_pictogram": "★", "edge_curvature": 0.2}
    w = styled(PAIR, directed=True, edge_label="verb", node_zindex={"m": 1}, **settings)
    w.replace_data(pd.concat([PAIR, PAIR[:1].assign(target="new", verb="meets")]))
    drawing = saved(w, "svg")
    assert {"pays", "bills", "meets"} <= set(drawing.texts("labels"))
    assert drawing.texts("pictograms") == ["★"] * 3
    assert drawing.circles("halos")[1] == ["#ff0000"]
