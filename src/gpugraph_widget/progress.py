"""A progress bar for calls that turn out to be long."""

from __future__ import annotations

import time
from typing import Any, Self

DELAY = 2.0
"""Seconds before a bar appears."""


class Progress:
    """Shows nothing, and costs nothing, until the context has lasted `DELAY` seconds."""

    def __init__(self, label: str) -> None:
        self._label, self._began = label, time.monotonic()
        self._bar: Any = None

    def update(self, done: float) -> None:
        """Say what share of the work is done, from 0 to 1."""
        if self._bar is None:
            if done >= 1 or time.monotonic() - self._began < DELAY:
                return
            from tqdm import tqdm

            # Its monitor would be a thread that outlives the call.
            threadless = type("Bar", (tqdm,), {"monitor_interval": 0})
            layout = "{desc}: {percentage:3.0f}% |{bar:30}|"
            self._bar = threadless(total=1, desc=self._label, bar_format=layout, leave=False)
        self._bar.update(max(0, min(done, 1) - self._bar.n))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
