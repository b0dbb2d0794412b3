"""The time to save a picture, by stage, and the size of the files.

    python -m benchmarks.pictures [--graph communities_1M] [--width 4000] [--max-iter N]

"first" includes compiling the kernels. "host" is all but the device's stage: that one also uploads
the shapes and reads the pixels back.
"""

from __future__ import annotations

import argparse
import base64
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pandas as pd

from benchmarks.graphs import SUITE
from benchmarks.report import report, seconds
from gpugraph_widget import GraphWidget
from gpugraph_widget.picture import painting
from gpugraph_widget.widget import saving

STAGES = {
    "edges": (GraphWidget, "_subject"),
    "compose": (saving, "compose"),
    "device": (painting, "rasterised"),
    "encode": (saving, "png_bytes"),
}
STYLES: dict[str, dict[str, Any]] = {
    "first": {},
    "plain": {},
    "nodes coloured": {"node_color": "core", "node_size": "degree"},
    "edges coloured": {"edge_color_from": "source"},
}


def timed(function: Callable[..., Any], name: str, times: dict[str, float]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        began = time.perf_counter()
        result = function(*arguments)
        times[name] = time.perf_counter() - began
        return result

    return call


def measure(widget: GraphWidget, path: Path, width: int) -> dict[str, float]:
    times: dict[str, float] = {}
    with ExitStack() as patches:
        for name, (owner, attribute) in STAGES.items():
            stage = timed(getattr(owner, attribute), name, times)
            patches.enter_context(patch.object(owner, attribute, stage))
        total = seconds(lambda: widget.save(path, width=width, height=width))
    jpeg, _ = widget._preview()
    return {
        **{f"{name} s": value for name, value in times.items()},
        "host s": total - times["device"],
        "total s": total,
        "PNG MB": path.stat().st_size / 1e6,
        "notebook kB": len(base64.b64encode(jpeg)) / 1e3,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graph", choices=SUITE, default="communities_1M")
    parser.add_argument("--width", type=int, default=4000, help="and height, in pixels")
    parser.add_argument("--max-iter", type=int, help="of the layout, which is not timed")
    arguments = parser.parse_args()
    widget = GraphWidget(SUITE[arguments.graph]()).layout(max_iter=arguments.max_iter)
    widget.wait()
    rows = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, settings in STYLES.items():
            widget.set_style(**settings)
            rows[name] = measure(widget, Path(folder) / "graph.png", arguments.width)
    report(pd.DataFrame.from_dict(rows, orient="index"))
    widget.close()


if __name__ == "__main__":
    main()
