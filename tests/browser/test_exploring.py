"""Hover, selection, search, paths and pins, between the canvas and Python."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.widget.samples import COMPASS

EMPTY = (740, 420)


@pytest.fixture
def chain(show):
    """RING in red: hub, north, east, south, west."""
    return show("w = compass(RING, nodes=PLACES, node_color='red'); w")


@pytest.fixture
def at(chain):
    place = chain.compass()
    return lambda where: place(*COMPASS.get(where, where))


@pytest.fixture
def lit(chain, at):
    def undimmed():
        return {node for node in COMPASS if chain.color_at(at(node)) == [255, 0, 0, 255]}

    return undimmed


@pytest.fixture
def selected(notebook, chain):
    return lambda: chain.rests() and notebook.evaluate("w.selection.index.tolist()")


def test_hover_tells_of_a_node_and_a_click_lights_its_neighbours(
    notebook, chain, at, lit, selected
):
    notebook.execute("seen = []; w.observe(lambda c: seen.append(list(c.new.index)), 'selection')")
    chain.hover(at("north"))
    tooltip = chain.root.get_by_role("tooltip")
    expect(tooltip).to_have_text("northclimatecoldheight1neighbours2")
    chain.hover(EMPTY)
    expect(tooltip).to_be_hidden()

    chain.click(at("north"))
    assert selected() == ["north"]
    assert lit() == {"hub", "north", "east"} == set(chain.labels())
    expect(chain.part("card")).to_contain_text("climatecold")
    chain.press("More neighbours")
    assert lit() == {"hub", "north", "east", "south"}
    expect(chain.part("card")).to_contain_text("3 nodes within 2 steps")

    chain.click(EMPTY)
    assert lit() == set(COMPASS)
    assert notebook.evaluate("seen") == [["north"], []]
    assert notebook.evaluate("w.positions.loc['north'].tolist()") == list(COMPASS["north"])


def test_box_lasso_shift_and_python_select(notebook, chain, at, lit, selected):
    keyboard = notebook.page.keyboard
    chain.press("Box selection").drag(at((-12, 7)), at((4, -2)))
    assert set(selected()) == {"west", "hub"} == lit()

    # A hook around the hub, which its bounding box would hold.
    hook = [(-2, 11), (12, 11), (12, -2), (8, -2), (8, 8), (-2, 8)]
    chain.press("Lasso selection").drag(*map(at, hook))
    assert set(selected()) == {"north", "east"} == lit()

    keyboard.press("Escape")
    keyboard.down("Shift")
    chain.click(at("east"))
    chain.drag(at((-2, -8)), at((2, -11)))
    keyboard.up("Shift")
    assert set(selected()) == {"north", "south"}

    notebook.execute("w.selection = w.nodes.climate == 'wet'")
    assert lit() == {"west", "east"}
    chain.press("Clear selection")
    assert selected() == []


def test_search_flies_to_a_node(notebook, chain, selected):
    keyboard = notebook.page.keyboard
    notebook.execute("w.node_label = {'east': 'Orient', 'south': 'Midi'}")
    chain.press("Search")
    keyboard.type("nowhere")
    expect(chain.part("search")).to_contain_text("No such node")
    chain.root.get_by_role("combobox").fill("OR")
    expect(chain.root.get_by_role("option")).to_have_text(["Orienteast", "north"])
    keyboard.press("ArrowDown")
    keyboard.press("Enter")
    expect(chain.part("search")).to_be_hidden()
    assert selected() == ["north"]
    height, width, _ = chain.pixels().shape
    assert chain.has_node_at((width / 2, height / 2))


def test_a_path_lights_up_from_the_mouse_and_from_python(notebook, chain, at, lit, selected):
    def strength(where):
        x, y = map(int, at(where))
        return chain.pixels()[y - 2 : y + 3, x, 3].max()

    chain.click(at("south")).press("Path to…").click(at("north"))
    assert selected() == ["south", "east", "north"]
    assert lit() == {"south", "east", "north"}
    assert strength((5, 5)) > 200 > 4 * strength((-5, -5))
    notebook.execute("w.highlight_path('west', 'south')")
    assert lit() == {"west", "south"}
    expect(chain.part("card")).to_contain_text("Path of 1 step")


def test_pins_by_mouse_and_from_python(notebook, chain, at):
    def marked():
        notebook.change("")
        ink = chain.pixels("overlay")[..., 3]
        return {node for node in COMPASS if ink[int(at(node)[1]) - 1, int(at(node)[0])]}

    notebook.execute("w.pin('west')")
    assert marked() == {"west"}
    chain.click(at("east")).press("Pin").rests()
    assert marked() == {"west", "east"} == set(notebook.evaluate("w.pinned.tolist()"))
    chain.click(at("west")).press("Unpin").rests()
    assert marked() == {"east"}

    notebook.change("w.resume()")
    assert notebook.evaluate("w.positions.loc['east'].tolist()") == list(COMPASS["east"])
    assert notebook.evaluate("w.positions.loc['west'].tolist()") != list(COMPASS["west"])


def test_new_data_keeps_the_view_and_the_nodes_that_remain(notebook, chain, at, selected):
    chain.drag(EMPTY, (EMPTY[0] + 40, EMPTY[1]))
    notebook.change("w.replace_data(pd.DataFrame({'source': ['south'], 'target': ['east']}))")
    assert "2 nodes, 1 edge" in chain.reaches("paused").status()
    shifted = {node: tuple(np.add(at(node), (40, 0))) for node in COMPASS}
    assert {node for node in COMPASS if chain.has_node_at(shifted[node])} == {"south", "east"}
    expect(chain.click(shifted["south"]).part("card")).to_contain_text("climatewarm")
    assert selected() == ["south"]


def test_hover_tells_of_each_edge_of_a_two_way_pair(show):
    canvas = show(
        "rows = [('east', 'west', '<b>back'), ('hub', 'south', 'down'), ('west', 'east', 'out')]\n"
        "edges = pd.DataFrame(rows, columns=['source', 'target', 'way'])\n"
        "w = compass(edges, nodes=PLACES, directed=True, node_size=6); w"
    )
    (x, y), tooltip = canvas.compass()(-5, 0), canvas.root.get_by_role("tooltip")
    canvas.hover((x, y + 2))
    expect(tooltip).to_have_text("west → eastwayout")
    canvas.hover((x, y - 2))
    expect(tooltip).to_have_text("east → westway<b>back")
    canvas.hover((x, y - 10))
    expect(tooltip).to_be_hidden()
