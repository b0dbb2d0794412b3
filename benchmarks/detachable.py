"""A Chromium that Playwright can leave alone for a while.

Playwright has each WebSocket message of a page copied to it as text, which takes a third of the
processor time of a fast stream.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import BrowserType, Page, sync_playwright

from tests.browser.lab import PATIENCE, eventually
from tests.browser.meter import PROBE


class Detachable:
    """Its one `page` has `PROBE`."""

    def __init__(self, chromium: BrowserType, port: str) -> None:
        self._chromium, self._port = chromium, port
        self._attach().add_init_script(PROBE)

    def _attach(self) -> Page:
        self.returned = time.time()
        self._browser = self._chromium.connect_over_cdp(f"http://127.0.0.1:{self._port}")
        (self.page,) = self._browser.contexts[0].pages
        self.page.set_default_timeout(1000 * PATIENCE)
        return self.page

    def leave_for(self, seconds: float) -> Page:
        """Gives the same page again, under a new handle."""
        self._browser.close()
        time.sleep(seconds)
        return self._attach()


@contextmanager
def detachable() -> Iterator[Detachable]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        sync_playwright() as playwright,
    ):
        command = [
            shutil.which("chromium") or playwright.chromium.executable_path,
            *("--headless", "--window-size=1280,1000", "--enable-unsafe-swiftshader"),
            *("--no-first-run", "--disable-background-networking", "--disable-component-update"),
            *("--disable-sync", "--disable-quic", "--disable-extensions"),
            *("--remote-debugging-port=0", f"--user-data-dir={profile}", "about:blank"),
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        note = Path(profile, "DevToolsActivePort")
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            try:
                lines = eventually(lambda: note.exists() and note.read_text(), "Chromium starts")
                yield Detachable(playwright.chromium, lines.split()[0])
            finally:
                process.terminate()
