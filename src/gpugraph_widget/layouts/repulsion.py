"""The repulsion field: which tier computes it for which part of a graph."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gpugraph_widget.gpu import Arena, Dispatch
from gpugraph_widget.layouts.exact import count_layers, plan_exact
from gpugraph_widget.layouts.grid import plan_grid
from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.nodes import Nodes
from gpugraph_widget.layouts.space import WIDTH

TIERS = ("exact", "grid")
CROSSOVERS = {"hardware": {2: 13_000, 3: 26_000}, "software": {2: 1_200, 3: 2_000}}
"""The most nodes for which the exact tier is the quicker, by dimension."""


@dataclass(frozen=True)
class Tiers:
    """What the user asked for: one of `TIERS` or "auto", and auto's largest exact size."""

    repulsion: str
    crossover: int

    def for_main(self, level: Level) -> str:
        by_size = "exact" if level.main_count <= self.crossover else "grid"
        return by_size if self.repulsion == "auto" else self.repulsion


class Repulsion:
    """Fills `field`, whose `layers` add up to the push on a unit mass.

    Parts do not feel each other. Each large one has a grid, and the rest share the exact tier.
    `reorder` renews the grids' order of the nodes.
    """

    def __init__(
        self, arena: Arena, level: Level, nodes: Nodes, falloff: int, tiers: Tiers
    ) -> None:
        self._gpu, parts = arena.gpu, level.parts
        sizes = np.r_[len(level) - len(parts.satellites), parts.sizes]
        on_grid = (sizes > tiers.crossover) & (tiers.repulsion != "exact")
        on_grid[0] = tiers.for_main(level) == "grid"
        on_grid, is_exact = on_grid & (sizes > 1), ~on_grid & (sizes > 1)

        self.layers = count_layers(self._gpu, sizes[is_exact], len(level))
        self.field = arena.zeros((self.layers * len(level), WIDTH[nodes.dim]), "f4")
        members = None
        if level.packed:
            others = parts.satellites[parts.spread(is_exact[1:])]
            members = np.r_[parts.main, others] if is_exact[0] else others
        self._slices = plan_exact(arena, nodes, self.field, falloff, sizes[is_exact], members)

        self.reorder: list[Dispatch] = []
        self._grids: list[Dispatch] = []
        for part in np.flatnonzero(on_grid):
            if level.packed:
                members = parts.satellites[parts.starts[part - 1] :][: sizes[part]]
                members = members if part else parts.main
            reorder, work = plan_grid(arena, nodes, self.field, falloff, members)
            self.reorder += reorder
            self._grids += work

    def queue(self) -> None:
        for dispatch in self._slices[:-1]:
            self._gpu.queue([dispatch])
            self._gpu.submit()
        self._gpu.queue([*self._slices[-1:], *self._grids])
