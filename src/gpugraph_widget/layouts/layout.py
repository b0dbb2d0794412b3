"""A layout by node number: its start, its run, and what is made of their positions for showing."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.components import components
from gpugraph_widget.gpu import Arena
from gpugraph_widget.layouts.iteration import Iteration
from gpugraph_widget.layouts.level import Level, Parts
from gpugraph_widget.layouts.models import Model, model_of
from gpugraph_widget.layouts.multilevel import SMALLEST, MultilevelStart
from gpugraph_widget.layouts.nodes import Nodes
from gpugraph_widget.layouts.overlap import Separation
from gpugraph_widget.layouts.packing import Packing
from gpugraph_widget.layouts.parameters import Values
from gpugraph_widget.layouts.repulsion import Tiers
from gpugraph_widget.layouts.run import Run
from gpugraph_widget.layouts.space import WIDTH, Points
from gpugraph_widget.layouts.start import random_start, rescale, start_around
from gpugraph_widget.topology import Topology

_BYTES_PER_FLOAT, _LARGEST_PER_FLOAT = 64, 8
"""Device memory for each float of the positions, in all and in one buffer."""


@dataclass(frozen=True)
class Setup:
    """The arguments that hold for a layout's whole life, checked."""

    dim: int
    tiers: Tiers
    seed: int
    max_iter: int | None
    init: str
    masses: NDArray[np.float64] | None
    """NaN where the model decides."""


