"""A layout that can be stepped, steered and inspected, by node id."""

from __future__ import annotations

import inspect
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self, TypeVar, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.arguments import check_choice, check_count
from gpugraph_widget.gpu import Arena
from gpugraph_widget.layouts import options
from gpugraph_widget.layouts.forceatlas2 import FORCE_KINDS, TIERS
from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.multilevel import RESTLESS, SMALLEST, MultilevelStart
from gpugraph_widget.layouts.parameters import PARAMETERS, Values, check_parameters
from gpugraph_widget.layouts.run import Run, choose_tier
from gpugraph_widget.layouts.start import random_start, start_around
from gpugraph_widget.progress import Progress
from gpugraph_widget.results import node_frame
from gpugraph_widget.tables import NodeFrame, node_set
from gpugraph_widget.topology import Topology

DEFAULT_MAX_ITER = 3000
_BYTES_PER_NODE, _LARGEST_PER_NODE = 128, 16
_ARGUMENTS_HELP = f"""
Args:
    method: "forceatlas2".
    dim: 2.
    repulsion: "exact", "grid", or "auto", which picks by size.
    seed: Chooses the random start.
    max_iter: The most iterations to run without a disturbance; {DEFAULT_MAX_ITER} if None.
    init: "multilevel", "random", or "auto": multilevel, unless the graph is tiny or has pins.
    positions: Start positions by id, for all nodes or some. They override `init`.
    pinned: Nodes that the forces do not move.
    node_mass: A number, node column, Series or mapping; by default one more than the degree.
""" + "".join(f"    {p.name}: {p.help} Default: {p.default}.\n" for p in PARAMETERS.values())

Method = TypeVar("Method", bound=Callable[..., Any])


