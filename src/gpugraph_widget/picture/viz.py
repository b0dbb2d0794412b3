"""A picture as a networkx graph, whose `viz` attributes GEXF carries to Gephi."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.exports import as_networkx
from gpugraph_widget.picture.projection import projected
from gpugraph_widget.picture.strokes import Edges, shown_edges
from gpugraph_widget.picture.style import Style, Theme
from gpugraph_widget.picture.themes import THEMES
from gpugraph_widget.picture.values import Values
from gpugraph_widget.sizes import SIDE

_WIDE = 2
"""The picture may be this many times as wide as high."""
_THEME: Theme = "light"


def styled_networkx(values: Values, style: Style, positions: pd.DataFrame) -> Any:
    """In the pixels of a picture that is `SIDE` high. What the filters hide is transparent."""
    source, nodes = values.graph, _labelled(values.nodes(), style)
    graph = as_networkx(nodes, source.edges, source.directed, positions)

    places, radii = _geometry(positions, source.topology.degrees(), style)
    codes, colors = style.node_colors.codes, _colors(style.node_colors.table(_THEME))
    for node, data in enumerate(graph.nodes.values()):
        color = colors[0 if codes is None else codes[node]]
        hidden = style.shown_nodes is not None and not style.shown_nodes[node]
        data["viz"] = {
            "position": dict(zip("xyz", [*places[node], 0.0], strict=True)),
            "size": radii[node],
            "color": color | ({"a": 0.0} if hidden else {}),
        }
    _style_edges(graph, shown_edges(values.ends, style), style)
    return graph


def _labelled(nodes: pd.DataFrame, style: Style) -> pd.DataFrame:
    """With the labels first, as `label`, unless they are the ids or that column already."""
    own = pd.Index(nodes["label"]) if "label" in nodes else nodes.index
    if style.labels is None or style.labels.values.equals(own):
        return nodes
    labels = pd.DataFrame({"label": style.labels.text(range(len(nodes)))}, nodes.index)
    return pd.concat([labels, nodes], axis=1)


def _geometry(
    positions: pd.DataFrame, degrees: NDArray[np.uint32], style: Style
) -> tuple[list[list[float]], list[float]]:
    """Each node's place, from the middle of the picture, and its radius."""
    plane = projected(positions.to_numpy(np.float32), degrees, style.shown_nodes, crop=True)
    left, bottom, right, top = plane.box
    zoom = SIDE / (max(top - bottom, (right - left) / _WIDE) or 1)
    places = np.column_stack([plane.x, plane.y]) - np.array([left + right, bottom + top]) / 2
    side = min(SIDE, zoom * (positions.attrs.get("picture_side") or np.inf))
    return (zoom * places).tolist(), (side * style.node_sizes.fractions()).tolist()


def _style_edges(graph: Any, shown: Edges, style: Style) -> None:
    plain = np.tile(THEMES[_THEME].sparse, (256, 1))
    colors = _colors(plain if style.edge_colors is None else style.edge_colors.table(_THEME))
    for data in graph.edges.values():
        data["viz"] = {"color": colors[0] | {"a": 0.0}}
    ids = list(graph)
    looks = np.zeros((len(shown), 2), np.uint8) if shown.looks is None else shown.looks
    for source, target, color, width in np.column_stack(
        [shown.sources, shown.targets, looks]
    ).tolist():
        viz = graph[ids[source]][ids[target]]["viz"]
        viz["color"] = dict(colors[color])
        if style.edge_widths is not None:
            viz["thickness"] = float(style.edge_widths.table[width])


def _colors(table: NDArray[np.uint8]) -> list[dict[str, float]]:
    return [{"r": r, "g": g, "b": b, "a": a / 255} for r, g, b, a in table.tolist()]
