"""When the next moving frame may be sent.

The browser acknowledges a frame once it is drawn, and two may be on the way. But a busy kernel
hears no acknowledgement, and a closed tab sends none while the server stores every frame. So after
a silence frames go out blind, at a falling rate and within a fixed total. A slow link or page is
silent too, but at a steady pace, so a silence counts only once it outlasts that pace.
"""

from __future__ import annotations

import threading

WINDOW = 2
PATIENCE = 0.25
"""Seconds of silence before frames go out blind, where the last answer came quickly."""
MOST_PATIENCE = 20.0
BLIND_BYTES = 48_000_000
HALF_SPENT = 20.0
"""Seconds of silence after which half of `BLIND_BYTES` may have been sent."""
LEAST_COST = 100_000
"""What a small frame counts for, since Jupyter also limits the number of messages."""


class Pacer:
    """Times are seconds on any steady clock. Acknowledgements may come from another thread."""

    def __init__(self) -> None:
        self.sent = 0
        """The number of the newest frame."""
        self._lock = threading.Lock()
        self._acknowledged = 0
        self._waiting_since = 0.0
        self._blind_bytes = 0
        self._patience = PATIENCE

    def allows(self, now: float) -> bool:
        with self._lock:
            if not self._window_is_full():
                return True
            silence = now - self._waiting_since - self._patience
            return silence > 0 and self._blind_bytes < BLIND_BYTES * silence / (
                silence + HALF_SPENT
            )

    def record(self, size: int, now: float) -> None:
        """Counts a frame of `size` bytes as sent."""
        with self._lock:
            if self._window_is_full():
                self._blind_bytes += max(size, LEAST_COST)
            else:
                self._waiting_since = now
            self.sent += 1

    def acknowledge(self, number: int, now: float) -> None:
        """The browser is done with every frame up to `number`."""
        with self._lock:
            if self._acknowledged < number <= self.sent:
                self._patience = min(max(2 * (now - self._waiting_since), PATIENCE), MOST_PATIENCE)
                self._settle(number, now)

    def forgive(self, now: float) -> None:
        """Awaits no answer to the frames so far, as when a user has asked for something new."""
        with self._lock:
            self._patience = PATIENCE
            self._settle(self.sent, now)

    def _settle(self, number: int, now: float) -> None:
        self._acknowledged, self._waiting_since, self._blind_bytes = number, now, 0

    def _window_is_full(self) -> bool:
        return self.sent - self._acknowledged >= WINDOW
