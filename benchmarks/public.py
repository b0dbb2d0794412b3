"""The public graphs, which are not part of the project.

GPUGRAPH_GRAPHS names a folder with `<name>.edges.parquet`, optional `<name>.nodes.parquet`, and an
`index.json` of each graph's credit and reference figures.
"""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

import pandas as pd

from gpugraph_widget import Graph

VARIABLE = "GPUGRAPH_GRAPHS"


def _folder() -> Path:
    return Path(os.environ[VARIABLE])


def available() -> bool:
    return bool(os.environ.get(VARIABLE)) and (_folder() / "index.json").exists()


def figures() -> dict[str, dict[str, Any]]:
    """The reference figures by graph name; none if the folder is not set."""
    return json.loads((_folder() / "index.json").read_text())["graphs"] if available() else {}


def load(name: str) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    edges, nodes = (_folder() / f"{name}.{table}.parquet" for table in ("edges", "nodes"))
    return pd.read_parquet(edges), pd.read_parquet(nodes) if nodes.exists() else None


def graph(name: str) -> Graph:
    """With its direction, and with the signs taken off its weights."""
    edges = load(name)[0]
    edges = edges.assign(weight=edges["weight"].abs()) if "weight" in edges else edges
    return Graph(edges, directed=figures()[name]["directed"])
