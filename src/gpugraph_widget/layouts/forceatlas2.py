"""One iteration of ForceAtlas2 (Jacomy, Venturini, Heymann and Bastian, PLoS ONE 2014).

Repulsion field, attraction, each node's total force and swing, the global speed, the move.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.layouts.attraction import Attraction
from gpugraph_widget.layouts.exact import ExactTier
from gpugraph_widget.layouts.grid import GridTier
from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.nodes import Nodes
from gpugraph_widget.layouts.schedule import ReorderSchedule

BALANCE = Kernel("layouts/balance")
CONTROL = Kernel("layouts/control")
MOVE = Kernel("layouts/move")
INSPECT = Kernel("layouts/inspect")

FORCE_KINDS = ("repulsion", "attraction", "gravity")
TIERS: dict[str, type[ExactTier | GridTier]] = {"exact": ExactTier, "grid": GridTier}
CALM_MOVEMENT = 1e-3
"""An iteration is calm when the mean step is less than this share of the RMS radius."""


class ForceAtlas2:
    """The model's buffers, and its kernels bound to the present parameters."""

    def __init__(
        self,
        arena: Arena,
        level: Level,
        tier: str,
        positions: NDArray[np.floating[Any]],
        parameters: Mapping[str, float],
    ) -> None:
        self._gpu, n = arena.gpu, len(level)
        self._level = level
        self._attraction = Attraction(arena, level)
        masses, satellites = level.masses, level.satellites
        self._large = {
            "large_count": max(n - np.count_nonzero(satellites), 1),
            "large_mass": masses.sum(where=~satellites) or 1,
        }
        self.nodes = Nodes(arena, positions, masses, satellites, self._attraction.piece_bounds)
        self.tier = TIERS[tier](arena, self.nodes)
        self.schedule = ReorderSchedule(self.nodes, self._gpu.adapter)
        # The speed rules suit masses of about the degree, so others are scaled into that range.
        heaviness = level.heaviness
        self._swing_scale = (min(max(heaviness, 1), 10) / heaviness) ** 2
        self._motion = arena.zeros((n, 4), "f4")
        self._sums = arena.zeros((-(-n // 256), 12), "f4")
        self.configure(parameters)

    def configure(self, parameters: Mapping[str, float]) -> None:
        gpu, nodes, n = self._gpu, self.nodes, self.nodes.count
        pull = self._attraction.bind(
            nodes.positions, bool(parameters["linlog"]), parameters["edge_weight_influence"]
        )
        force_parameters = ("scaling_ratio", "gravity", "strong_gravity", "dissuade_hubs")
        forces = {
            "n": n,
            "positions": nodes.positions,
            "traits": nodes.traits,
            "field": self.tier.field,
            "layers": self.tier.layers,
            "pulls": self._attraction.pulls,
            **{name: parameters[name] for name in force_parameters},
        }
        radius = self._level.natural_radius(parameters["scaling_ratio"])
        move = gpu.bind(
            MOVE,
            n,
            n=n,
            state=nodes.state,
            motion=self._motion,
            positions=nodes.positions,
            natural_radius=radius,
        )
        tether = parameters["tether"] * parameters["scaling_ratio"] * self._level.total_mass
        steps = {}
        for stop in (False, True):
            shared = {"state": nodes.state, "sums": self._sums, "stop_when_settled": stop}
            balance = gpu.bind(
                BALANCE,
                n,
                motion=self._motion,
                tether_strength=tether,
                swing_scale=self._swing_scale,
                **forces,
                **shared,
            )
            control = gpu.bind(
                CONTROL,
                1,
                n=max(n, 1),
                n_sums=len(self._sums),
                gravity=parameters["gravity"],
                jitter_tolerance=parameters["jitter_tolerance"],
                calm_movement=CALM_MOVEMENT,
                natural_radius=radius,
                **self._large,
                **shared,
            )
            steps[stop] = [*pull, balance, control, move]
        self._pull, self._forces, self._steps = pull, forces, steps

    def queue_iteration(self, stop_when_settled: bool) -> None:
        """Queue an iteration; if asked, one that changes nothing once the layout has settled."""
        self._queue_field()
        self._gpu.queue(self._steps[stop_when_settled])
        self.schedule.tick()

    def _queue_field(self) -> None:
        if self.tier.reorder and self.schedule.due():
            self._gpu.queue(self.tier.reorder)
        self.nodes.forget_state()
        self.tier.queue()

    def forces(self, kind: str) -> NDArray[np.float32]:
        """One of `FORCE_KINDS` at the present positions."""
        if kind == "repulsion":
            self._queue_field()
        self._gpu.queue(self._pull)
        with Arena(self._gpu) as scratch:
            result = scratch.zeros((self.nodes.count, 2), "f4")
            which = FORCE_KINDS.index(kind)
            self._gpu.run(INSPECT, len(result), result=result, kind=which, **self._forces)
            self.nodes.read_state()
            return result.read()
