"""Running kernels that include `iteration.wgsl`, until the device finds that they are done."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from gpugraph_widget.algorithms.batches import batches
from gpugraph_widget.gpu import Arena, Dispatch, Kernel, struct_dtype
from gpugraph_widget.progress import Progress

CONVERGED, FAILED, PAUSED = 1, 2, 3
_STATE_WORDS = 20
GROUPS = {"hardware": (1024, 1024), "software": (8192, 64)}
"""The nodes for a workgroup, and the most workgroups."""
_BATCH = {"hardware": 64, "software": 8}
_ENTRIES_AT_FIRST = {"hardware": 1 << 29, "software": 1 << 24}


@dataclass(frozen=True)
class Stopping:
    tol: float
    """With 0, all of `max_iter` are run."""
    max_iter: int


@dataclass(frozen=True)
class Outcome:
    iterations: int
    error: float
    """An estimate, relative to the scores."""
    eigenvalue: float
    converged: bool
    failed: bool
    """There is nothing to converge to."""
    paused: bool
    """The run needs the host's help, and then `resume`."""


class Iteration:
    """The state and the sums of one run over `n` nodes, in buffers that `arena` owns."""

    def __init__(self, arena: Arena, name: str, n: int, stopping: Stopping) -> None:
        self._gpu, self._name, self._n, self._stopping = arena.gpu, name, n, stopping
        nodes, most = GROUPS[arena.gpu.adapter.tuning]
        self._groups = min(-(-n // nodes), most)
        self.state = arena.zeros(_STATE_WORDS)
        self._totals = arena.zeros((self._groups, 8), "f4")
        self._done = 0

    def each_node(self, kernel: Kernel, **arguments: Any) -> Dispatch:
        return self._bind(kernel(concluding=False), self._groups, arguments)

    def conclusion(self, kernel: Kernel, **arguments: Any) -> Dispatch:
        return self._bind(kernel(concluding=True), 1, arguments)

    def _bind(self, kernel: Kernel, groups: int, arguments: dict[str, Any]) -> Dispatch:
        sizes = {"n": self._n, "groups": self._groups, "tol": min(self._stopping.tol, 1e30)}
        buffers = {"state": self.state, "totals": self._totals}
        return self._gpu.bind(kernel, 256 * groups, **sizes, **buffers, **arguments)

    def run(self, work: list[Dispatch], entries: int) -> Outcome:
        """Repeat `work`, which visits so many `entries`."""
        tuning, (tol, max_iter) = self._gpu.adapter.tuning, vars(self._stopping).values()
        first = min(1 + _ENTRIES_AT_FIRST[tuning] // (entries + self._n), 16, _BATCH[tuning])
        with Progress(self._name) as progress:
            for seen in batches(work, self.state, max_iter - self._done, first, _BATCH[tuning]):
                state = np.frombuffer(seen, _state_dtype(), 1)[0]
                if state["stopped"]:
                    break
                error = float(state["error"])
                digits = math.log(error, tol) if 0 < tol < error < 1 else 0
                progress.update(max(digits, state["iterations"] / max_iter))
        return Outcome(
            int(state["iterations"]),
            float(state["error"]),
            float(state["eigenvalue"]) + float(state["eigenvalue_rest"]),
            converged=bool(state["stopped"] == CONVERGED),
            failed=bool(state["stopped"] == FAILED),
            paused=bool(state["stopped"] == PAUSED),
        )

    def resume(self, last: Outcome, eigenvalue: float) -> None:
        """Have the next `run` carry on from the `last`, with a better `eigenvalue`."""
        state, self._done = np.zeros(1, _state_dtype()), last.iterations
        state["iterations"] = state["resumed_at"] = self._done
        state["eigenvalue"] = eigenvalue
        state["eigenvalue_rest"] = eigenvalue - state["eigenvalue"].item()
        self.state.write(state.view(np.uint32))


def _state_dtype() -> np.dtype[np.void]:
    return struct_dtype("include/iteration_state", "State")
