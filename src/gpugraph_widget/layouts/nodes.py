"""The state of a layout on the device, which every kernel of an iteration shares."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, cut_short, struct_dtype

_PINNED, _SATELLITE = np.uint32(1), np.uint32(2)
_FEW = 16
"""Up to this many nodes are written one by one, which spares a round trip of all of them."""


class Nodes:
    """Positions, masses and pins, and the `RunState` of the shaders."""

    def __init__(
        self,
        arena: Arena,
        positions: NDArray[np.floating[Any]],
        masses: NDArray[np.floating[Any]],
        satellites: NDArray[np.bool_],
        piece_bounds: NDArray[np.integer[Any]],
    ) -> None:
        self.count = len(positions)
        self.positions = arena.upload(positions, "f4")
        self.masses = arena.upload(masses, "f4")

        self._traits = np.zeros(self.count, struct_dtype("include/forces", "Traits"))
        self._traits["mass"], self._traits["flags"] = masses, satellites * _SATELLITE
        self._traits["first_piece"], self._traits["end_piece"] = piece_bounds[:-1], piece_bounds[1:]
        self.traits = arena.upload(self._traits, self._traits.dtype)

        self.state = arena.zeros(1, struct_dtype("include/run_state", "RunState"))
        self._state: NDArray[Any] | None = np.zeros(1, self.state.dtype)
        self.update_state(speed=1, efficiency=1, **_frame(positions))

    def read_state(self) -> np.void:
        """The `RunState`, once all queued iterations have finished."""
        if self._state is None:
            self._state = self.state.read()
        state: np.void = self._state[0]
        if state["overrun"]:
            raise cut_short("A layout with so many nodes almost on one spot")
        return state

    def forget_state(self) -> None:
        """To be called before queueing work that changes the `RunState`."""
        self._state = None

    def update_state(self, **fields: Any) -> None:
        state = np.array([self.read_state()])
        for name, value in fields.items():
            state[name] = value
        self.state.write(state)
        self._state = state

    @property
    def pinned(self) -> NDArray[np.bool_]:
        return np.asarray(self._traits["flags"] & _PINNED, bool)

    def pin(self, numbers: NDArray[np.intp], pinned: bool) -> None:
        if len(numbers):
            flags = self._traits["flags"]
            flags[numbers] = flags[numbers] & ~_PINNED | _PINNED * pinned
            first, last = int(numbers.min()), int(numbers.max())
            self.traits.write(self._traits[first : last + 1], first)

    def nudge_if_degenerate(self, places: NDArray[np.float64]) -> None:
        """If two of `places` coincide, or all lie on a line, have the next iteration part them."""
        if len(places) < 2:
            return
        points = np.sort(np.ascontiguousarray(places, np.float32).view(np.uint64), axis=None)
        narrow, wide = np.linalg.eigvalsh(np.cov(places.T))
        if (points[1:] == points[:-1]).any() or (len(places) > 2 and narrow < 1e-8 * wide):
            self.update_state(nudge_at=self.read_state()["iterations"] + 1)

    def move(self, numbers: NDArray[np.intp], places: NDArray[np.float64]) -> None:
        self.nudge_if_degenerate(places)
        if len(numbers) <= _FEW:
            for number, place in zip(numbers, places, strict=True):
                self.positions.write(place, int(number))
            return
        positions = self.positions.read()
        positions[numbers] = places
        self.positions.write(positions)
        self.update_state(**_frame(positions))


def _frame(positions: NDArray[np.floating[Any]]) -> dict[str, Any]:
    """A first centre and core radius; from then on the device follows them."""
    if not len(positions):
        return {}
    sample = positions[:: 1 + len(positions) // 4096]
    centre = np.median(sample, axis=0)
    reach = np.linalg.norm(sample - centre, axis=1)
    typical = float(np.median(reach[reach > 0])) if reach.any() else 1.0
    return {"centre": centre, "core_radius": max(3 * typical, 1e-6)}
