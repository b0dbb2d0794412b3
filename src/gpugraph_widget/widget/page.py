"""The canvas as one HTML file that needs neither kernel nor network. `js/src/page.ts` reads it."""

from __future__ import annotations

import base64
import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gpugraph_widget.graph import Graph
from gpugraph_widget.picture.framing import framing
from gpugraph_widget.picture.style import Style
from gpugraph_widget.widget import wire
from gpugraph_widget.widget.texts import attribute_texts, clipped, column_texts, id_texts

STATIC = Path(__file__).parent.parent / "static"
"""Where the front end's bundles are."""

MOST_NODES = 500_000
MOST_EDGES = 5_000_000
MOST_TEXT = 100_000_000
"""Characters of ids, labels and attributes, all of which the page holds as strings."""

# Users' text is only in the packed contents, whose base64 cannot end an element.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Graph</title>
<style>{css}
body {{ --gpugraph-height: 100dvh; margin: 0; }}
body > .gpugraph-widget {{ border: 0; border-radius: 0; }}
</style>
<body>
<noscript>This picture needs JavaScript.</noscript>
<script id="contents" type="text/plain">{contents}</script>
<script type="module">{script}</script>
</html>
"""


def check_fits(graph: Graph) -> None:
    if graph.n_nodes > MOST_NODES or graph.n_edges > MOST_EDGES:
        raise ValueError(
            f"An HTML page holds at most {MOST_NODES:,} nodes and {MOST_EDGES:,} edges, and this "
            f"graph has {graph.n_nodes:,} and {graph.n_edges:,}. Save a .png instead."
        )


def page_html(
    graph: Graph,
    nodes: pd.DataFrame,
    style: Style,
    marks: list[wire.Message],
    positions: pd.DataFrame,
) -> str:
    """`marks` tell what is selected and picked."""
    degrees = graph.topology.degrees()
    coordinates = positions.to_numpy(np.float32)
    outline = wire.Outline(graph)
    status = wire.status("saved", {"picture_side": positions.attrs["picture_side"]})
    facts = {"number": 1, "epoch": 1, "dragged": 0, "parts": outline.parts, "status": status}
    content, buffers_of_graph = outline.facts()
    messages = [
        wire.Message({**content, "adapter": ""}, buffers_of_graph),
        *map(outline.edges, range(outline.parts)),
        wire.style_message(style, None, outline),
        *marks,
        wire.frame_message(facts, coordinates, framing(coordinates, degrees), coarse=False),
    ]
    texts = [
        column_texts(part.values) if part else [] for part in (style.labels, style.edge_labels)
    ]
    ids, labels, edge_labels = (list(map(clipped, one)) for one in (id_texts(nodes.index), *texts))
    written = sum(map(_length, (ids, labels, edge_labels)))
    attributes = _within_limit(attribute_texts(nodes, degrees), written)
    contents = {
        "ids": ids,
        "labels": labels,
        "edgeLabels": edge_labels,
        "attributes": attributes,
        "messages": [
            ({**one.content, "generation": 1}, [*map(len, one.buffers)]) for one in messages
        ],
    }
    buffers = (buffer for message in messages for buffer in message.buffers)
    packed = gzip.compress(b"".join([json.dumps(contents).encode(), b"\n", *buffers]), 3, mtime=0)
    return _PAGE.format(
        css=(STATIC / "widget.css").read_text("utf-8"),
        script=(STATIC / "page.js").read_text("utf-8"),
        contents=base64.b64encode(packed).decode(),
    )


def _length(texts: list[str]) -> int:
    """As they are written in the page."""
    return len(json.dumps(texts))


def _within_limit(columns: Iterable[tuple[str, list[str]]], total: int) -> list[Any]:
    """`columns`, unless they bring the `total` of text over the limit."""
    kept = []
    for column in columns:
        total += _length(column[1])
        if total > MOST_TEXT:
            raise ValueError(
                f"An HTML page holds at most {MOST_TEXT:,} characters of ids, labels and "
                "attributes. Drop some columns from nodes, or save a .png instead."
            )
        kept.append(column)
    return kept
