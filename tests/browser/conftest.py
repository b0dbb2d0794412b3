from collections.abc import Iterator

import pytest

from tests.browser.lab import Notebook, chromium, jupyter_lab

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
        notebook = Notebook(browser.new_page(viewport={"width": 1100, "height": 1000}), address)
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
