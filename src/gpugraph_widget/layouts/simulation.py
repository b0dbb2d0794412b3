"""A layout that can be stepped, steered and inspected, by node id."""

from __future__ import annotations

import inspect
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.arguments import check_choice, check_count
from gpugraph_widget.gpu import Arena
from gpugraph_widget.layouts import options
from gpugraph_widget.layouts.forceatlas2 import (
    CALM_MOVEMENT,
    FORCE_KINDS,
    TIERS,
    ForceAtlas2,
    natural_radius,
)
from gpugraph_widget.layouts.parameters import PARAMETERS, check_parameters
from gpugraph_widget.layouts.start import random_start, start_around
from gpugraph_widget.progress import Progress
from gpugraph_widget.results import node_frame
from gpugraph_widget.tables import node_set
from gpugraph_widget.topology import Topology

DEFAULT_MAX_ITER = 3000
_CALM_ITERATIONS = 10
_EXACT_UP_TO = {"hardware": 13_000, "software": 2_000}
_BYTES_PER_NODE, _LARGEST_PER_NODE = 128, 16
_BATCH_SECONDS = 0.1
"""At most about this much work is queued before a wait, so that an interrupt is prompt."""
_ARGUMENTS_HELP = f"""
Args:
    method: "forceatlas2".
    dim: 2.
    repulsion: "exact", "grid", or "auto", which picks by size.
    seed: Chooses the random start.
    max_iter: The most iterations to run without a disturbance; {DEFAULT_MAX_ITER} if None.
    init: "random" or "auto", which is the same.
    positions: Start positions by id, for all nodes or some.
    pinned: Nodes that the forces do not move.
    node_mass: A number, node column, Series or mapping; by default one more than the degree.
""" + "".join(f"    {p.name}: {p.help} Default: {p.default}.\n" for p in PARAMETERS.values())

Method = TypeVar("Method", bound=Callable[..., Any])


