"""From settings to a `Style`, remaking only the parts that a change reaches."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, get_args

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from gpugraph_widget.picture import palettes
from gpugraph_widget.picture.coloring import Coloring, ramp_codes
from gpugraph_widget.picture.markers import FORMS, markers
from gpugraph_widget.picture.scales import scaled
from gpugraph_widget.picture.settings import check_size
from gpugraph_widget.picture.style import (
    RAMP_TOP,
    Channel,
    Colors,
    Labels,
    Legend,
    Markers,
    Style,
    Widths,
    as_text,
)
from gpugraph_widget.picture.values import Values, is_one_color
from gpugraph_widget.sizes import SIDE, NodeSizes, levels_at, radii_for, sizes_by_degree

Settings = Mapping[str, Any]

_WIDTHS = (0.6, 5.0)
_WIDTHS_OF_MANY = (0.4, 2.5)
_MANY_EDGES = 2_000


def plain_style(values: Values) -> Style:
    """The style of a graph that has no settings."""
    sizes = sizes_by_degree(values.graph.topology.degrees())
    return Style(_colors_by_size(sizes), sizes, labels=_labels(values, None))


def restyled(style: Style, values: Values, settings: Settings, parts: Collection[str]) -> Style:
    """`style` with the channels and filters named in `parts` made anew."""
    fields: dict[str, Any] = {}
    legends: dict[str, Legend | None] = {legend.channel: legend for legend in style.legends}
    if "node_size" in parts:
        fields["node_sizes"], legends["node_size"] = _node_sizes(values, settings)
    if settings["node_color"] is None:
        if "node_color" in parts or fields:
            fields["node_colors"] = _colors_by_size(fields.get("node_sizes", style.node_sizes))
            legends["node_color"] = None
    elif "node_color" in parts:
        fields["node_colors"], legends["node_color"] = _colors(values, settings, "node_color")
    if "node_border_color" in parts:
        fields["node_borders"], legends["node_border_color"] = _borders(values, settings)
    if "node_shape" in parts:
        fields["node_markers"], legends["node_shape"] = _markers(values, settings)
    if "edge_color" in parts or (settings["edge_color_from"] and "node_colors" in fields):
        node_colors = fields.get("node_colors", style.node_colors)
        fields["edge_colors"], legends["edge_color"] = _edge_colors(values, settings, node_colors)
    if "edge_size" in parts:
        fields["edge_widths"], legends["edge_size"] = _edge_widths(values, settings)
    if "node_label" in parts:
        fields["labels"] = _labels(values, settings["node_label"])
    for part, field, read in (
        ("node_filter", "shown_nodes", values.node_mask),
        ("edge_filter", "shown_edges", values.edge_mask),
    ):
        if part in parts:
            fields[field] = None if settings[part] is None else read(settings[part])
    ordered = tuple(filter(None, map(legends.get, get_args(Channel))))
    return replace(style, **fields, legends=style.legends if ordered == style.legends else ordered)


def _colors_by_size(sizes: NodeSizes) -> Colors:
    return Colors(sizes.levels, *palettes.by_size())


def _colors(values: Values, settings: Settings, channel: Channel) -> tuple[Colors, Legend | None]:
    options = (settings[f"{channel}_{name}"] for name in ("palette", "gradient", "scale"))
    palette, gradient, scale = options
    limits = _floats(settings[f"{channel}_range"])
    coloring = Coloring(channel, palette, gradient, scale, limits, settings[f"default_{channel}"])
    value = settings[channel]
    is_name = isinstance(value, str) and values.column(channel, value) is None
    if is_one_color(value) or (is_name and palettes.is_color(value)):
        return coloring.constant(value), None
    return coloring.apply(values.read(channel, value))


def _borders(values: Values, settings: Settings) -> tuple[Colors | None, Legend | None]:
    if settings["node_border_color"] is None:
        return None, None
    return _colors(values, settings, "node_border_color")


def _markers(values: Values, settings: Settings) -> tuple[Markers | None, Legend | None]:
    value = settings["node_shape"]
    if value is None:
        return None, None
    if isinstance(value, str) and value in FORMS and values.column("node_shape", value) is None:
        return Markers(None, np.full(256, FORMS[value], np.uint8)), None
    return markers(values.read("node_shape", value), settings["node_shape_mapping"])


def _edge_colors(
    values: Values, settings: Settings, node_colors: Colors
) -> tuple[Colors | None, Legend | None]:
    end = settings["edge_color_from"]
    if settings["edge_color"] is not None:
        if end is not None:
            raise ValueError("Give edge_color or edge_color_from, and set the other to None.")
        return _colors(values, settings, "edge_color")
    if end is None:
        return None, None
    if node_colors.codes is None:
        return node_colors, None
    return replace(node_colors, codes=node_colors.codes[values.ends[end == "target"]]), None


def _node_sizes(values: Values, settings: Settings) -> tuple[NodeSizes, Legend | None]:
    value, kind = settings["node_size"], settings["node_size_scale"]
    pixels = _floats(settings["node_size_range"])
    radii = pixels and (pixels[0] / SIDE, pixels[1] / SIDE)
    degrees = values.graph.topology.degrees()
    if value is None and kind is None and radii is None:
        return sizes_by_degree(degrees), None
    if _is_constant(value):
        check_size(value, "node_size")
        return NodeSizes(np.zeros(len(degrees), np.uint8), (float(value) / SIDE,) * 2), None
    data = pd.Series(degrees) if value is None else values.read("node_size", value)
    scale = scaled(data, kind or "area", "node_size")
    shares = np.nan_to_num(scale.shares)
    chosen = radii or radii_for(shares)
    ticks = scale.ticks(lambda marks: levels_at(marks, chosen))
    legend = Legend("node_size", as_text(data.name), scale.missing(0), ticks)
    return NodeSizes(levels_at(shares, chosen), chosen), None if value is None else legend


def _edge_widths(values: Values, settings: Settings) -> tuple[Widths | None, Legend | None]:
    value = settings["edge_size"]
    if value is None:
        return None, None
    if _is_constant(value):
        check_size(value, "edge_size")
        return Widths(None, np.full(256, value, np.float32)), None
    data = values.read("edge_size", value)
    scale = scaled(data, settings["edge_size_scale"], "edge_size")
    usual = _WIDTHS if len(data) <= _MANY_EDGES else _WIDTHS_OF_MANY
    pixels = _floats(settings["edge_size_range"]) or usual
    table = np.interp(np.arange(256), (0, RAMP_TOP), pixels).astype(np.float32)
    legend = Legend("edge_size", as_text(data.name), scale.missing(0), scale.ticks(ramp_codes))
    return Widths(ramp_codes(scale.shares, missing=0), table), legend


def _labels(values: Values, value: Any) -> Labels | None:
    if value is False:
        return None
    chosen = value is not None
    if value is None and "label" in values.nodes().columns:
        value = "label"
    if value is None or value is True:
        return Labels(values.ids, chosen)
    data = values.read("node_label", value)
    return Labels(pd.Index(data, dtype=data.dtype, copy=True, tupleize_cols=False), chosen)


def _is_constant(value: Any) -> bool:
    return value is not None and not isinstance(value, str) and not is_list_like(value)


def _floats(ends: Any) -> tuple[float, float] | None:
    return None if ends is None else (float(ends[0]), float(ends[1]))
