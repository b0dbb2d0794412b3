"""From settings to a `Style`, remaking only the parts that a change reaches."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_list_like

from gpugraph_widget.picture import palettes
from gpugraph_widget.picture.coloring import Coloring, ramp_codes
from gpugraph_widget.picture.markers import FORMS, markers
from gpugraph_widget.picture.pictograms import is_pictogram, pictograms, tabulated
from gpugraph_widget.picture.scales import ranks, scaled
from gpugraph_widget.picture.settings import check_share, check_size
from gpugraph_widget.picture.style import (
    EDGE_LAYERS,
    FIELDS,
    MISSING,
    RAMP_TOP,
    Channel,
    Colors,
    Labels,
    Legend,
    Lengths,
    Markers,
    Style,
    as_text,
)
from gpugraph_widget.picture.ticks import Floats
from gpugraph_widget.picture.values import Values, is_one_color
from gpugraph_widget.sizes import SIDE, NodeSizes, levels_at, radii_for, sizes_by_degree

Settings = Mapping[str, Any]
Made = tuple[Any, Legend | None]
Maker = Callable[[Values, Settings, Any], Made]

_LENGTHS = {"edge_size": (0.6, 5.0), "node_halo_size": (1.0, 16.0), "node_label_size": (8.0, 20.0)}
_SHARES = {"node_border_ratio": (0.1, 0.7), "node_color_saturation": (0.0, 1.0)}
_HALO_COVER = 0.15
"""The most of a square picture that discs as wide as the halos may cover, by default."""
_WIDTHS_OF_MANY = (0.4, 2.5)
_MANY_EDGES = 2_000


def plain_style(values: Values) -> Style:
    """The style of a graph that has no settings."""
    sizes = sizes_by_degree(values.graph.topology.degrees())
    return Style(_colors_by_size(sizes), sizes, labels=_labels(values, None))


def restyled(style: Style, values: Values, settings: Settings, parts: Collection[str]) -> Style:
    """`style` with the channels and filters named in `parts` made anew."""
    made: dict[str, Made] = {}
    if "node_size" in parts:
        made["node_size"] = _node_sizes(values, settings)
    if settings["node_color"] is None:
        if "node_color" in parts or made:
            sizes = made["node_size"][0] if made else style.node_sizes
            made["node_color"] = _colors_by_size(sizes), None
    elif "node_color" in parts:
        made["node_color"] = _colors(values, settings, "node_color")
    if "edge_color" in parts or (settings["edge_color_from"] and "node_color" in made):
        node_colors = made["node_color"][0] if "node_color" in made else style.node_colors
        made["edge_color"] = _edge_colors(values, settings, node_colors)
    if "node_label" in parts:
        made["node_label"] = _labels(values, settings["node_label"]), None
    for part, make in _OPTIONAL.items():
        if part in parts:
            unset = getattr(Style, FIELDS[part]), None
            made[part] = unset if settings[part] is None else make(values, settings, part)
    legends: dict[str, Legend | None] = {legend.channel: legend for legend in style.legends}
    legends |= {part: legend for part, (_, legend) in made.items()}
    ordered = tuple(filter(None, map(legends.get, get_args(Channel))))
    fields = {FIELDS[part]: result for part, (result, _) in made.items()}
    return replace(style, **fields, legends=style.legends if ordered == style.legends else ordered)


def _colors_by_size(sizes: NodeSizes) -> Colors:
    return Colors(sizes.levels, *palettes.by_size())


def _colors(values: Values, settings: Settings, channel: Channel) -> tuple[Colors, Legend | None]:
    options = (settings[f"{channel}_{name}"] for name in ("palette", "gradient", "scale"))
    palette, gradient, scale = options
    limits = settings[f"{channel}_range"]
    coloring = Coloring(channel, palette, gradient, scale, limits, settings[f"default_{channel}"])
    value = settings[channel]
    is_name = isinstance(value, str) and values.column(channel, value) is None
    if is_one_color(value) or (is_name and palettes.is_color(value)):
        return coloring.constant(value), None
    return coloring.apply(values.read(channel, value))


def _markers(values: Values, settings: Settings, channel: str) -> Made:
    value = settings[channel]
    if isinstance(value, str) and value in FORMS and values.column(channel, value) is None:
        return Markers(None, np.full(256, FORMS[value], np.uint8)), None
    return markers(values.read(channel, value), settings["node_shape_mapping"])


def _pictograms(values: Values, settings: Settings, channel: str) -> Made:
    value = settings[channel]
    if is_pictogram(value) and (
        not isinstance(value, str) or values.column(channel, value) is None
    ):
        return tabulated(None, [value]), None
    return pictograms(values.read(channel, value), settings["node_pictogram_mapping"])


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


def _lengths(values: Values, settings: Settings, channel: Channel) -> Made:
    value = settings[channel]
    if _is_constant(value):
        check_size(value, channel)
        return _for_all(value), None
    data = values.read(channel, value)
    scale = scaled(data, settings[f"{channel}_scale"], channel)
    pixels = _floats(settings[f"{channel}_range"]) or _usual_lengths(channel, scale.shares)
    table = _ramp(pixels)
    table[MISSING] = 0
    missing = MISSING if channel == "node_halo_size" else 0
    legend = Legend(channel, as_text(data.name), scale.missing(missing), scale.ticks(ramp_codes))
    return Lengths(ramp_codes(scale.shares, missing), table), legend


def _usual_lengths(channel: Channel, shares: Floats) -> tuple[float, float]:
    least, most = _LENGTHS[channel]
    if channel == "node_halo_size":
        area = np.pi * np.nansum(np.square(least + (most - least) * shares))
        shrink = float(np.sqrt(_HALO_COVER * SIDE**2 / max(area, _HALO_COVER * SIDE**2)))
        return shrink * least, shrink * most
    return (
        _WIDTHS_OF_MANY if channel == "edge_size" and len(shares) > _MANY_EDGES else (least, most)
    )


def _shares(values: Values, settings: Settings, channel: str) -> Made:
    value = settings[channel]
    if _is_constant(value):
        check_share(value, channel)
        return _for_all(value), None
    scale = scaled(values.read(channel, value), settings[f"{channel}_scale"], channel)
    table = _ramp(_floats(settings[f"{channel}_range"]) or _SHARES[channel])
    return Lengths(ramp_codes(scale.shares, 0), table), None


def _for_all(value: float) -> Lengths:
    return Lengths(None, np.full(256, value, np.float32))


def _ramp(ends: tuple[float, float]) -> NDArray[np.float32]:
    return np.interp(np.arange(256), (0, RAMP_TOP), ends).astype(np.float32)


def _labels(values: Values, value: Any, channel: str = "node_label") -> Labels | None:
    if value is False:
        return None
    chosen = value is not None
    if value is None and "label" in values.nodes().columns:
        value = "label"
    if channel == "node_label" and (value is None or value is True):
        return Labels(values.ids, chosen)
    data = values.read(channel, value)
    dtype = np.float32 if data.dtype == np.float16 else data.dtype  # No index holds those.
    return Labels(pd.Index(data, dtype=dtype, copy=True, tupleize_cols=False), chosen)


def _edge_layers(values: Values, value: Any) -> NDArray[np.uint8]:
    places = ranks(values.read("edge_zindex", value), "edge_zindex").astype(np.int64)
    return (places * EDGE_LAYERS // max(places.max(initial=0) + 1, EDGE_LAYERS)).astype(np.uint8)


def _plain(make: Callable[[Values, Any], object]) -> Maker:
    """For a part that has one setting and no legend."""
    return lambda values, settings, part: (make(values, settings[part]), None)


_number = _plain(lambda _, value: float(value))
_OPTIONAL: dict[str, Maker] = {
    "node_border_color": _colors,
    "node_border_ratio": _shares,
    "node_color_saturation": _shares,
    "node_shape": _markers,
    "node_pictogram": _pictograms,
    "node_pictogram_color": _colors,
    "node_halo_color": _colors,
    "node_halo_size": _lengths,
    "node_zindex": _plain(
        lambda values, value: ranks(values.read("node_zindex", value), "node_zindex")
    ),
    "node_label_color": _colors,
    "node_label_size": _lengths,
    "label_density": _number,
    "label_font": _plain(lambda _, value: value.strip()),
    "node_filter": _plain(Values.node_mask),
    "edge_size": _lengths,
    "edge_zindex": _plain(_edge_layers),
    "edge_label": _plain(lambda values, value: _labels(values, value, "edge_label")),
    "edge_curvature": _number,
    "edge_filter": _plain(Values.edge_mask),
    "background": _plain(lambda _, value: palettes.color(value, "background")),
}
"""The parts that depend on no other. While their setting is None they have `Style`'s default."""


def _is_constant(value: Any) -> bool:
    return value is not None and not isinstance(value, str) and not is_list_like(value)


def _floats(ends: Any) -> tuple[float, float] | None:
    return None if ends is None else (float(ends[0]), float(ends[1]))
