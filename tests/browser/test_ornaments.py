"""Halos, pictograms, stacking, curves and the look of labels, in the canvas."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.widget.samples import COMPASS

RED, BLUE = [255, 0, 0, 255], [0, 0, 255, 255]
PAIR = """
edges = pd.DataFrame({'source': ['west', 'east'], 'target': ['east', 'west']})
edges['verb'] = 'pays', '<b>bills'
w = compass(edges, nodes=PLACES, directed=True, node_size=6); w
"""


def test_halos_surround_the_nodes_that_have_one(notebook, show):
    canvas = show("w = compass(nodes=PLACES, node_color='red', node_size=10); w")
    place = canvas.compass()

    def beside(node, pixels):
        return canvas.color_at(np.add(place(*COMPASS[node]), (pixels, 0)))

    notebook.execute("w.set_style(edge_filter=False, node_halo_color={'west': 'blue'})")
    assert beside("west", 0) == RED
    assert beside("west", 13) == pytest.approx([0, 0, 255, 77], abs=2)
    assert beside("west", 18)[3] == beside("east", 13)[3] == 0
    notebook.execute("w.set_style(node_halo_color=None, node_halo_size='height')")
    # The view makes room for the wider halos.
    place = canvas.compass(opaque=True)
    assert beside("hub", 24) == pytest.approx([255, 0, 0, 77], abs=2)
    assert beside("west", 13)[3] == 0


def test_saturation_and_borders_follow_data(notebook, show):
    canvas = show("w = compass(node_color='#c80000', node_size=20, node_border_color='blue'); w")
    place = canvas.compass()
    notebook.execute(
        "level = {'west': 0, 'east': 1}\n"
        "w.set_style(node_color_saturation=level, node_border_ratio=level, edge_filter=False)"
    )

    def seen(node):
        return [canvas.color_at(np.add(place(*COMPASS[node]), (x, 0))) for x in (0, 10)]

    assert seen("west") == [[60, 60, 60, 255]] * 2
    assert seen("east") == [[200, 0, 0, 255], BLUE]


def test_a_background_and_a_font_of_its_own(notebook, show):
    canvas = show("w = compass(); w")
    usual = canvas.pixels("overlay")
    notebook.execute("w.label_font = 'monospace'")
    assert not np.array_equal(canvas.pixels("overlay"), usual)
    notebook.execute("w.background = '#102040'")
    expect(canvas.root).to_have_css("background-color", "rgb(16, 32, 64)")
    expect(canvas.root).to_have_attribute("data-theme", "dark")
    notebook.execute("w.background = None")
    expect(canvas.root).to_have_attribute("data-theme", "light")


def test_zindex_decides_what_is_seen_and_clicked(notebook, show):
    canvas = show("w = compass(node_color={'hub': 'red', 'north': 'blue'}); w")
    spot = canvas.compass()(0, 10)
    notebook.change("w.move({'hub': (0, 10)})")
    canvas.shows(lambda now: now[int(spot[1]), int(spot[0])].tolist() == RED, "the hub is there")
    notebook.execute("w.node_zindex = {'north': 1}")
    assert canvas.color_at(spot) == BLUE
    canvas.click(spot)
    assert notebook.evaluate("w.selection.index.tolist()") == ["north"]


def test_pictograms_and_the_look_of_labels(notebook, show):
    canvas = show("w = compass(nodes=PLACES, node_color='navy', node_size=20); w")
    north = canvas.compass()(*COMPASS["north"])
    notebook.execute(
        "w.set_style(node_pictogram='climate', node_pictogram_mapping={'cold': '■', 'wet': '~'})"
    )
    assert sorted(canvas.labels()) == sorted([*COMPASS, "■", "~", "~"])
    assert canvas.color_at(north, "overlay") == [255] * 4
    canvas.part("legend").get_by_role("button", name="cold").click()
    assert canvas.labels() == ["■", "north"]

    def red_ink():
        return np.count_nonzero((abs(canvas.pixels("overlay") - RED) < 60).all(axis=2))

    assert not red_ink()
    notebook.execute("w.node_label_color = 'red'")
    small = red_ink()
    notebook.execute("w.node_label_size = 30")
    assert red_ink() > 4 * small > 0


def test_pictograms_take_images_and_colours(notebook, show):
    canvas = show("w = compass(nodes=PLACES, node_color='navy', node_size=20); w")
    place = canvas.compass()
    notebook.execute(
        "from PIL import Image\n"
        "photo = Image.new('RGB', (9, 9), 'red'); photo.paste('blue', (0, 5, 9, 9))\n"
        "w.set_style(node_pictogram={'north': photo, 'west': '■'}, node_pictogram_color='lime')"
    )

    def seen(node, down):
        return canvas.color_at(np.add(place(*COMPASS[node]), (0, down)), "overlay")

    assert [seen("north", -12), seen("north", 12)] == [RED, BLUE]
    assert seen("west", 0) == [0, 255, 0, 255]


def test_an_image_stays_behind_a_node_in_front(notebook, show):
    canvas = show("w = compass(node_size=60, camera={'x': 2, 'y': 5, 'span': 20}); w")
    notebook.execute(
        "from PIL import Image\n"
        "w.set_style(node_pictogram={'hub': Image.new('RGB', (9, 9), 'red')}, node_label=False)"
    )
    hub = np.array(canvas.pixels().shape[1::-1]) / 2
    assert canvas.color_at(hub - (40, 0), "overlay") == RED
    notebook.change("w.node_zindex = {'west': 1}; w.move({'west': (-1.5, 5)})")
    assert canvas.color_at(hub, "overlay") == RED
    assert canvas.color_at(hub - (40, 0), "overlay")[3] == 0


def test_nodes_are_as_large_as_asked_and_still_fit_the_view(notebook, show):
    canvas = show("w = compass(node_size=60, edge_filter=False); w")
    solid = canvas.pixels()[..., 3] > 0
    radius = np.sqrt(solid.sum() / len(COMPASS) / np.pi)
    assert radius == pytest.approx(60 * len(solid) / 520, rel=0.03)
    assert not solid[[0, -1]].any()
    notebook.execute("w.node_halo_size = 70")
    assert not canvas.pixels()[[0, -1], :, 3].any()


def test_no_label_lies_on_a_more_important_node(show):
    canvas = show(
        "places = {f'node {n}': divmod(n, 11) for n in range(121)} | {'behind': (5, 5)}\n"
        "edges = pd.DataFrame({'source': 'node 60', 'target': list(places)}).drop(60)\n"
        "w = GraphWidget(edges, node_size_range=(3, 22))\n"
        "w.layout(positions=places, pinned=list(places)).pause(); w.unpin(); w"
    )
    ink = canvas.pixels("overlay")[..., 3]
    row, column = np.array(ink.shape) // 2
    assert len(canvas.labels()) > 5
    assert not ink[row - 8 : row + 8, column - 8 : column + 8].any()


@pytest.mark.parametrize("height", [500, 170], ids=["one column", "wrapped"])
def test_labels_keep_clear_of_the_toolbar_and_panels(notebook, show, height):
    canvas = show(
        "grid = pd.DataFrame([divmod(n, 40) for n in range(1600)], columns=['x', 'y'])\n"
        "edges = pd.DataFrame({'source': [0], 'target': [1]})\n"
        f"w = GraphWidget(edges, nodes=grid[[]], label_density=50, height={height})\n"
        "w.node_color = grid.x\n"
        "w.layout(positions=grid, pinned=grid.index).pause(); w"
    )
    notebook.execute("w.unpin(); w.camera = {'x': 20, 'y': 20, 'span': 6}")
    bar, stage = (canvas.part(name).bounding_box() for name in ("toolbar", "stage"))
    assert (bar["width"] > 48) == (height == 170)
    right, bottom = (
        round(bar[start] + bar[size] - stage[start])
        for start, size in (("x", "width"), ("y", "height"))
    )
    ink = canvas.pixels("overlay")[:bottom, :, 3]
    assert not ink[: bottom - 2, :right].any()
    assert ink[:, right : right + 100].any()

    canvas.press("Layout settings")
    stage, ink = canvas.part("stage").bounding_box(), canvas.pixels("overlay")[..., 3]
    for name in ("toolbar", "drawer", "legend"):
        box = canvas.part(name).bounding_box()
        left, top = (round(box[axis] - stage[axis]) for axis in "xy")
        assert not ink[top + 2 :, left:][: int(box["height"]) - 4, : int(box["width"])].any(), name
    assert ink.any()


def test_edge_zindex_decides_the_colour_of_a_crossing(notebook, show):
    canvas = show(
        "edges = pd.DataFrame({'source': ['west', 'north'], 'target': ['east', 'south']})\n"
        "w = compass(edges, nodes=PLACES, edge_color=['red', 'blue'], edge_size=8); w"
    )
    middle = canvas.compass()(0, 0)
    notebook.execute("w.node_filter = ['west', 'east', 'north', 'south']")

    def redder_than_blue():
        red, _, blue, _ = map(int, canvas.color_at(middle))
        return red - blue

    assert abs(redder_than_blue()) < 10
    notebook.execute("w.edge_zindex = [1, 0]")
    assert redder_than_blue() > 120
    notebook.execute("w.edge_zindex = [-1, 0]")
    assert redder_than_blue() < -120
    notebook.execute("w.edge_zindex = None")
    assert abs(redder_than_blue()) < 10


def test_a_curve_is_drawn_labelled_hovered_and_clicked_on_its_right(notebook, show):
    canvas = show(PAIR)
    place = canvas.compass()
    notebook.execute("w.set_style(edge_curvature=0.4, edge_size=3, edge_label='verb')")
    assert {"pays", "<b>bills"} <= set(canvas.labels())
    assert not canvas.color_at(place(0, 0))[3]
    assert canvas.color_at(place(0, -4))[3]
    assert canvas.color_at(place(0, 4))[3]
    canvas.hover(place(-5, -3))
    expect(canvas.root.get_by_role("tooltip")).to_contain_text("pays")
    canvas.click(place(-5, -3))
    assert notebook.evaluate("w.selected_edges.verb.tolist()") == ["pays", "<b>bills"]

    notebook.execute("w.selection = None; w.edge_filter = w.edges.verb == 'pays'")
    assert "<b>bills" not in canvas.labels()
    assert canvas.color_at(place(0, -4))[3]
    assert not canvas.color_at(place(0, 4))[3]


def test_in_a_crowd_edges_bend_and_their_labels_are_fetched_on_the_way_in(notebook, show):
    canvas = show(
        "grid = pd.DataFrame([divmod(n, 200) for n in range(40_000)], columns=['x', 'y'])\n"
        "pairs = [(n, n + 1, f'e{n}') for n in range(39_999) if (n + 1) % 200]\n"
        "edges = pd.DataFrame([*pairs, (0, 199, 'long')], columns=['source', 'target', 'name'])\n"
        "w = GraphWidget(edges, nodes=grid[[]], node_label=False, edge_label='name')\n"
        "w.layout(positions=grid, pinned=grid.index).pause(); w"
    )
    assert canvas.labels() == []
    left, top, _, bottom = canvas.extent()
    notebook.execute("w.edge_curvature = -0.4")
    assert left - canvas.extent()[0] == pytest.approx(0.2 * (bottom - top), abs=4)
    notebook.execute("w.camera = {'x': -39.8, 'y': 99.5, 'span': 10}")
    assert canvas.labels() == ["long"]
    assert canvas.pixels()[..., 3].any()
    notebook.execute("w.camera = {'x': 150, 'y': 100, 'span': 6}")
    assert {"e30099", "e30100", "e30300"} <= set(canvas.labels())


def test_label_density_adds_labels(notebook, show):
    canvas = show("w = GraphWidget(CLUSTERS).layout(); w", state="settled")
    usual = len(canvas.labels())
    notebook.execute("w.label_density = 10")
    assert len(canvas.labels()) > 2 * usual
