"""Small graphs for the widget's tests, with and without a browser."""

from typing import Any

import pandas as pd

from benchmarks.graphs import communities
from gpugraph_widget import GraphWidget

CLUSTERS = communities(300, 1200)[0]

STAR = pd.DataFrame({"source": ["west", "north", "east", "south"], "target": "hub"})
"""Its ids are unsorted strings, and the hub is neither first nor last."""
COMPASS = {"west": (-10, 0), "north": (0, 10), "east": (10, 0), "south": (0, -10), "hub": (2, 5)}

RING = pd.DataFrame(
    {"source": ["hub", "north", "east", "south"], "target": ["north", "east", "south", "west"]}
)
"""A chain that winds through the COMPASS positions."""
PLACES = pd.DataFrame(
    {"id": list(COMPASS), "climate": ["wet", "cold", "wet", "warm", None], "height": range(5)}
)

ENDLESS = {"max_iter": 10**9, "jitter_tolerance": 100, "gravity": 1000}
"""Arguments with which a layout swings about instead of settling, until gravity is lowered."""


def finish(widget: GraphWidget) -> None:
    """Waits until the layout rests and its last frame has been sent."""
    widget.wait()
    if thread := widget._live._worker._thread:
        thread.join()


def compass(edges: pd.DataFrame = STAR, **arguments: Any) -> GraphWidget:
    """A widget that is paused at the COMPASS positions."""
    widget = GraphWidget(edges, **arguments).layout(positions=COMPASS, pinned=list(COMPASS))
    widget.pause()
    widget.unpin()
    return widget
