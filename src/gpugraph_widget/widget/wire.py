"""The messages from kernel to browser. `js/src/wire.ts` is the other side.

Every buffer is a copy, because a large send is read some time after it returns.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.graph import Graph
from gpugraph_widget.layouts.parameters import PARAMETERS, Values
from gpugraph_widget.picture.counts import counted_legends
from gpugraph_widget.picture.framing import Framing
from gpugraph_widget.picture.picks import Picks
from gpugraph_widget.picture.style import Colors, Labels, Legend, Lengths, Pictograms, Style
from gpugraph_widget.picture.themes import theme_for
from gpugraph_widget.picture.values import drawn_ends
from gpugraph_widget.widget.texts import by_importance, clipped, prominence

EDGES_PER_PART = 800_000
"""About 4 MB."""
MOST_EDGES = 20_000_000
"""A page spends about 30 bytes on each. Of a graph with more, it gets an even sample."""
LEADING_LABELS = 1000
"""So many labels go out unasked, and show even while the kernel is busy."""
_IMAGE_SIZE = (128, 128)
_BLOCK = 1 << 16


class Message(NamedTuple):
    content: dict[str, Any]
    buffers: list[bytes]


def sample_step(n_edges: int) -> int:
    """The canvas has every so many of the sorted edges, and numbers them among themselves."""
    return -(-n_edges // MOST_EDGES) or 1


class Outline:
    """A graph as the canvas gets it: its facts, and then its edges in parts.

    Each part takes every so many of the sorted edges, so the first alone gives a fair picture.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.degrees = graph.topology.degrees()
        self.sample = slice(None, None, sample_step(graph.n_edges))
        """The edges that the canvas has."""
        self.ends = drawn_ends(graph)
        self._sources, self._targets = (ends[self.sample] for ends in self.ends)
        self.parts = -(-len(self._sources) // EDGES_PER_PART)

    def facts(self) -> Message:
        graph = self._graph
        content = {
            "kind": "graph",
            "nodes": graph.n_nodes,
            "edges": graph.n_edges,
            "sampled": len(self._sources),
            "parts": self.parts,
            "directed": graph.directed,
            "adapter": graph.adapter,
        }
        return Message(content, [prominence(self.degrees).tobytes()])

    def edges(self, part: int) -> Message:
        run = slice(part, None, self.parts)
        sources, targets = self._sources[run].copy(), self._targets[run].copy()
        steps = np.diff(sources, prepend=np.uint32(0))
        content = {"kind": "edges", "part": part, "first": int(steps[0]), "count": len(steps)}
        steps[0] = 0
        return Message(content, [_narrowest(steps), _narrowest(targets)])


def _narrowest(values: NDArray[np.uint32]) -> bytes:
    return values.astype(np.min_scalar_type(values.max())).tobytes()


def _bits(mask: NDArray[np.bool_]) -> bytes:
    return np.packbits(mask, bitorder="little").tobytes()


def style_message(style: Style, last: Style | None, outline: Outline) -> Message:
    """The parts of `style` that are not those of `last`."""
    buffers: list[bytes] = []

    def slot(array: NDArray[Any] | None, kept: slice = slice(None)) -> int | None:
        if array is None:
            return None
        buffers.append(_bits(array[kept]) if array.dtype == np.bool_ else array[kept].tobytes())
        return len(buffers) - 1

    def colors(part: Colors, kept: slice = slice(None)) -> dict[str, Any]:
        codes = slot(part.codes, kept)
        return {"codes": codes, "light": slot(part.light), "dark": slot(part.dark)}

    def listed(part: Lengths, kept: slice = slice(None)) -> dict[str, Any]:
        return {"codes": slot(part.codes, kept), "table": part.table.tolist()}

    def pictograms(part: Pictograms) -> dict[str, Any]:
        table = [
            one if isinstance(one, str) else slot(np.asarray(one.resize(_IMAGE_SIZE)))
            for one in part.table
        ]
        return {"codes": slot(part.codes), "table": table}

    def labels(part: Labels, items: NDArray[np.intp], step: int = 1) -> dict[str, Any]:
        leading = items[:LEADING_LABELS]
        return {"items": leading.tolist(), "texts": list(map(clipped, part.text(step * leading)))}

    def edge_labels(part: Labels) -> dict[str, Any]:
        count = len(part.values[outline.sample][:LEADING_LABELS])
        return labels(part, np.arange(count), outline.sample.step)

    encoders: dict[str, Any] = {
        **dict.fromkeys(("node_colors", "node_borders", "halo_colors", "label_colors"), colors),
        **dict.fromkeys(("halo_widths", "label_sizes", "border_ratios", "saturations"), listed),
        "pictograms": pictograms,
        "pictogram_colors": colors,
        **dict.fromkeys(("label_density", "curvature"), float),
        "node_markers": lambda part: {"codes": slot(part.codes), "table": slot(part.table)},
        "node_sizes": lambda part: {"levels": slot(part.levels), "radii": part.radii},
        "node_layers": slot,
        "edge_colors": lambda part: colors(part, outline.sample),
        "edge_widths": lambda part: listed(part, outline.sample),
        "labels": lambda part: labels(part, by_importance(style.node_sizes, outline.degrees)),
        "edge_labels": edge_labels,
        "label_font": str,
        "background": lambda part: {"color": part[:3].tolist(), "theme": theme_for(part)},
        "shown_nodes": slot,
        **dict.fromkeys(("shown_edges", "edge_layers"), lambda part: slot(part, outline.sample)),
    }
    content: dict[str, Any] = {"kind": "style"}
    for name, encode in encoders.items():
        part = getattr(style, name)
        if last is None or part is not getattr(last, name):
            content[name] = None if part is None else encode(part)
    if (
        last is None
        or style.legends is not last.legends
        or {"shown_nodes", "shown_edges"} & {*content}
    ):
        content["legends"] = list(map(_legend, counted_legends(outline.ends, style)))
    return Message(content, buffers)


def _legend(legend: Legend) -> dict[str, Any]:
    entries = [{"label": one.label, "code": one.code, "count": one.count} for one in legend.entries]
    return asdict(replace(legend, entries=())) | {"entries": entries}


def picks_message(picks: Picks) -> Message:
    return Message({"kind": "picks", "picks": dict(picks)}, [])


def nodes_message(kind: str, nodes: NDArray[np.intp], n_nodes: int, **facts: Any) -> Message:
    """A set of nodes: the "selection", the "pinned" ones, or those to "fly" to."""
    mask = np.zeros(n_nodes, np.bool_)
    mask[nodes] = True
    return Message({"kind": kind, **facts}, [_bits(mask)])


def settings_message(values: Values, weighted: bool) -> Message:
    """The layout parameters that have an effect, for the drawer."""
    settings = [
        {**asdict(parameter), "value": values[name]}
        for name, parameter in PARAMETERS.items()
        if parameter.serves(values["method"]) and (weighted or name != "edge_weight_influence")
    ]
    fields = ("name", "help", "value", "slider", "logarithmic", "choices")
    shown = [{field: setting[field] for field in fields} for setting in settings]
    return Message({"kind": "settings", "settings": shown}, [])


def status(state: str, stats: Mapping[str, Any], error: Exception | None = None) -> dict[str, Any]:
    names = ("iterations", "progress", "repulsion", "picture_side")
    return {**{name: stats.get(name) for name in names}, "state": state, "error": _text(error)}


def frame_message(
    facts: Mapping[str, Any], positions: NDArray[np.float32], framing: Framing, coarse: bool
) -> Message:
    """Positions as float32 or, if `coarse`, as 16-bit steps across the box around them."""
    content = {"kind": "frame", **facts, "coarse": coarse, "framing": asdict(framing)}
    if not coarse:
        return Message(content, [positions.tobytes()])
    low, high = np.reshape(framing.whole, (2, -1))
    scale = 65535 / np.where(high > low, high - low, 1)
    # Flat blocks stay in the cache, and NumPy is slow on short rows.
    lows, scales = (np.tile(row.astype(np.float32), _BLOCK) for row in (low, scale))
    steps, values = np.empty(positions.size, np.uint16), positions.ravel()
    for start in range(0, len(values), len(lows)):
        block = values[start : start + len(lows)] - lows[: len(values) - start]
        block *= scales[: len(block)]
        steps[start : start + len(block)] = np.rint(block, out=block)
    return Message(content, [steps.tobytes()])


def status_message(facts: Mapping[str, Any]) -> Message:
    """A frame for a layout that has no positions to show."""
    return Message({"kind": "frame", **facts, "coarse": False, "framing": None}, [])


def reply_message(question: int, answer: object = None, error: Exception | None = None) -> Message:
    content = {"kind": "reply", "id": question, "answer": answer, "error": _text(error)}
    return Message(content, [])


def _text(error: Exception | None) -> str | None:
    return None if error is None else f"{type(error).__name__}: {error}"
