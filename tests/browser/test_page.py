"""The saved HTML file, opened with no kernel and no network."""

import numpy as np
from playwright.sync_api import expect

from gpugraph_widget.widget import wire
from tests.browser.canvas import LABEL_RECORDER, Canvas
from tests.widget.samples import COMPASS, PLACES, compass

TEXT = "</script><b>x</b><!--"


def test_a_saved_page_pans_zooms_and_answers(lab, tmp_path):
    widget = compass(
        nodes=PLACES.assign(note=TEXT), node_color="climate", node_label={"east": TEXT}
    )
    widget.save(tmp_path / "graph.html")
    widget.close()
    with lab.page.context.browser.new_context(offline=True, color_scheme="dark") as context:
        page, fetched, errors = context.new_page(), [], []
        page.add_init_script(LABEL_RECORDER)
        page.on("request", lambda request: fetched.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "graph.html").as_uri())
        canvas = Canvas(page).reaches("saved")
        expect(canvas.root).to_have_attribute("data-theme", "dark")
        expect(canvas.root.get_by_role("button", name="Run layout")).to_be_hidden()
        expect(canvas.part("legend")).to_contain_text("wet2")
        assert canvas.labels() == [TEXT]

        canvas.hover(canvas.compass()(*COMPASS["north"]))
        expect(canvas.root.get_by_role("tooltip")).to_contain_text(f"coldheight1note{TEXT}")
        fitted = canvas.extent()
        canvas.drag((100, 600), (130, 600))
        np.testing.assert_allclose(canvas.extent() - fitted, [30, 0, 30, 0], atol=1)
        before = canvas.pixels()
        page.mouse.wheel(0, 100)
        canvas.changes_from(before)
        assert np.ptp(canvas.extent()[::2]) < 0.9 * np.ptp(fitted[::2])

        canvas.press("Search")
        page.keyboard.type("<B>")
        page.keyboard.press("Enter")
        expect(canvas.part("card")).to_contain_text(f"{TEXT}ideast")
        height, width, _ = canvas.pixels().shape
        assert canvas.has_node_at((width / 2, height / 2))
        expect(page.locator("b")).to_have_count(0)
    assert (len(fetched), errors) == (1, [])


def test_a_saved_page_has_the_labels_of_its_edges(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(wire, "LEADING_LABELS", 1)
    widget = compass(node_label=False, edge_label=["w", None, TEXT, "s"])
    widget.save(tmp_path / "graph.html")
    widget.close()
    with lab.page.context.browser.new_context(offline=True) as context:
        page = context.new_page()
        page.add_init_script(LABEL_RECORDER)
        page.goto((tmp_path / "graph.html").as_uri())
        assert set(Canvas(page).reaches("saved").labels()) == {"w", TEXT, "s"}
