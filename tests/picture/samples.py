"""A small graph at the corners of a rectangle."""

import pandas as pd

EDGES = pd.DataFrame({"source": [*"zmzaq"], "target": [*"mzaaz"], "weight": [1, 2, 3, 4, 5]})
PLACES = {"z": (0, 0), "m": (10, 0), "a": (0, 6), "q": (10, 6)}
COLORS = {"z": "#ff0000", "m": "#00ff00", "a": "#0000ff", "q": "#ff00ff"}
