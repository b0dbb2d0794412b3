"""A real JupyterLab, in headless Chromium."""

from __future__ import annotations

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[2]
PATIENCE = 90
"""Seconds after which something that should happen is taken not to."""


def eventually(probe: Callable[[], Any], what: str) -> Any:
    """The first true result of `probe`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting until {what}.")
        time.sleep(0.05)
    return result


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on the PATH, or else Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@contextmanager
def jupyter_lab(folder: Path) -> Iterator[str]:
    """Serves `folder`, with none of the user's settings; gives the address of an empty notebook."""
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(metadata={"kernelspec": kernel}), folder / "test.ipynb")
    home, token = folder / ".jupyter", secrets.token_hex()
    folders = ["JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME", "JUPYTERLAB_SETTINGS"]
    environment = {f"{name}_DIR": str(home / name) for name in [*folders, "JUPYTERLAB_WORKSPACES"]}
    environment |= {
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_TOKEN": token,
        "PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT)]),
    }
    settings = home / "JUPYTERLAB_SETTINGS/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        "--port=0",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
    ]
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | environment, stdout=log, stderr=log
        )

    def address() -> str | None:
        if server.poll() is not None:
            raise RuntimeError(f"JupyterLab did not start:\n{Path(log.name).read_text()}")
        for file in (home / "JUPYTER_RUNTIME").glob("jpserver-*.json"):
            if (text := file.read_text()).endswith("}"):
                return str(json.loads(text)["url"])
        return None

    try:
        yield f"{eventually(address, 'JupyterLab starts')}doc/tree/test.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait()


class Notebook:
    """The notebook that `page` has open."""

    def __init__(self, page: Page, address: str) -> None:
        self.page = page
        self.address = address
        self.errors: list[str] = []
        """Uncaught exceptions from widget bundles, and complaints from WebGL."""
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self._note(error.stack or "", "blob:"))
        page.on("console", lambda message: self._note(message.text, "INVALID_"))
        page.goto(address)
        self._await_kernel()

    def run(self, *cells: str) -> None:
        """Replaces the cells and presses Run All, without waiting for the end."""
        self._with_panel(
            """const cells = panel.content.model.sharedModel;
            const old = cells.cells.length;
            cells.insertCells(old, input.map((source) => ({ cell_type: "code", source })));
            cells.deleteCellRange(0, old);
            void jupyterapp.commands.execute("notebook:run-all-cells");""",
            list(cells),
        )
        self.page.wait_for_function(
            """() => jupyterapp.shell.currentWidget.content.widgets.every(
                ({ model }) => model.executionCount || model.executionState === "running")"""
        )

    def evaluate(self, expression: str, *, after: str = "") -> Any:
        """The literal value of `expression` in the kernel, after the cells and the code `after`."""
        reply = self._with_panel(
            "return (await panel.sessionContext.session.kernel.requestExecute(input).done).content",
            {"code": after, "user_expressions": {"it": f"repr(({expression}))"}, "silent": True},
        )
        result = reply["user_expressions"]["it"] if reply["status"] == "ok" else reply
        if result["status"] != "ok":
            raise RuntimeError(f"{expression} after {after!r} failed: {result}")
        return ast.literal_eval(ast.literal_eval(result["data"]["text/plain"]))

    def execute(self, code: str) -> None:
        self.evaluate("None", after=code)

    def start(self, code: str) -> None:
        """Has the kernel execute `code` ahead of all that the page sends from now on."""
        self._with_panel(
            "panel.sessionContext.session.kernel.requestExecute(input)", {"code": code}
        )

    def change(self, code: str) -> None:
        """Executes `code`, and waits until the layout of `w` rests and the page has its end."""
        self.execute(f"{code}\nfinish(w)")

    def command(self, name: str, **arguments: object) -> None:
        self._with_panel("await jupyterapp.commands.execute(...input)", [name, arguments])

    def set_theme(self, name: str) -> None:
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {name}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def reload(self) -> None:
        self.command("docmanager:save")
        self.page.reload()
        self._await_kernel()

    def _await_kernel(self) -> None:
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.connectionStatus === "connected" """
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.execute("")

    def _with_panel(self, body: str, argument: object) -> Any:
        script = f"async (input) => {{ const panel = jupyterapp.shell.currentWidget; {body} }}"
        return self.page.evaluate(script, argument)

    def _note(self, text: str, sign: str) -> None:
        if sign in text:
            self.errors.append(text)
