"""The time to save a picture, by stage, and the size of the files.

    python -m benchmarks.pictures [--nodes 1000000] [--side 4000] [--host-only]

The graph is planted communities, with ten edges to a node. "first" includes compiling the kernels.
"host" is all but the device's stage, which also uploads the shapes and reads the pixels back.

`--host-only` is for machines with no GPU. It scatters each community about a point in place of a
layout, and has the device draw only a fiftieth of the edges; the host does all of its work.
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

import numpy as np
import pandas as pd

from benchmarks.graphs import communities
from benchmarks.report import report, seconds
from gpugraph_widget import GraphWidget
from gpugraph_widget.picture import painting, raster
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
    "nodes coloured": {"node_color": "community", "node_size": "degree"},
    "edges coloured": {"edge_color_from": "source"},
}


def timed(function: Callable[..., Any], name: str, times: dict[str, float]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        began = time.perf_counter()
        result = function(*arguments)
        times[name] = time.perf_counter() - began
        return result

    return call


def measure(widget: GraphWidget, path: Path, side: int) -> dict[str, float]:
    times: dict[str, float] = {}
    with ExitStack() as patches:
        for name, (owner, attribute) in STAGES.items():
            stage = timed(getattr(owner, attribute), name, times)
            patches.enter_context(patch.object(owner, attribute, stage))
        total = seconds(lambda: widget.save(path, width=side, height=side))
    return {
        **{f"{name} s": value for name, value in times.items()},
        "host s": total - times["device"],
        "total s": total,
        "PNG MB": path.stat().st_size / 1e6,
    }


def scattered(planted: pd.Series) -> pd.DataFrame:
    """The communities on a sunflower's spiral."""
    centres = np.sqrt(planted.to_numpy() + 0.5) * np.exp(2.4j * planted.to_numpy())
    noise = np.random.default_rng(0).normal(0, 0.2, (2, len(planted)))
    return pd.DataFrame({"x": centres.real + noise[0], "y": centres.imag + noise[1]}, planted.index)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--side", type=int, default=4000, help="in pixels")
    parser.add_argument("--host-only", action="store_true")
    arguments = parser.parse_args()
    edges, planted = communities(arguments.nodes, 10 * arguments.nodes)
    widget = GraphWidget(edges, nodes=planted.to_frame())
    rows, work = {}, raster._stroke_work
    with ExitStack() as stack:
        stack.callback(widget.close)
        path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "graph.png"
        if arguments.host_only:
            widget.layout(positions=scattered(planted), max_iter=0)
            stack.enter_context(patch.object(raster, "_stroke_work", lambda *a: [*work(*a)][::50]))
        widget.wait()
        for name, settings in STYLES.items():
            widget.set_style(**settings)
            rows[name] = measure(widget, path, arguments.side)
        kept = len(base64.b64encode(widget._preview()[0]))
    report(pd.DataFrame.from_dict(rows, orient="index"))
    print(f"The picture in a notebook: {kept / 1e3:.0f} kB")


if __name__ == "__main__":
    main()
