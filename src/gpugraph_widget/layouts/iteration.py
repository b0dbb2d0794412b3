"""One iteration: repulsion field, attraction, each node's total force, the speed, the move."""

from __future__ import annotations

from typing import Any

from gpugraph_widget.gpu import Arena, Dispatch, Kernel
from gpugraph_widget.layouts.attraction import Attraction
from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.models import Model
from gpugraph_widget.layouts.nodes import Nodes
from gpugraph_widget.layouts.repulsion import Repulsion, Tiers
from gpugraph_widget.layouts.schedule import ReorderSchedule
from gpugraph_widget.layouts.space import WIDTH, Points, trimmed

BALANCE = Kernel("layouts/balance")
CONTROL = Kernel("layouts/control")
MOVE = Kernel("layouts/move")
INSPECT = Kernel("layouts/inspect")

FORCE_KINDS = ("repulsion", "attraction", "gravity")
CALM_MOVEMENT = 1e-3
"""An iteration is calm when the mean step is less than this share of the RMS radius."""


class Iteration:
    """A model's buffers, and its kernels bound to the present parameters."""

    def __init__(
        self,
        arena: Arena,
        level: Level,
        tiers: Tiers,
        positions: Points,
        model: Model,
        max_iter: int | None = None,
    ) -> None:
        self._gpu, self._level, self._max_iter = arena.gpu, level, max_iter
        self._attraction = Attraction(arena, level)
        self.nodes = nodes = Nodes(arena, level, positions, self._attraction.piece_bounds)
        self._repulsion = Repulsion(arena, level, nodes, model.falloff, tiers)
        self.schedule = ReorderSchedule(nodes, self._gpu.adapter)
        n, width = len(level), WIDTH[nodes.dim]
        sums = arena.zeros((-(-n // 256), 16), "f4")
        self._lasting = {
            "n": n,
            "positions": nodes.positions,
            "traits": nodes.traits,
            "state": nodes.state,
            "field": self._repulsion.field,
            "layers": self._repulsion.layers,
            "pulls": self._attraction.pulls,
            "motion": arena.zeros((n, 2 * width), "f4"),
            "velocities": arena.zeros((n * model.has_velocities, width), "f4"),
            "sums": sums,
            "n_sums": len(sums),
            "main_count": level.main_count,
            "main_mass": level.main_mass,
            "calm_movement": CALM_MOVEMENT,
        }
        self.configure(model)

    def configure(self, model: Model) -> None:
        """Take on other parameters of the same method."""
        level, n, dim = self._level, len(self._level), self.nodes.dim
        self._values: dict[str, Any] = {
            **self._lasting,
            **model.parameters,
            **model.constants(level, self._max_iter),
            "dissuade_hubs": model.one_sided,
            "natural_radius": model.natural_radius(level),
            "calm_radius": model.edge_length(4 * level.heaviness, 4.0),
        }
        self._pull = self._attraction.bind(self.nodes, model)
        rules = {"method": model.name, "dim": dim}
        move = self._bind(
            MOVE(packed=level.packed, has_velocities=model.has_velocities, **rules), n
        )
        balance = BALANCE(one_sided=model.one_sided, **rules)
        control = CONTROL(one_sided=model.one_sided, method=model.name)
        self._steps = {
            stop: [
                *self._pull,
                self._bind(balance, n, stop_when_settled=stop),
                self._bind(control, 1, stop_when_settled=stop, n=max(n, 1)),
                move,
            ]
            for stop in (False, True)
        }

    def _bind(self, kernel: Kernel, threads: int, **more: Any) -> Dispatch:
        return self._gpu.bind(kernel, threads, **kernel.pick(self._values | more))

    def queue(self, stop_when_settled: bool) -> None:
        """Queue an iteration; if asked, one that changes nothing once the layout has settled."""
        self._queue_field()
        self._gpu.queue(self._steps[stop_when_settled])
        self.schedule.tick()

    def _queue_field(self) -> None:
        if self._repulsion.reorder and self.schedule.due():
            self._gpu.queue(self._repulsion.reorder)
        self.nodes.forget_state()
        self._repulsion.queue()

    def forces(self, kind: str) -> Points:
        """One of `FORCE_KINDS` at the present positions."""
        if kind == "repulsion":
            self._queue_field()
        elif kind == "attraction":
            self._gpu.queue(self._pull)
        with Arena(self._gpu) as scratch:
            result = scratch.zeros(self.nodes.positions.shape, "f4")
            inspect = INSPECT(dim=self.nodes.dim)
            which = FORCE_KINDS.index(kind)
            self._gpu.queue([self._bind(inspect, len(result), result=result, kind=which)])
            self.nodes.read_state()
            return trimmed(result.read())
