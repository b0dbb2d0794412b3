"""A thread that exists only while there is work."""

from __future__ import annotations

import atexit
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from weakref import WeakSet

LINGER = 0.2
"""Seconds for which the thread outlives a request, so that a drag does not start one per move."""
_POLL = 0.1
"""Waits are cut into pieces this long, because on Windows an interrupt cannot end one."""


class Worker:
    """Calls `step` until it returns False, with requests in between, and then `rest`.

    Neither may raise.
    """

    def __init__(self, step: Callable[[], bool], rest: Callable[[], None]) -> None:
        self._step = step
        self._rest = rest
        self._changed = threading.Condition()
        self._requests: deque[tuple[Callable[[], object], Future[None]]] = deque()
        self._thread: threading.Thread | None = None
        self._requested_at = 0.0
        self._busy = False
        self._stopped = False

    def post(self, request: Callable[[], object]) -> Future[None]:
        """Has the thread run `request` before its next step."""
        done: Future[None] = Future()
        with self._changed:
            if self._stopped:
                done.set_exception(RuntimeError("This widget is closed."))
                return done
            self._requests.append((request, done))
            self._requested_at = time.monotonic()
            self._busy = True
            if self._thread is None:
                _stopped_at_exit().add(self)
                self._thread = threading.Thread(target=self._run, name="gpugraph", daemon=True)
                self._thread.start()
            self._changed.notify_all()
        return done

    def call(self, request: Callable[[], object]) -> None:
        """Like `post`, but waits for `request` and raises what it raised."""
        done = self.post(request)
        self._wait_for(done.done, None)
        done.result()

    def wait(self, timeout: float | None) -> bool:
        """Waits until there is nothing to do. False if `timeout` seconds pass first."""
        return self._wait_for(lambda: not self._busy, timeout)

    def stop(self) -> None:
        """Ends the thread for good, after the requests that it already has."""
        with self._changed:
            self._stopped = True
            thread = self._thread
            self._changed.notify_all()
        if thread is not None and thread is not threading.current_thread():
            thread.join()

    def _wait_for(self, condition: Callable[[], bool], timeout: float | None) -> bool:
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        with self._changed:
            while not condition() and (left := deadline - time.monotonic()) > 0:
                self._changed.wait(min(left, _POLL))
            return condition()

    def _run(self) -> None:
        while True:
            self._serve()
            if not self._stopped:
                if self._step() or self._linger():
                    continue
                self._rest()
            with self._changed:
                if not self._requests:
                    self._thread = None
                    self._busy = False
                    self._changed.notify_all()
                    return

    def _serve(self) -> None:
        while self._requests:
            request, done = self._requests.popleft()
            try:
                request()
            except Exception as error:
                done.set_exception(error)
            else:
                done.set_result(None)
            with self._changed:
                self._changed.notify_all()

    def _linger(self) -> bool:
        """Whether another request, or the order to stop, comes soon after the last."""
        with self._changed:
            left = self._requested_at + LINGER - time.monotonic()
            if left > 0 and not self._requests:
                self._busy = False
                self._changed.notify_all()
            return self._changed.wait_for(lambda: bool(self._requests) or self._stopped, left)


@cache
def _stopped_at_exit() -> WeakSet[Worker]:
    """Workers to stop before the interpreter goes down.

    Exit handlers run last to first. This one is registered when a device already exists, and so
    runs before that is torn down.
    """
    workers: WeakSet[Worker] = WeakSet()

    @atexit.register
    def stop_all() -> None:
        for worker in list(workers):
            worker.stop()

    return workers