class Simulation:
    """A running layout. Get one from `Graph.simulation`; its methods are safe across threads."""

    def __init__(
        self,
        topology: Topology,
        nodes: NodeFrame,
        defaults: Values,
        /,
        method: str = "forceatlas2",
        *,
        dim: int = 2,
        repulsion: str = "auto",
        seed: int = 0,
        max_iter: int | None = None,
        init: str = "auto",
        positions: object = None,
        pinned: object = None,
        node_mass: object = None,
        **parameters: float,
    ) -> None:
        check_choice("method", method, ["forceatlas2"])
        check_choice("dim", dim, [2])
        check_choice("repulsion", repulsion, ["auto", *TIERS])
        check_choice("init", init, ["auto", "multilevel", "random"])
        rng = np.random.default_rng(check_count("seed", seed))
        cap = DEFAULT_MAX_ITER if max_iter is None else check_count("max_iter", max_iter)
        self._parameters = {name: parameter.default for name, parameter in PARAMETERS.items()}
        self._parameters |= defaults
        self._parameters |= check_parameters(parameters, *inspect.signature(Simulation).parameters)
        masses = options.check_masses(nodes.frame, node_mass, topology.degrees())
        given, places = options.check_positions(nodes.ids, {} if positions is None else positions)
        pins = node_set(nodes.frame, [] if pinned is None else pinned)

        gpu, n = topology.gpu, topology.n_nodes
        gpu.require("The layout", _BYTES_PER_NODE * n, largest=_LARGEST_PER_NODE * n)
        level = Level.of(topology, masses)
        radius = level.natural_radius(self._parameters["scaling_ratio"])
        if len(given):
            start = start_around(level.csr, given, places, radius, rng)
        else:
            start = random_start(n, radius, rng)
        if init == "auto":
            init = "multilevel" if n > SMALLEST and not len(pins) else "random"

        self._topology, self._table, self._level = topology, nodes, level
        self._tier, self._max_iter, self._first_pins = choose_tier(level, repulsion), cap, pins
        self._lock, self._arena, self._closed = threading.RLock(), Arena(gpu), False
        # The full graph's buffers wait for the start to end, as contraction needs the room.
        self._stage: MultilevelStart | Run
        if init == "multilevel" and not len(given):
            self._stage = MultilevelStart(level, start, self._parameters, int(seed))
        else:
            self._stage = self._begin(start, tangled=not len(given))
            self._stage.nodes.nudge_if_degenerate(places)

    def _begin(self, positions: NDArray[np.float32], **state: int) -> Run:
        with self._arena.closed_on_failure() as arena:
            run = Run(arena, self._level, self._tier, positions, self._parameters, self._max_iter)
            run.nodes.pin(self._first_pins, True)
            run.nodes.update_state(**state)
        return run

    @contextmanager
    def _open(self) -> Iterator[MultilevelStart | Run]:
        with self._lock:
            if self._closed or self._topology.closed:
                raise RuntimeError("This simulation, or its graph, is closed.")
            yield self._stage

    def _full_run(self) -> Run:
        """The full graph's run. It takes over from a multilevel start, however far that is."""
        if isinstance(start := self._stage, MultilevelStart):
            self._stage = self._begin(start.coordinates(), restless=RESTLESS)
            start.close()
        return cast(Run, self._stage)

    def unfold(self) -> Self:
        """Finish the multilevel start, if one is under way."""
        self._advance_while(lambda: isinstance(self._stage, MultilevelStart))
        return self

    def _advance_while(self, condition: Callable[[], bool]) -> None:
        with Progress("layout") as progress:
            while condition():
                self._advance_once(math.inf)
                progress.update(self.stats["progress"])

    def step(self, n: int = 1) -> Self:
        """Run exactly `n` iterations, settled or not; they have finished on return."""
        left = check_count("n", n)
        self.unfold()
        while left:
            with self._open():
                left -= self._full_run().step(left)
        return self

    def run(self) -> pd.DataFrame:
        """Run until `finished`, and return the positions."""
        self._advance_while(lambda: not self.finished)
        return self.positions

    def advance(self, seconds: float) -> None:
        """Run for about `seconds`, or until `finished`. Slicing a run never changes its result."""
        deadline = time.perf_counter() + seconds
        self._advance_once(seconds)
        while (left := deadline - time.perf_counter()) > seconds / 4 and not self.finished:
            self._advance_once(left)

    def _advance_once(self, seconds: float) -> None:
        with self._open() as stage:
            stage.advance(seconds)
            if isinstance(stage, MultilevelStart) and stage.finished:
                self._full_run()

    @property
    def settled(self) -> bool:
        """Whether the nodes have all but stopped moving."""
        with self._open() as stage:
            return isinstance(stage, Run) and stage.settled

    @property
    def finished(self) -> bool:
        """Whether the layout has settled, or used up `max_iter` since it was last disturbed."""
        with self._open() as stage:
            return isinstance(stage, Run) and not stage.left

    @property
    def stats(self) -> dict[str, Any]:
        """`iterations`, `settled`, `repulsion`, `adapter`, `movement`, `speed` and `progress`."""
        with self._open() as stage:
            stats = {"iterations": 0, "movement": 0.0, "speed": 0.0, "progress": stage.progress}
            if isinstance(stage, Run):
                state = stage.nodes.read_state()
                stats |= {name: state[name].item() for name in ("iterations", "movement", "speed")}
            adapter = self._arena.gpu.adapter.name
            return {**stats, "settled": self.settled, "repulsion": self._tier, "adapter": adapter}

    def coordinates(self) -> NDArray[np.float32]:
        """The positions as a fresh (n, 2) array in the order of the graph's nodes."""
        with self._open() as stage:
            return stage.coordinates()

    @property
    def positions(self) -> pd.DataFrame:
        """`x` and `y` by node id, with `stats` in `.attrs`."""
        with self._open():
            return self._frame(self.coordinates(), **self.stats)

    def forces(self, kind: str) -> pd.DataFrame:
        """The "repulsion", "attraction" or "gravity" on each node at the present positions."""
        check_choice("kind", kind, FORCE_KINDS)
        with self.unfold()._open():
            return self._frame(self._full_run().model.forces(kind))

    def _frame(self, values: NDArray[np.float32], **attrs: object) -> pd.DataFrame:
        x, y = values.T.astype(np.float64, order="C")
        return node_frame(self._table.ids, {"x": x, "y": y}, **attrs)

    @property
    def parameters(self) -> dict[str, float | bool]:
        return dict(self._parameters)

    def set(self, **parameters: float) -> None:
        """Change layout parameters, and reheat."""
        with self._open() as stage:
            changed = self._parameters | check_parameters(parameters)
            stage.configure(changed)
            self._parameters = changed
            self.reheat()

    def reheat(self) -> None:
        """Let a settled layout move again, with a fresh allowance of `max_iter` iterations."""
        with self._open() as stage:
            if isinstance(stage, Run):
                stage.reheat()

    @property
    def pinned(self) -> pd.Index[Any]:
        """The ids of the nodes that the forces do not move."""
        with self._open() as stage:
            pins = stage.nodes.pinned if isinstance(stage, Run) else self._first_pins
            return self._table.ids[pins]

    def pin(self, nodes: object) -> None:
        """Hold `nodes` where they are: an id, ids, a mask, or a boolean node column's name."""
        with self._open():
            numbers = node_set(self._table.frame, nodes)
            self._full_run().nodes.pin(numbers, True)

    def unpin(self, nodes: object = None) -> None:
        """Let `nodes` go, or all of them, and reheat."""
        with self._open():
            everyone = np.ones(len(self._level), bool)
            numbers = node_set(self._table.frame, everyone if nodes is None else nodes)
            self._full_run().nodes.pin(numbers, False)
            self.reheat()

    def move(self, positions: object) -> None:
        """Put nodes, pinned or not, at `positions`, such as `{id: (x, y)}`, and reheat."""
        with self._open():
            numbers, places = options.check_positions(self._table.ids, positions)
            self._full_run().nodes.move(numbers, places)
            self.reheat()

    @property
    def nbytes(self) -> int:
        """The device memory that the simulation holds."""
        stage = self._stage
        return stage.nbytes if isinstance(stage, MultilevelStart) else self._arena.nbytes

    def close(self) -> None:
        """Free the simulation's device memory."""
        with self._lock:
            self._closed = True
            self._arena.close()
            if isinstance(self._stage, MultilevelStart):
                self._stage.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def takes_layout_arguments(method: Method) -> Method:
    """Show `Simulation`'s arguments as those of `method`, in `help()` and tab completion."""
    signature = inspect.signature(method)
    own, _, _, _, *arguments = inspect.signature(Simulation.__init__).parameters.values()
    method.__signature__ = signature.replace(parameters=[own, *arguments])  # type: ignore[attr-defined]
    method.__doc__ = f"{inspect.getdoc(method)}\n{_ARGUMENTS_HELP}"
    return method
