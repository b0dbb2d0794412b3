"""Rough use: 500 widgets made and closed, then a minute of steering, analyses and interrupts.

Prints what the process holds along the way, which should level off.
"""

from __future__ import annotations

import faulthandler
import gc
import os
import random
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import pandas as pd
import psutil

from benchmarks.graphs import communities
from benchmarks.report import report
from gpugraph_widget import GraphWidget
from gpugraph_widget.layouts.parameters import PARAMETERS
from gpugraph_widget.primitives import open_gpu


def rough_use(widget: GraphWidget) -> Iterator[Callable[[], object]]:
    """Things that an impatient user does, in an endless seeded order."""
    rng, ids = random.Random(0), widget.nodes.index

    def steer() -> None:
        parameter = rng.choice(list(PARAMETERS.values()))
        choices = parameter.choices or (False, True)
        is_number = isinstance(parameter.default, float)
        value = rng.uniform(*parameter.slider) if is_number else rng.choice(choices)
        setattr(widget, parameter.name, value)

    def drag() -> None:
        place = [rng.gauss(0, 500), rng.gauss(0, 500)]
        fields = {"node": rng.randrange(len(ids)), "place": place, "release": rng.random() < 0.5}
        data = {"method": "custom", "content": {"kind": "drag", "serial": 1, **fields}}
        widget.comm.handle_msg({"content": {"data": data}, "buffers": []})

    actions = [
        *(steer, drag) * 4,
        widget.triangles,
        widget.pagerank,
        widget.unpin,
        widget.pause,
        widget.resume,
        widget.resume,
        widget.layout,
        lambda: widget.pin(rng.choice(ids)),
        lambda: widget.bfs(rng.choice(ids)),
        lambda: widget.wait(0.02),
        lambda: setattr(widget, "node_size", rng.choice(["degree", "core"])),
    ]
    while True:
        yield rng.choice(actions)


def interrupted(action: Callable[[], object], delay: float) -> None:
    """Runs `action`, with an interrupt after `delay` seconds if it lasts that long."""
    timer = threading.Timer(delay, os.kill, (os.getpid(), signal.SIGINT))
    with suppress(KeyboardInterrupt):
        try:
            timer.start()
            action()
        finally:
            timer.cancel()
            timer.join()


def held() -> dict[str, float]:
    gc.collect()
    return {
        "host MB": psutil.Process().memory_info().rss / 1e6,
        "device MB": open_gpu().memory.used / 1e6,
        "threads": threading.active_count(),
    }


def main() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    edges, rows = communities(3000, 15_000)[0], {}
    for count in range(1, 501):
        widget = GraphWidget(edges).layout()
        widget.wait(0.02)
        widget.close()
        if count % 100 == 0:
            rows[f"{count} widgets"] = held()
    widget, delays = GraphWidget(edges).layout(), random.Random(1)
    actions = rough_use(widget)
    for quarter in range(1, 5):
        end = time.monotonic() + 15
        while time.monotonic() < end:
            faulthandler.dump_traceback_later(60, exit=True)  # A deadlock says where it is.
            interrupted(next(actions), delays.expovariate(10))
        rows[f"{15 * quarter} s of use"] = held()
    widget.close()
    report(pd.DataFrame(rows | {"closed": held()}).T)


if __name__ == "__main__":
    main()
