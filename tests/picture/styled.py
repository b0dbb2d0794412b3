"""Ways to read a widget's style as a user sees it."""

import numpy as np

from gpugraph_widget.sizes import SIDE


def hexes(colors, count, theme="light"):
    codes = np.zeros(count, int) if colors.codes is None else colors.codes
    return ["#" + bytes(row[:3]).hex() for row in colors.table(theme)[codes]]


def node_colors(widget):
    return dict(
        zip(widget.nodes.index, hexes(widget.style.node_colors, widget.n_nodes), strict=True)
    )


def radii(widget):
    return dict(zip(widget.nodes.index, widget.style.node_sizes.fractions() * SIDE, strict=True))


def by_edge(widget, values):
    """`values`, which are in the style's order of edges, by the ids of the ends."""
    sources, targets = (widget.nodes.index[end] for end in widget.topology.edge_ends())
    key = tuple if widget.graph.directed else sorted
    pairs = ("".join(key(pair)) for pair in zip(sources, targets, strict=True))
    return dict(zip(pairs, values, strict=True))


def rows(widget, channel="node_color"):
    (legend,) = (legend for legend in widget.style.legends if legend.channel == channel)
    return [(entry.label, entry.count) for entry in legend.entries]


def ticks(widget, channel="node_color"):
    (legend,) = (legend for legend in widget.style.legends if legend.channel == channel)
    return [tick.label for tick in legend.ticks]
