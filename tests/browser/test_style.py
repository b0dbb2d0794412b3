"""The visual settings, legend and labels, as they are drawn."""

import numpy as np
from playwright.sync_api import expect
from scipy import ndimage

from tests.widget.samples import COMPASS

RED, BLUE = [255, 0, 0, 255], [0, 0, 255, 255]
PALETTE = "{'wet': 'blue', 'cold': 'red', 'warm': 'lime'}"


def ink_across(canvas, pixel, reach=12):
    """The opacities on a short upright line through `pixel`."""
    x, y = map(int, pixel)
    return canvas.pixels()[y - reach : y + reach + 1, x, 3]


def test_each_channel_changes_the_picture_live(notebook, show):
    canvas = show("w = compass(); w")
    place = canvas.compass()
    west, on_edge = place(*COMPASS["west"]), place(-4, 2.5)
    thin = np.count_nonzero(ink_across(canvas, on_edge))

    notebook.execute("w.node_color = {'west': 'red', 'hub': 'blue'}")
    assert canvas.color_at(west) == RED
    assert canvas.color_at(place(*COMPASS["hub"])) == BLUE
    *unset, _ = canvas.color_at(place(*COMPASS["east"]))
    assert np.ptp(unset) < 25

    below = (west[0], west[1] + 15)
    assert not canvas.color_at(below)[3]
    notebook.execute("w.node_size = 20")
    assert canvas.color_at(below) == RED

    notebook.execute("w.set_style(edge_size=8, edge_color='lime')")
    assert canvas.color_at(on_edge)[:3] == [0, 255, 0]
    assert np.count_nonzero(ink_across(canvas, on_edge)) >= 8 > 2 * thin


def test_arrows_two_way_pairs_and_loops_show(notebook, show):
    canvas = show(
        "edges = pd.DataFrame([('west', 'east')], columns=['source', 'target'])\n"
        "w = compass(edges, nodes=PLACES, directed=True, node_size=6); w"
    )
    place = canvas.compass()
    (west, level), (east, _) = place(-10, 0), place(10, 0)

    def thickness(x):
        return np.count_nonzero(ink_across(canvas, (x, level)))

    assert thickness(east - 12) >= thickness(west + 12) + 2
    single, hub = thickness((west + east) / 2), np.array(place(*COMPASS["hub"]), int)
    beside_hub = np.s_[hub[1] - 16 : hub[1] - 7, hub[0] - 16 : hub[0], 3]
    assert not canvas.pixels()[beside_hub].any()

    notebook.change(
        "edges.loc[1], edges.loc[2] = ('east', 'west'), ('hub', 'hub')\n"
        "w.replace_data(edges, nodes=PLACES)"
    )
    assert "3 edges" in canvas.reaches("paused").status()
    assert thickness((west + east) / 2) >= single + 2
    assert thickness(west + 12) >= thickness((west + east) / 2) + 2
    assert canvas.pixels()[beside_hub].any()


def test_the_legend_and_masks_filter(notebook, show):
    canvas = show(
        f"w = compass(RING, nodes=PLACES, node_color='climate', node_color_palette={PALETTE}); w"
    )
    place, whole = canvas.compass(), canvas.pixels()

    def drawn():
        return {node for node in COMPASS if canvas.has_node_at(place(*COMPASS[node]))}

    entries = canvas.part("legend").get_by_role("button")
    expect(entries).to_have_text(["wet2", "cold1", "warm1", "missing1"])
    entries.nth(0).click()
    assert drawn() == {"west", "east"} == set(canvas.labels())
    entries.nth(1).press("Enter")
    assert drawn() == {"west", "east", "north"}
    assert "3 of 5 nodes, 1 of 4 edges" in canvas.status()
    assert notebook.evaluate("w.legend_picks") == {"node_color": ["wet", "cold"]}
    notebook.execute("w.legend_picks = {'node_color': 'warm'}")
    assert drawn() == {"south"}
    entries.nth(2).click()
    canvas.returns_to(whole)

    notebook.execute("w.node_filter = w.nodes.height > 0")
    assert drawn() == set(COMPASS) - {"west"}
    expect(entries).to_have_text(["wet1", "cold1", "warm1", "missing1"])
    assert not ink_across(canvas, place(-5, -5)).any()
    assert ink_across(canvas, place(5, -5)).any()
    notebook.execute("w.edge_filter = w.edges.source != 'east'")
    assert not ink_across(canvas, place(5, -5)).any()
    assert "4 of 5 nodes, 2 of 4 edges" in canvas.status()


