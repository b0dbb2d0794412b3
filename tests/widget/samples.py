"""Small graphs for the widget's tests, with and without a browser."""

import pandas as pd

from benchmarks.graphs import communities

CLUSTERS = communities(300, 1200)[0]

STAR = pd.DataFrame({"source": ["west", "north", "east", "south"], "target": "hub"})
"""Its ids are unsorted strings, and the hub is neither first nor last."""
COMPASS = {"west": (-10, 0), "north": (0, 10), "east": (10, 0), "south": (0, -10), "hub": (2, 5)}

ENDLESS = {"max_iter": 10**9, "jitter_tolerance": 100, "gravity": 1000}
"""Arguments with which a layout swings about instead of settling, until gravity is lowered."""