class Simulation:
    """A running layout. Get one from `Graph.simulation`; its methods are safe across threads."""

    def __init__(
        self,
        topology: Topology,
        nodes: pd.DataFrame,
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
        check_choice("init", init, ["auto", "random"])
        rng = np.random.default_rng(check_count("seed", seed))
        cap = DEFAULT_MAX_ITER if max_iter is None else check_count("max_iter", max_iter)
        self._parameters = {name: parameter.default for name, parameter in PARAMETERS.items()}
        self._parameters |= check_parameters(parameters, *inspect.signature(Simulation).parameters)
        masses = options.check_masses(nodes, node_mass, topology.degrees())
        given, places = options.check_positions(nodes.index, {} if positions is None else positions)
        pins = node_set(nodes, [] if pinned is None else pinned)

        gpu, n = topology.gpu, len(nodes)
        gpu.require("The layout", _BYTES_PER_NODE * n, largest=_LARGEST_PER_NODE * n)
        radius = natural_radius(topology, masses.sum(), self._parameters["scaling_ratio"])
        if len(given):
            start = start_around(topology.undirected(), given, places, radius, rng)
        else:
            start = random_start(n, radius, rng)
        if repulsion == "auto":
            repulsion = "exact" if n <= _EXACT_UP_TO[gpu.adapter.tuning] else "grid"

        self._topology, self._table, self._max_iter = topology, nodes, cap
        self._lock = threading.RLock()
        with Arena(gpu).closed_on_failure() as self._arena:
            model = ForceAtlas2(self._arena, topology, repulsion, start, masses, self._parameters)
            model.nodes.pin(pins, True)
            model.nodes.nudge_if_degenerate(places)
        self._model: ForceAtlas2 | None = model
        self._heated_at = 0
        self._iteration_seconds = math.inf

    @contextmanager
    def _open(self) -> Iterator[ForceAtlas2]:
        with self._lock:
            if self._model is None or self._topology.closed:
                raise RuntimeError("This simulation, or its graph, is closed.")
            yield self._model

    def step(self, n: int = 1) -> Self:
        """Run exactly `n` iterations, settled or not; they have finished on return."""
        left = check_count("n", n)
        while left:
            left -= self._run_batch(left, _BATCH_SECONDS, stop_when_settled=False)
        return self

    def run(self) -> pd.DataFrame:
        """Run until `finished`, and return the positions."""
        with Progress("layout") as progress:
            while not self.finished:
                self.advance(0.5)
                progress.update(self.stats["progress"])
        return self.positions

    def advance(self, seconds: float) -> None:
        """Run for about `seconds`, or until `finished`. Slicing a run never changes its result."""
        deadline = time.perf_counter() + seconds
        while left := self._iterations_left():
            budget = min(_BATCH_SECONDS, deadline - time.perf_counter())
            self._run_batch(left, budget, stop_when_settled=True)
            if time.perf_counter() + self._iteration_seconds > deadline:
                break

    def _run_batch(self, most: int, seconds: float, stop_when_settled: bool) -> int:
        with self._open() as model:
            if stop_when_settled:  # Iterations queued past the one that settles are wasted time.
                most = min(most, model.schedule.until_review)
            count = max(1, min(most, int(seconds / self._iteration_seconds)))
            began = time.perf_counter()
            for done in range(1, count + 1):
                model.queue_iteration(stop_when_settled)
                # The device starts early, and works while later iterations are recorded.
                if done in (1, 3) or done % 8 == 7:
                    self._arena.gpu.submit()
            settled = self.settled  # This waits for the device.
            if settled and stop_when_settled:
                model.schedule.restart()  # It has counted iterations that the device skipped.
            self._iteration_seconds = (time.perf_counter() - began) / count
            return count

    def _iterations_left(self) -> int:
        with self._open() as model:
            since = int(model.nodes.read_state()["iterations"]) - self._heated_at
            return 0 if self.settled else max(0, self._max_iter - since)

    @property
    def settled(self) -> bool:
        """Whether the nodes have all but stopped moving."""
        with self._open() as model:
            return bool(model.nodes.read_state()["calm"] >= _CALM_ITERATIONS)

    @property
    def finished(self) -> bool:
        """Whether the layout has settled, or used up `max_iter` since it was last disturbed."""
        return not self._iterations_left()

    @property
    def stats(self) -> dict[str, Any]:
        """`iterations`, `settled`, `repulsion`, `adapter`, `movement`, `speed` and `progress`."""
        with self._open() as model:
            state, left = model.nodes.read_state(), self._iterations_left()
            movement = float(state["movement"])
            # Movement falls roughly as a power of the iteration count.
            calmness = min(0.99, CALM_MOVEMENT / movement) if movement else 0.0
            return {
                "iterations": int(state["iterations"]),
                "settled": self.settled,
                "repulsion": model.tier.name,
                "adapter": self._arena.gpu.adapter.name,
                "movement": movement,
                "speed": float(state["speed"]),
                "progress": max(calmness, 1 - left / self._max_iter) if left else 1.0,
            }

    def coordinates(self) -> NDArray[np.float32]:
        """The positions as a fresh (n, 2) array in the order of the graph's nodes."""
        with self._open() as model:
            return model.nodes.positions.read()

    @property
    def positions(self) -> pd.DataFrame:
        """`x` and `y` by node id, with `stats` in `.attrs`."""
        with self._open():
            return self._frame(self.coordinates(), **self.stats)

    def forces(self, kind: str) -> pd.DataFrame:
        """The "repulsion", "attraction" or "gravity" on each node at the present positions."""
        check_choice("kind", kind, FORCE_KINDS)
        with self._open() as model:
            return self._frame(model.forces(kind))

    def _frame(self, values: NDArray[np.float32], **attrs: object) -> pd.DataFrame:
        x, y = values.T.astype(np.float64, order="C")
        return node_frame(self._table.index, {"x": x, "y": y}, **attrs)

    @property
    def parameters(self) -> dict[str, float | bool]:
        return dict(self._parameters)

    def set(self, **parameters: float) -> None:
        """Change layout parameters, and reheat."""
        with self._open() as model:
            changed = self._parameters | check_parameters(parameters)
            model.configure(changed)
            self._parameters = changed
            self.reheat()

    def reheat(self) -> None:
        """Let a settled layout move again, with a fresh allowance of `max_iter` iterations."""
        with self._open() as model:
            model.nodes.update_state(calm=0, movement=0)
            model.schedule.restart()
            self._heated_at = int(model.nodes.read_state()["iterations"])

    @property
    def pinned(self) -> pd.Index[Any]:
        """The ids of the nodes that the forces do not move."""
        with self._open() as model:
            return self._table.index[model.nodes.pinned]

    def pin(self, nodes: object) -> None:
        """Hold `nodes` where they are: an id, ids, a mask, or a boolean node column's name."""
        with self._open() as model:
            model.nodes.pin(node_set(self._table, nodes), True)

    def unpin(self, nodes: object = None) -> None:
        """Let `nodes` go, or all of them, and reheat."""
        with self._open() as model:
            everyone = np.flatnonzero(model.nodes.pinned)
            model.nodes.pin(everyone if nodes is None else node_set(self._table, nodes), False)
            self.reheat()

    def move(self, positions: object) -> None:
        """Put nodes, pinned or not, at `positions`, such as `{id: (x, y)}`, and reheat."""
        with self._open() as model:
            model.nodes.move(*options.check_positions(self._table.index, positions))
            self.reheat()

    @property
    def nbytes(self) -> int:
        """The device memory that the simulation holds."""
        return self._arena.nbytes

    def close(self) -> None:
        """Free the simulation's device memory."""
        with self._lock:
            self._model = None
            self._arena.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def takes_layout_arguments(method: Method) -> Method:
    """Show `Simulation`'s arguments as those of `method`, in `help()` and tab completion."""
    signature = inspect.signature(method)
    own, _, _, *arguments = inspect.signature(Simulation.__init__).parameters.values()
    method.__signature__ = signature.replace(parameters=[own, *arguments])  # type: ignore[attr-defined]
    method.__doc__ = f"{inspect.getdoc(method)}\n{_ARGUMENTS_HELP}"
    return method
