"""What is drawn, wherever and however often the widget is shown."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.canvas import Canvas
from tests.browser.lab import eventually
from tests.browser.meter import first_picture

SHOW = "w = GraphWidget(CLUSTERS, height=300); w"


def test_a_second_view_shows_the_same_and_outlives_the_first(notebook):
    notebook.run(SHOW, "w")
    first, second = (Canvas(notebook.page, index).reaches("settled") for index in range(2))
    before = first.pixels()
    second.returns_to(before)

    notebook.run("w")
    expect(second.root).to_have_count(0)
    notebook.execute("w.linlog = True")
    first.reaches("settled").changes_from(before)


def test_more_widgets_than_the_browser_has_contexts_all_draw(notebook):
    notebook.run(
        "graph = Graph(STAR)\n"
        "small = [GraphWidget(graph, height=130, snapshot=False) for _ in range(30)]\n"
        "small = [w.layout(max_iter=5) for w in small]\n"
        "ipywidgets.GridBox(small, layout={'grid_template_columns': 'repeat(6, 140px)'})"
    )
    pictures = [Canvas(notebook.page, index).reaches("stopped").pixels() for index in range(30)]
    assert all(np.array_equal(picture, pictures[0]) for picture in pictures)


def test_a_lost_context_is_replaced(notebook):
    notebook.run(SHOW)
    canvas = Canvas(notebook.page).reaches("settled")
    before = canvas.pixels()
    notebook.page.evaluate(
        """globalThis[Symbol.for("gpugraph-widget.context")].gl
            .getExtension("WEBGL_lose_context").loseContext()"""
    )
    canvas.press("Zoom out")
    canvas.changes_from(before)
    canvas.press("Fit to view")
    canvas.returns_to(before)


def test_size_follows_height_css_and_containers(notebook):
    notebook.run(
        "w = GraphWidget(STAR, height=250)\nipywidgets.HBox([w, ipywidgets.Label('beside')])"
    )
    canvas = Canvas(notebook.page).reaches("settled")
    box = canvas.root.bounding_box()
    assert box["height"] == 250
    assert 400 < box["width"] <= notebook.page.get_by_text("beside").last.bounding_box()["x"]

    for code, side, pixels in [
        ("w.height = 320", "height", 320),
        ("w.layout.width = '280px'", "width", 280),
        ("w.layout.height = '200px'", "height", 200),
    ]:
        notebook.execute(code)
        expect(canvas.root).to_have_css(side, f"{pixels}px")
    eventually(lambda: canvas.pixels().shape[1] == 278, "the canvas has its new width")
    left, top, right, bottom = canvas.reaches("settled").extent()
    assert 0 < left < right < 277
    assert 0 < top < bottom < canvas.pixels().shape[0] - 1


def test_a_view_in_a_hidden_tab_draws_when_it_is_opened(notebook):
    notebook.run(
        "ipywidgets.Tab([ipywidgets.Label(''), GraphWidget(STAR)], titles=['first', 'second'])"
    )
    notebook.page.get_by_role("tab", name="second").click()
    assert Canvas(notebook.page).reaches("settled").pixels().shape[1] > 400


def test_the_colours_follow_the_theme(notebook):
    notebook.run(SHOW)
    canvas = Canvas(notebook.page).reaches("settled")
    light = canvas.pixels()
    try:
        notebook.set_theme("Dark")
        canvas.changes_from(light)
        expect(canvas.root).to_have_attribute("data-theme", "dark")
        np.testing.assert_array_equal(canvas.pixels()[..., 3], light[..., 3])
    finally:
        notebook.set_theme("Light")
    canvas.returns_to(light)


def test_a_high_density_screen_gets_all_its_pixels(notebook, open_again):
    notebook.run(SHOW)
    plain = Canvas(notebook.page).reaches("settled")
    dense = Canvas(open_again(device_scale_factor=2).page).reaches("settled")
    assert dense.pixels().shape[0] == 2 * plain.pixels().shape[0]
    assert dense.extent()[1::2] == pytest.approx(2 * plain.extent()[1::2], abs=3)


def test_a_browser_without_webgl_says_so_and_python_still_gets_positions(notebook, open_again):
    other = open_again()
    other.page.evaluate(
        """() => {
            const getContext = HTMLCanvasElement.prototype.getContext;
            HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
                return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
            };
        }"""
    )
    other.run(SHOW)
    alert = Canvas(other.page).reaches("settled").root.get_by_role("alert")
    expect(alert).to_contain_text("needs WebGL2")
    assert notebook.evaluate("w.positions.attrs['settled']")


def test_the_first_picture_of_a_million_edges_takes_under_12_mb(notebook):
    notebook.execute("large = communities(100_000, 1_000_000)[0]")
    picture = first_picture(notebook, "w = GraphWidget(large).layout(max_iter=3); w")
    assert 3e6 < picture["bytes"] < 12e6
    assert np.count_nonzero(Canvas(notebook.page).glimpse()[..., 3]) > 10_000


def test_far_debris_is_left_out_of_the_fit_until_asked_for(show):
    canvas = show(
        "far = {1000 + n: (2000, 100 * n) for n in range(30)}\n"
        "w = GraphWidget(CLUSTERS, nodes=pd.DataFrame({'id': list(far)})).layout()\n"
        "w.wait(); w.pause(); w.move(far); w"
    )
    assert "30 nodes out of view" in canvas.status()
    ink = np.count_nonzero(canvas.pixels()[..., 3])
    canvas.press("Show outlying nodes")
    assert np.count_nonzero(canvas.reaches("paused").pixels()[..., 3]) < ink / 2
    assert "out of view" not in canvas.status()


@pytest.mark.parametrize(
    ("edges", "nodes"), [("STAR[:0]", 0), ("STAR[:1].assign(source='hub')", 1)]
)
def test_the_smallest_graphs(show, edges, nodes):
    canvas = show(f"w = GraphWidget({edges}); w.pause(); w")
    assert f"{nodes} node" in canvas.status()
    assert canvas.pixels().any() == bool(nodes)


def test_a_large_graph_is_drawn_to_its_last_edge(notebook):
    """A path that snakes over a grid, so that each edge has pixels of its own."""
    notebook.run(
        "import numpy as np\n"
        "node = np.arange(70_000)\n"
        "row, column = np.divmod(node, 700)\n"
        "grid = pd.DataFrame({'x': np.where(row % 2, 699 - column, column), 'y': 4.0 * row})\n"
        "path = pd.DataFrame({'source': node[:-1], 'target': node[1:]})\n"
        "GraphWidget(path).layout(positions=grid, pinned=node, max_iter=1)"
    )
    canvas = Canvas(notebook.page).reaches("stopped")
    assert "edges drawn" not in canvas.status()
    left, top, right, bottom = canvas.extent()
    inked = canvas.pixels()[top : bottom + 1, left + 3 : right - 2, 3] > 0
    assert np.count_nonzero(np.diff(inked.all(axis=1).astype(int), prepend=0) == 1) == 100
    assert not inked.all(axis=0).any()
