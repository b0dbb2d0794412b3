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
from gpugraph_widget.layouts import options
from gpugraph_widget.layouts.iteration import FORCE_KINDS
from gpugraph_widget.layouts.layout import Layout, Setup
from gpugraph_widget.layouts.parameters import (
    PARAMETERS,
    Value,
    Values,
    check_parameters,
    check_served,
)
from gpugraph_widget.layouts.repulsion import CROSSOVERS, TIERS, Tiers
from gpugraph_widget.layouts.run import DEFAULT_MAX_ITER, Run
from gpugraph_widget.progress import Progress
from gpugraph_widget.results import node_frame
from gpugraph_widget.tables import NodeFrame, node_set
from gpugraph_widget.topology import Topology

_ARGUMENTS_HELP = f"""
Args:
    dim: 2 or 3.
    repulsion: "exact", "grid", or "auto", which picks by size.
    crossover: The most nodes for which "auto" is exact; `calibrate()` measures the best.
    seed: Chooses among the possible pictures.
    max_iter: The most iterations to run without a disturbance; {DEFAULT_MAX_ITER} if None.
    init: "multilevel", "random", or "auto": multilevel, unless the graph is tiny or has pins.
    positions: Start positions by id, for all nodes or some. They override `init`.
    pinned: Nodes that the forces do not move.
    node_mass: A number, node column, Series or mapping; by default the model's, from the degree.
""" + "".join(f"    {p.name}: {p.described}\n" for p in PARAMETERS.values())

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
        crossover: int | None = None,
        seed: int = 0,
        max_iter: int | None = None,
        init: str = "auto",
        positions: object = None,
        pinned: object = None,
        node_mass: object = None,
        **parameters: Value,
    ) -> None:
        check_choice("dim", dim, [2, 3])
        check_choice("repulsion", repulsion, ["auto", *TIERS])
        check_choice("init", init, ["auto", "multilevel", "random"])
        if crossover is None:
            crossover = CROSSOVERS[topology.gpu.adapter.tuning][dim]
        setup = Setup(
            int(dim),
            Tiers(repulsion, check_count("crossover", crossover)),
            check_count("seed", seed),
            None if max_iter is None else check_count("max_iter", max_iter),
            init,
            options.check_masses(nodes.frame, node_mass),
        )
        arguments = inspect.signature(Simulation).parameters
        chosen = check_parameters({"method": method, **parameters}, *arguments)
        check_served(chosen)
        start = {} if positions is None else positions
        given = options.check_positions(nodes.ids, start, setup.dim, flat_too=True)
        pins = node_set(nodes.frame, [] if pinned is None else pinned)

        self.dim = setup.dim
        self._topology, self._table, self._gpu = topology, nodes, topology.gpu
        self._last: tuple[NDArray[np.float32], dict[str, Any]] | None = None
        """The coordinates and stats last given, which outlive the device."""
        self._lock, self._closed = threading.RLock(), False
        self._layout = Layout(topology, setup, {**defaults, **chosen}, given, pins)

    @contextmanager
    def _open(self) -> Iterator[Layout]:
        with self._lock:
            if self._closed or self._topology.closed:
                raise RuntimeError("This simulation, or its graph, is closed.")
            yield self._layout

    def unfold(self) -> Self:
        """Finish the multilevel start, if one is under way."""
        self._advance_while(lambda: not isinstance(self._layout.stage, Run))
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
            with self._open() as layout:
                left -= layout.step(left)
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
        with self._open() as layout:
            layout.advance(seconds)

    @property
    def settled(self) -> bool:
        """Whether the nodes have all but stopped moving."""
        with self._open() as layout:
            return isinstance(layout.stage, Run) and layout.stage.settled

    @property
    def finished(self) -> bool:
        """Whether the layout has settled, or used up `max_iter` since it was last disturbed."""
        with self._open() as layout:
            return isinstance(layout.stage, Run) and not layout.stage.left

    @property
    def stats(self) -> dict[str, Any]:
        """Facts about the run, such as `iterations`, `settled`, `repulsion` and `progress`."""
        with self._open() as layout:
            if self.lost and self._last:
                return dict(self._last[1])
            stage, is_separated = layout.stage, self.parameters["prevent_overlap"]
            stats = {"iterations": 0, "movement": 0.0, "speed": 0.0, "progress": stage.progress}
            if isinstance(stage, Run):
                state = stage.nodes.read_state()
                stats |= {name: state[name].item() for name in ("iterations", "movement", "speed")}
            return {
                **stats,
                "settled": self.settled,
                "method": layout.model.name,
                "repulsion": layout.tier,
                "adapter": self._gpu.adapter.name,
                "picture_side": layout.separation.side if is_separated else None,
            }

    def coordinates(self, quick: bool = False) -> NDArray[np.float32]:
        """The positions as a fresh (n, dim) array in the order of the graph's nodes.

        `quick` is for frames of a moving layout: the array is then read-only, and `prevent_overlap`
        repeats its last shifts.
        """
        with self._open() as layout:
            if not (self.lost and self._last):
                self._last = layout.coordinates(quick), self.stats
                self._last[0].flags.writeable = False
            return self._last[0] if quick else self._last[0].copy()

    @property
    def lost(self) -> bool:
        """Whether its device was lost. Only `positions` and `stats`, as last read, then remain."""
        return self._gpu.lost

    @property
    def positions(self) -> pd.DataFrame:
        """`x`, `y` and in space `z` by node id, with `stats` in `.attrs`."""
        with self._open():
            return self._frame(self.coordinates(), **self.stats)

    def forces(self, kind: str) -> pd.DataFrame:
        """The "repulsion", "attraction" or "gravity" on each node at the present positions."""
        check_choice("kind", kind, FORCE_KINDS)
        with self.unfold()._open() as layout:
            return self._frame(layout.forces(kind))

    def _frame(self, values: NDArray[np.float32], **attrs: object) -> pd.DataFrame:
        axes = values.T.astype(np.float64, order="C")
        return node_frame(self._table.ids, dict(zip("xyz", axes, strict=False)), **attrs)

    @property
    def parameters(self) -> dict[str, Any]:
        return dict(self._layout.model.parameters)

    def set(self, **parameters: Value) -> None:
        """Change layout parameters, `method` among them, and reheat."""
        with self._open() as layout:
            layout.configure(self.parameters | check_parameters(parameters))
            self.reheat()

    def resize(self, radii: object) -> None:
        """Give `prevent_overlap` each node's radius, as a fraction of the picture's side."""
        with self._open() as layout:
            layout.separation.resize(options.check_radii(self._table.frame, radii))

    def reheat(self) -> None:
        """Let a settled layout move again, with a fresh allowance of `max_iter` iterations."""
        with self._open() as layout:
            if isinstance(layout.stage, Run):
                layout.stage.reheat()

    @property
    def pinned(self) -> pd.Index[Any]:
        """The ids of the nodes that the forces do not move."""
        with self._open() as layout:
            return self._table.ids[layout.pinned]

    def pin(self, nodes: object) -> None:
        """Hold `nodes` where they are: an id, ids, a mask, or a boolean node column's name."""
        with self._open() as layout:
            layout.pin(node_set(self._table.frame, nodes))

    def unpin(self, nodes: object = None) -> None:
        """Let `nodes` go, or all of them, and reheat."""
        with self._open() as layout:
            layout.unpin(node_set(self._table.frame, layout.pinned if nodes is None else nodes))
            self.reheat()

    def move(self, positions: object) -> None:
        """Put nodes, pinned or not, at `positions`, such as `{id: (x, y)}`, and reheat."""
        with self._open() as layout:
            layout.move(*options.check_positions(self._table.ids, positions, self.dim))
            self.reheat()

    @property
    def nbytes(self) -> int:
        """The device memory that the simulation holds."""
        return self._layout.nbytes

    def close(self) -> None:
        """Free the simulation's device memory."""
        with self._lock:
            self._closed = True
            self._layout.close()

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
