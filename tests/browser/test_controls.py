"""The toolbar, the drawer and the keyboard, with an idle and a busy kernel."""

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.canvas import extent_of
from tests.browser.lab import eventually
from tests.widget.samples import COMPASS


def test_the_drawer_sets_parameters_and_follows_python(notebook, show):
    canvas = show("w = GraphWidget(CLUSTERS); w", state="settled")
    before = canvas.pixels()
    drawer = canvas.press("Layout settings").part("drawer")
    drawer.get_by_role("checkbox", name="linlog").check()
    drawer.get_by_role("slider", name="scaling_ratio").press("End")
    canvas.changes_from(before)
    eventually(
        lambda: notebook.evaluate("w.linlog, w.scaling_ratio") == (True, 100), "both are set"
    )

    # The notebook has its own use for these.
    for key in ("ArrowLeft", "ArrowDown", "a"):
        notebook.page.keyboard.press(key)
    expect(drawer.get_by_role("slider", name="scaling_ratio")).to_have_value("98")
    expect(notebook.page.locator(".jp-Cell")).to_have_count(1)

    notebook.execute("w.gravity = 12.5")
    expect(drawer.get_by_role("slider", name="gravity")).to_have_attribute("aria-valuetext", "12.5")
    expect(drawer).not_to_contain_text("edge_weight_influence")

    drawer.get_by_role("combobox", name="method").select_option("fruchterman_reingold")
    drawer.get_by_role("combobox", name="cooling").select_option("linear")
    expect(drawer).not_to_contain_text("scaling_ratio")
    canvas.rests()
    assert notebook.evaluate("w.positions.attrs['method'], w.cooling") == (
        "fruchterman_reingold",
        "linear",
    )


def test_the_keyboard_does_it_all_and_leaves_the_notebook_alone(notebook, show):
    canvas = show("w = compass(); w")
    keyboard, fitted = notebook.page.keyboard, canvas.extent()
    canvas.root.get_by_role("application").press("ArrowLeft")
    np.testing.assert_allclose(canvas.extent() - fitted, [40, 0, 40, 0], atol=1)
    keyboard.press("-")
    assert np.ptp(canvas.extent()[::2]) < 0.7 * np.ptp(fitted[::2])
    keyboard.press("f")
    np.testing.assert_allclose(canvas.extent(), fitted, atol=1)

    # In command mode, B and A would insert cells.
    keyboard.type("bb/east")
    keyboard.press("Enter")
    expect(canvas.part("card")).to_contain_text("east")
    keyboard.press("p")
    keyboard.press("Escape")
    canvas.rests()
    notebook.change("")
    assert notebook.evaluate("w.pinned.tolist(), len(w.selection)") == (["east"], 0)
    expect(notebook.page.locator(".jp-Cell")).to_have_count(1)

    keyboard.press("Tab")
    expect(canvas.root.get_by_role("button", name="Run layout")).to_be_focused()
    keyboard.press("Enter")
    canvas.reaches("settled")


def test_with_a_busy_kernel_the_view_works_and_the_rest_says_that_it_waits(
    notebook, show, tmp_path
):
    canvas = show("w = compass(nodes=PLACES); w")
    east, fitted, go = canvas.compass()(*COMPASS["east"]), canvas.extent(), tmp_path / "go"
    notebook.start(f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.02)")
    try:
        notebook.page.mouse.click(*canvas.at(*east))
        expect(canvas.part("banner")).to_contain_text("Waiting for the kernel")
        expect(canvas.part("card")).to_contain_text("eastWaiting for the kernel")
        canvas.drag((740, 420), (770, 420))
        canvas.shows(lambda now: abs(extent_of(now)[0] - fitted[0] - 30) <= 1, "it pans")
        canvas.press("Zoom out")
        canvas.shows(lambda now: extent_of(now)[0] > fitted[0] + 60, "it zooms")
    finally:
        go.touch()
    expect(canvas.part("card")).to_contain_text("climatewet")
    expect(canvas.rests().part("banner")).to_be_empty()
    assert notebook.evaluate("w.selection.index.tolist()") == ["east"]


def test_download_and_full_screen(notebook, show):
    canvas = show("w = compass(nodes=PLACES, node_color='climate', height=300); w")
    drawn = canvas.pixels()
    with notebook.page.expect_download() as download:
        canvas.press("Download picture")
    saved = np.asarray(Image.open(download.value.path()).convert("RGBA")).astype(int)
    on_nodes = (drawn[..., 3] == 255) & (canvas.pixels("overlay")[..., 3] == 0)
    np.testing.assert_array_equal(saved[on_nodes], drawn[on_nodes])
    assert (saved[canvas.pixels("overlay")[..., 3] > 0][:, :3] < 100).any()
    legend = saved[:100, -120:].reshape(-1, 4).tolist()
    assert canvas.color_at(canvas.compass()(*COMPASS["east"])) in legend

    canvas.press("Full screen")
    eventually(lambda: canvas.pixels().shape[0] > 500, "the picture fills the screen")
    canvas.press("Full screen").returns_to(drawn)
