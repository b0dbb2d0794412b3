"""What the legends count while filters hide some nodes or edges."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.picture.style import Legend, Style
from gpugraph_widget.tables.per_item import Ends


def edge_mask(ends: Ends, style: Style) -> NDArray[np.bool_] | None:
    """The edges that pass the filters, and whose ends do. None if there is no filter."""
    if style.shown_nodes is None:
        return style.shown_edges
    joined: NDArray[np.bool_] = style.shown_nodes[ends[0]] & style.shown_nodes[ends[1]]
    return joined if style.shown_edges is None else style.shown_edges & joined


def counted_legends(ends: Ends, style: Style) -> list[Legend]:
    """The style's legends, whose categories count only what is shown."""

    def counted(legend: Legend) -> Legend:
        if not legend.entries or legend.channel.endswith("size"):
            return legend
        shown = style.shown_nodes if legend.channel.startswith("node") else edge_mask(ends, style)
        if shown is None or (codes := style.part(legend.channel).codes) is None:
            return legend
        counts = np.bincount(codes[shown], minlength=256).tolist()
        entries = (replace(entry, count=counts[entry.code]) for entry in legend.entries)
        return replace(legend, entries=tuple(entries))

    return list(map(counted, style.legends))