class Layout:
    def __init__(
        self,
        topology: Topology,
        setup: Setup,
        parameters: Values,
        given: tuple[NDArray[np.intp], NDArray[np.float64]],
        pins: NDArray[np.intp],
    ) -> None:
        self._topology, self._setup, self._gpu = topology, setup, topology.gpu
        n, (placed, places) = topology.n_nodes, given
        floats = n * WIDTH[setup.dim]
        self._gpu.require("The layout", _BYTES_PER_FLOAT * floats, _LARGEST_PER_FLOAT * floats)
        self.model = model = model_of(parameters)
        self._level = level = self._level_for(model)
        self._arena = Arena(self._gpu)
        self.pinned = np.zeros(n, bool)
        self.pinned[pins] = True
        self.separation = Separation(self._gpu, level.csr.degrees)
        self._packing = Packing(level, setup.dim, placed)

        rng = np.random.default_rng(setup.seed)
        if len(placed):
            start = start_around(level.csr, placed, places, model.natural_radius(level), rng)
            self._packing.recentre(start, ~self._packing.held)
        else:
            start = random_start(level, model, setup.dim, rng)
        is_worth_it = setup.init == "auto" and n > SMALLEST and not len(pins)
        # The full graph's buffers wait for the start to end, as contraction needs the room.
        self.stage: MultilevelStart | Run
        if (setup.init == "multilevel" or is_worth_it) and not len(placed):
            whole = replace(level, masses=self._masses(MultilevelStart.model_for(parameters)))
            self.stage = MultilevelStart(whole, start, parameters, setup.tiers, setup.seed)
        else:
            self._begin(model, level, start, tangled=not len(placed)).nudge_if_degenerate(places)
            self._hold(pins)

    def _masses(self, model: Model) -> NDArray[np.float64]:
        usual, given = model.masses(self._topology.degrees()), self._setup.masses
        return usual if given is None else np.where(np.isnan(given), usual, given)

    def _level_for(self, model: Model) -> Level:
        csr, parts = self._topology.undirected(), Parts.one(self._topology.n_nodes)
        if model.parameters["pack_components"]:
            parts = Parts.of(components(csr)[0])
        return Level(csr, self._topology.strengths(), self._masses(model), parts)

    def _begin(
        self, model: Model, level: Level, positions: Points, foreign: bool = False, **state: int
    ) -> Nodes:
        """Go on with a new run. `foreign` positions have the scale of another model."""
        with Arena(self._gpu).closed_on_failure() as arena:
            run = Run(arena, level, self._setup.tiers, positions, model, self._setup.max_iter)
            run.nodes.pin(np.flatnonzero(self.pinned), True)
            if foreign and not self.pinned.any():
                rescale(run.iteration, level, positions)
            run.nodes.update_state(**state)
        last, self._arena = self._arena, arena
        self.stage, self.model, self._level = run, model, level
        last.close()
        return run.nodes

    @property
    def tier(self) -> str:
        return self._setup.tiers.for_main(self._level)

    def full_run(self) -> Run:
        """The full graph's run. It takes over from a multilevel start, however far that is."""
        if isinstance(start := self.stage, MultilevelStart):
            foreign = start.finished and start.model.name != self.model.name
            state = {"restless": self.model.restless, "polishing": start.finished}
            self._begin(self.model, self._level, start.coordinates(), foreign, **state)
            start.close()
            self._hold(np.flatnonzero(self.pinned))
        return cast(Run, self.stage)

    def _resume(self) -> Run:
        """The full graph's run, about to iterate."""
        run = self.full_run()
        self.separation.forget()
        if (freed := self._packing.release(self.pinned)) is not None:
            run.nodes.move_all(self._packing.recentre(run.coordinates(), freed))
        return run

    def step(self, most: int) -> int:
        return self._resume().step(most)

    def advance(self, seconds: float) -> None:
        if isinstance(stage := self.stage, MultilevelStart):
            stage.advance(seconds)
            if stage.finished:
                self.full_run()
        elif stage.left:
            self._resume().advance(seconds)

    def _packed(self) -> Points:
        gravity, unit = self.model.parameters["gravity"], self.model.natural_radius(self._level)
        return self._packing.show(self.stage.coordinates(), gravity, unit / 4)

    def coordinates(self, quick: bool = False) -> Points:
        if not self.model.parameters["prevent_overlap"]:
            return self._packed()
        quick = quick or isinstance(self.stage, MultilevelStart)
        return self.separation.apply(self._packed(), self.pinned, quick)

    def forces(self, kind: str) -> Points:
        run = self.full_run()
        if not (self._level.packed or self.model.parameters["prevent_overlap"]):
            return run.iteration.forces(kind)
        with Arena(self._gpu) as arena:
            level, tiers = self._level.as_one(), self._setup.tiers
            return Iteration(arena, level, tiers, self.coordinates(), self.model).forces(kind)

    def configure(self, parameters: Values) -> None:
        model, last, stage = model_of(parameters), self.model, self.stage
        self.separation.forget()
        foreign = model.name != last.name
        repacked = parameters["pack_components"] != last.parameters["pack_components"]
        if isinstance(stage, MultilevelStart) and not repacked:
            stage.configure(parameters)
            self.model, self._level = model, replace(self._level, masses=self._masses(model))
        elif foreign or repacked:
            done, level = self.full_run().iterations, self._level_for(model)
            start, pins = self._packed(), np.flatnonzero(self.pinned)
            packing = Packing(level, self._setup.dim, pins)
            packing.recentre(start, ~packing.held)
            self._begin(model, level, start, foreign, iterations=done)
            self._packing = packing
        else:
            self.full_run().iteration.configure(model)
            self.model = model

    def _hold(self, numbers: NDArray[np.intp]) -> None:
        if self._packing.has_free(numbers):
            self._packed()
        self._packing.hold(numbers)

    def pin(self, numbers: NDArray[np.intp]) -> None:
        nodes = self.full_run().nodes
        if self.model.parameters["prevent_overlap"]:
            self.move(numbers, self.coordinates(quick=True)[numbers].astype(np.float64))
        self._hold(numbers)
        nodes.pin(numbers, True)
        self.pinned[numbers] = True

    def unpin(self, numbers: NDArray[np.intp]) -> None:
        self.full_run().nodes.pin(numbers, False)
        self.pinned[numbers] = False
        self._packing.reconsider()

    def move(self, numbers: NDArray[np.intp], places: NDArray[np.float64]) -> None:
        nodes = self.full_run().nodes
        self._hold(numbers)
        self.separation.place(numbers)
        nodes.nudge_if_degenerate(places)
        nodes.move(numbers, self._packing.place(numbers, places))

    @property
    def nbytes(self) -> int:
        stage = self.stage
        return stage.nbytes if isinstance(stage, MultilevelStart) else self._arena.nbytes

    def close(self) -> None:
        self._arena.close()
        if isinstance(self.stage, MultilevelStart):
            self.stage.close()
