"""The running layout, between kernel and canvas."""

from playwright.sync_api import expect

from tests.browser.canvas import Canvas
from tests.browser.lab import eventually

START_ENDLESS = "w = GraphWidget(CLUSTERS).layout(**ENDLESS); w"


def test_the_picture_moves_and_then_rests(notebook):
    notebook.run(START_ENDLESS)
    canvas = Canvas(notebook.page).reaches("running")
    for _ in range(3):
        canvas.changes_from(canvas.glimpse())
    expect(canvas.root.get_by_role("progressbar")).to_be_visible()

    notebook.change("w.gravity = 1")
    expect(canvas.reaches("settled").root.get_by_role("progressbar")).to_be_hidden()
    nodes, edges, stats = notebook.evaluate("w.n_nodes, w.n_edges, w.positions.attrs")
    assert f"{nodes} nodes, {edges:,} edges" in canvas.status()
    assert f"Settled after {stats['iterations']:,} iterations" in canvas.status()
    assert f"exact repulsion on {stats['adapter']}" in canvas.status()


def test_pause_and_play(notebook):
    notebook.run(START_ENDLESS)
    canvas = Canvas(notebook.page).reaches("running")
    canvas.press("Pause layout")
    paused = canvas.reaches("paused").pixels()
    assert notebook.evaluate("w.wait(0)")
    canvas.press("Run layout")
    canvas.reaches("running").changes_from(paused)


def test_a_slider_reshapes_a_settled_layout(notebook):
    notebook.run("w = GraphWidget(CLUSTERS).layout(); w", "w.controls()")
    canvas = Canvas(notebook.page).reaches("settled")
    before, spread = canvas.pixels(), notebook.evaluate("float(w.positions.x.std())")
    track = notebook.page.locator(".widget-slider", has_text="scaling_ratio").locator(".noUi-base")
    track.click(position={"x": 0.9 * track.bounding_box()["width"], "y": 1})
    canvas.changes_from(before)
    assert notebook.evaluate("w.scaling_ratio") > 20
    assert notebook.evaluate("float(w.positions.x.std())") > 2 * spread


def test_sliders_follow_assignments_under_run_all_and_change_nothing_themselves(notebook):
    notebook.run(
        "import time; w = GraphWidget(CLUSTERS, height=200).layout(); w",
        "w.controls()",
        "for value in (7.3, 333.3, 0.123456):\n"
        "    time.sleep(0.5)\n"
        "    w.scaling_ratio = w.gravity = value\n"
        "found = w.positions",
    )
    readouts = notebook.page.locator(".widget-readout")
    expect(readouts.filter(has_text="0.123")).to_have_count(2)
    Canvas(notebook.page).reaches("settled")
    notebook.execute("time.sleep(0.5)")
    assert notebook.evaluate("w.scaling_ratio, w.gravity, w.jitter_tolerance") == (
        0.123456,
    ) * 2 + (1,)
    assert notebook.evaluate("w.positions.equals(found)")


def test_run_all_finishes_with_the_positions_of_a_plain_graph(notebook):
    notebook.run(
        "w = GraphWidget(CLUSTERS, height=300).layout(); w",
        "found = w.positions",
        "print('equal:', found.equals(Graph(CLUSTERS).layout()))",
    )
    notebook.page.get_by_text("equal: True").wait_for()
    assert Canvas(notebook.page).reaches("settled").pixels().any()


def test_the_picture_moves_while_a_cell_waits_and_an_interrupt_ends_only_the_wait(notebook):
    notebook.run(START_ENDLESS, "print('waiting', 'now', flush=True); w.positions")
    notebook.page.get_by_text("waiting now").wait_for()
    canvas = Canvas(notebook.page).reaches("running")
    counts = set()
    eventually(lambda: counts.add(canvas.status()) or len(counts) > 5, "more frames arrive")

    notebook.command("notebook:interrupt-kernel")
    notebook.page.locator(".jp-OutputArea-output", has_text="KeyboardInterrupt").wait_for()
    notebook.execute("w.gravity = 1")
    canvas.reaches("settled")
    assert notebook.evaluate("w.positions.attrs['settled']")


def test_a_reload_restores_the_picture_and_its_controls(notebook):
    notebook.run("w = GraphWidget(CLUSTERS).layout(); w")
    canvas = Canvas(notebook.page).reaches("settled")
    before = canvas.pixels()
    notebook.reload()
    canvas.reaches("settled").returns_to(before)
    canvas.press("Pause layout")
    canvas.reaches("paused")


def test_a_reload_picks_up_a_running_layout(notebook):
    notebook.run(START_ENDLESS)
    canvas = Canvas(notebook.page).reaches("running")
    notebook.reload()
    canvas.reaches("running").changes_from(canvas.glimpse())


def test_an_error_is_shown_as_text(notebook):
    notebook.run(
        "column = '</div><b>x</b>'\n"
        "GraphWidget(STAR.assign(**{column: [1, -2, 3, 4]}), weight=column)"
    )
    alert = Canvas(notebook.page).reaches("failed").root.get_by_role("alert")
    assert "</div><b>x</b>" in alert.inner_text()
    assert "negative" in alert.inner_text()