def test_labels_are_thinned_and_the_rest_are_fetched_on_the_way_in(notebook, show):
    canvas = show(
        "grid = pd.DataFrame([divmod(n, 60) for n in range(3600)], columns=['x', 'y'])\n"
        "pairs = [(n, n + 1) for n in range(3599)] + [(1830, 1770), (1830, 1890), (1830, 1891)]\n"
        "edges = pd.DataFrame(pairs, columns=['source', 'target'])\n"
        "w = GraphWidget(edges, nodes=grid[[]]).layout(positions=grid, pinned=grid.index)\n"
        "w.pause(); w"
    )
    far = canvas.labels()
    assert far[0] == "1830"
    assert len(far) < 40

    notebook.change("w.fly_to(610)")
    near = canvas.labels()
    assert {"609", "610", "611", "550", "670"} <= set(near)
    notebook.execute("w.node_label = 'n' + w.nodes.index.astype(str)")
    assert "n610" in canvas.labels()
    notebook.execute("w.node_label = False")
    assert canvas.labels() == []


def test_users_text_stays_text(notebook, show):
    text = "</script><b>x</b>"
    canvas = show(
        f"text = {text!r}\n"
        "w = compass(nodes=PLACES.assign(**{text: text}), node_label=text, node_color=text); w"
    )
    hub = canvas.compass()(*COMPASS["hub"])
    assert canvas.labels() == [text] * 5
    expect(canvas.part("legend")).to_contain_text(text * 2)
    canvas.hover(hub)
    expect(canvas.root.get_by_role("tooltip")).to_contain_text(text * 2)
    expect(canvas.click(hub).part("card")).to_contain_text(text * 2)
    expect(canvas.press("Search").root.get_by_role("option").first).to_contain_text(text)
    expect(canvas.root.locator("b")).to_have_count(0)


def test_with_prevent_overlap_every_disc_shows_whole(notebook, show):
    canvas = show(
        "w = GraphWidget(CLUSTERS, node_color='red', prevent_overlap=True).layout()\n"
        "w.wait(); w.node_size = 9; w",
        state="settled",
    )
    patches, count = ndimage.label((canvas.pixels() == RED).all(axis=2))
    areas = np.bincount(patches.ravel())[1:]
    assert count == notebook.evaluate("w.n_nodes")
    assert areas.min() > 0.8 * areas.max() > 30


def test_a_category_that_is_filtered_away_leaves_the_legend_unless_picked(notebook, show):
    canvas = show("w = compass(nodes=PLACES, node_color='climate', node_filter=['west', 'hub']); w")
    entries = canvas.part("legend").get_by_role("button")
    expect(entries).to_have_text(["wet1", "missing1"])
    notebook.execute("w.legend_picks = {'node_color': 'cold'}")
    expect(entries).to_have_text(["cold0", "wet1", "missing1"])


def test_a_single_number_gets_a_swatch_and_no_ramp(show):
    canvas = show("w = compass(nodes=PLACES.assign(age=3.5), node_color='age'); w")
    expect(canvas.part("entry")).to_have_text("3.5")
    expect(canvas.part("ramp")).to_have_count(0)


def test_shapes_and_borders_are_drawn_and_their_legends_filter(notebook, show):
    canvas = show("w = compass(nodes=PLACES, node_color='red', node_size=20); w")
    place = canvas.compass()
    notebook.execute(
        "w.set_style(node_shape='climate', node_border_color='blue', edge_filter=False,\n"
        "            node_shape_mapping={'wet': 'triangle', 'cold': 'square', 'warm': 'circle'})"
    )

    def around(node, *offsets):
        return [canvas.color_at(np.add(place(*COMPASS[node]), offset)) for offset in offsets]

    clear = [0, 0, 0, 0]
    assert around("west", (0, 0), (0, 8), (0, 14), (0, -15)) == [RED, BLUE, clear, BLUE]
    assert around("north", (0, 6), (12, 12), (17, 0)) == [RED, BLUE, clear]
    assert around("south", (0, 10), (16, 0), (16, 16)) == [RED, BLUE, clear]
    canvas.part("legend").get_by_role("button", name="wet").click()
    assert {node for node in COMPASS if around(node, (0, 0)) == [RED]} == {"west", "east"}
