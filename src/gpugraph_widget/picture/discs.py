"""The discs of nodes and of their halos, in a saved picture."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.picture.markers import inradius
from gpugraph_widget.picture.options import Options
from gpugraph_widget.picture.projection import Plane
from gpugraph_widget.picture.shapes import DISC, RIM_PALLOR
from gpugraph_widget.picture.style import (
    BORDER_RATIO,
    HALO_OPACITY,
    HALO_WIDTH,
    LUMA,
    Colors,
    Lengths,
    Markers,
    Style,
)

_FAR_COLOR = 0.5
"""In 3D, the share of a colour that is left at the back."""

Floats = NDArray[np.float32]


def node_discs(
    style: Style, options: Options, plane: Plane, points: Floats, radii: Floats
) -> NDArray[np.void]:
    discs, paper = np.empty(len(points), DISC), options.shades.paper
    discs["x"], discs["y"], discs["radius"] = points[:, 0], points[:, 1], radii
    discs["form"] = _each(style.node_markers, 0)
    discs["color"] = _painted(style.node_colors, options, plane, style.saturations)
    if style.node_borders is None:
        discs["rim"] = np.clip(0.14 * (radii - 0.6), 0, 0.8)
        discs["border"] = np.array([*paper[:3], round(255 * RIM_PALLOR)], np.uint8).view(np.uint32)
    else:
        discs["rim"] = _each(style.border_ratios, BORDER_RATIO) * radii * inradius(discs["form"])
        discs["border"] = _painted(style.node_borders, options, plane)
    return discs


def widest_halo(style: Style) -> float:
    usual = HALO_WIDTH if style.halo_colors else 0
    return float(style.halo_widths.table.max()) if style.halo_widths else usual


def halo_discs(
    style: Style, options: Options, plane: Plane, nodes: NDArray[np.intp], discs: NDArray[np.void]
) -> NDArray[np.void]:
    """Of those of `nodes` that have one, about their `discs`."""
    if not (style.halo_colors or style.halo_widths):
        return discs[:0]
    halos = np.zeros(len(discs), DISC)
    widths = np.broadcast_to(_each(style.halo_widths, HALO_WIDTH), len(plane.x))[nodes]
    colors = _painted(style.halo_colors or style.node_colors, options, plane)[nodes]
    opacities = np.rint(HALO_OPACITY * (colors >> 24)).astype(np.uint32)
    halos["x"], halos["y"], halos["radius"] = discs["x"], discs["y"], discs["radius"] + widths
    halos["color"] = colors & 0xFFFFFF | opacities << 24
    return np.asarray(halos[(widths > 0) & (opacities > 0)])


def _looked_up(table: NDArray[Any], codes: NDArray[np.uint8] | None) -> NDArray[Any]:
    return table[:1] if codes is None else table.take(codes, axis=0)


def _each(part: Lengths | Markers | None, usual: float) -> NDArray[Any]:
    """A value for each node, or one for all."""
    return np.array([usual]) if part is None else _looked_up(part.table, part.codes)


def _painted(
    colors: Colors, options: Options, plane: Plane, saturations: Lengths | None = None
) -> NDArray[np.uint32]:
    """Each node's colour as one word, paler with distance."""
    rows = _looked_up(colors.table(options.theme), colors.codes)
    rows = np.broadcast_to(rows, (len(plane.x), 4)).copy()
    if saturations:
        _mix(rows, [rows[:, :3] @ LUMA] * 3, _each(saturations, 1))
    if plane.nearness is not None:
        _mix(rows, options.shades.paper[:3].tolist(), plane.fading_to(_FAR_COLOR))
    return rows.view(np.uint32)[:, 0]


def _mix(rows: NDArray[np.uint8], others: list[Any], kept: Floats | float) -> None:
    for channel, other in enumerate(others):
        rows[:, channel] = kept * rows[:, channel] + (1 - kept) * other + 0.5
