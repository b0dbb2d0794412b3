from collections.abc import Callable, Iterator

import pytest
from playwright.sync_api import expect

from tests.browser.canvas import LABEL_RECORDER, Canvas
from tests.browser.lab import PATIENCE, Notebook, chromium, jupyter_lab
from tests.browser.meter import PROBE

expect.set_options(timeout=1000 * PATIENCE)

PRELUDE = """
import ipywidgets
import pandas as pd
from benchmarks.graphs import communities
from gpugraph_widget import Graph, GraphWidget
from tests.widget.samples import *
"""


@pytest.fixture(scope="package")
def lab(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Notebook]:
    with jupyter_lab(tmp_path_factory.mktemp("lab")) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1100, "height": 1000})
        page.add_init_script(PROBE)
        page.add_init_script(LABEL_RECORDER)
        notebook = Notebook(page, address)
        notebook.execute(PRELUDE)
        yield notebook


@pytest.fixture
def notebook(lab: Notebook) -> Iterator[Notebook]:
    """One page and kernel serve all tests, since starting them takes longer than most tests."""
    yield lab
    lab.page.mouse.up()
    lab.page.mouse.move(0, 0)
    lab.run("ipywidgets.Widget.close_all()")
    lab.page.locator(".gpugraph-widget").first.wait_for(state="detached")
    lab.execute("")
    errors, lab.errors = lab.errors, []
    assert not errors


@pytest.fixture
def show(notebook: Notebook) -> Callable[..., Canvas]:
    """Runs cells whose first shows a widget `w`, and gives its canvas once that is complete."""

    def run(*cells: str, state: str = "paused") -> Canvas:
        notebook.run(*cells)
        notebook.change("")
        return Canvas(notebook.page).reaches(state)

    return run


@pytest.fixture
def open_again(notebook: Notebook) -> Iterator[Callable[..., Notebook]]:
    """Opens the notebook, with its kernel, in another window that has the given screen."""
    windows = []

    def open_window(route: str = "doc/tree", **screen: object) -> Notebook:
        notebook.command("docmanager:save")
        browser = notebook.page.context.browser
        windows.append(browser.new_page(viewport=notebook.page.viewport_size, **screen))
        return Notebook(windows[-1], notebook.address.replace("doc/tree", route))

    yield open_window
    for window in windows:
        window.close()
