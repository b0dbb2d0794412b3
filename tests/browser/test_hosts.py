"""Front ends other than JupyterLab."""

import os
import socket
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.canvas import Canvas
from tests.browser.lab import PATIENCE, ROOT, eventually
from tests.widget.samples import COMPASS

MARIMO_APP = """
import marimo

app = marimo.App()

@app.cell
def _():
    from tests.widget.samples import PLACES, compass

    compass(nodes=PLACES, node_color="climate")
"""


def answers_and_runs(canvas):
    """Checks each way of talking: a question, an edit, and frames from the layout's thread."""
    east = canvas.reaches("paused").compass()(*COMPASS["east"])
    before = canvas.pixels()
    expect(canvas.click(east).part("card")).to_contain_text("climatewet")
    canvas.press("Clear selection").returns_to(before)
    canvas.press("Run layout").reaches("settled").changes_from(before)


def test_notebook_7(show, open_again):
    show("w = compass(nodes=PLACES, node_color='climate'); w")
    page = open_again("notebooks").page
    assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
    answers_and_runs(Canvas(page))


@pytest.fixture(params=["run", "edit"])
def marimo(request, tmp_path):
    """The address at which marimo serves MARIMO_APP."""
    (tmp_path / "app.py").write_text(MARIMO_APP)
    (tmp_path / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        host, port = spare.getsockname()
    environment = {
        "PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT)]),
        "MARIMO_SKIP_UPDATE_CHECK": "1",
        **{f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "STATE")},
    }
    command = ["marimo", request.param, "app.py", "--headless", "--no-token"]
    command += [f"--host={host}", f"--port={port}"]
    server = subprocess.Popen(
        [sys.executable, "-m", *command], cwd=tmp_path, env=os.environ | environment
    )

    def listens():
        assert server.poll() is None, "marimo did not start"
        with socket.socket() as client:
            return client.connect_ex((host, port)) == 0

    try:
        eventually(listens, "marimo starts")
        yield f"http://{host}:{port}"
    finally:
        for child in psutil.Process(server.pid).children(recursive=True):
            child.kill()
        server.kill()
        server.wait()


def test_marimo(lab, marimo):
    with lab.page.context.browser.new_context(viewport=lab.page.viewport_size) as context:
        page = context.new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(marimo)
        answers_and_runs(Canvas(page))
