"""The state of a layout on the device, which every kernel of an iteration shares."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, constant, cut_short, struct_dtype
from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.space import Points, padded, trimmed

_PINNED, _SATELLITE, _LONE = (
    np.uint32(constant("include/traits", name)) for name in ("PINNED", "SATELLITE", "LONE")
)
_FEW = 16
"""Up to this many nodes are written one by one, which spares a round trip of all of them."""


class Nodes:
    """Positions, masses and pins, and the `RunState` of the shaders."""

    def __init__(
        self, arena: Arena, level: Level, positions: Points, piece_bounds: NDArray[np.integer[Any]]
    ) -> None:
        self.count, self.dim = positions.shape
        self.positions = arena.upload(padded(positions), "f4")
        self.masses = arena.upload(level.masses, "f4")

        traits = np.zeros(self.count + 1, struct_dtype("include/traits", "Traits"))
        traits["first_piece"] = piece_bounds
        self._traits, parts = traits[:-1], level.parts
        self._traits["mass"], self._traits["degree"] = level.masses, level.csr.degrees
        is_lone = parts.spread(parts.sizes == 1)
        self._traits["flags"][parts.satellites] = _SATELLITE | _LONE * is_lone
        self.traits = arena.upload(traits, traits.dtype)

        self._sample = parts.main[:: 1 + level.main_count // 4096]
        self.state = arena.zeros(1, struct_dtype("include/run_state", "RunState"))
        self._state: NDArray[Any] | None = np.zeros(1, self.state.dtype)
        free = self.count - np.count_nonzero(is_lone)
        self.update_state(speed=1, efficiency=1, free=free, **_frame(positions[self._sample]))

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

    def coordinates(self) -> Points:
        return trimmed(self.positions.read())

    def pin(self, numbers: NDArray[np.intp], pinned: bool) -> None:
        if len(numbers):
            flags = self._traits["flags"]
            flags[numbers] = flags[numbers] & ~_PINNED | _PINNED * pinned
            first, last = int(numbers.min()), int(numbers.max())
            self.traits.write(self._traits[first : last + 1], first)
            held = flags[flags & (_PINNED | _LONE) != 0]
            self.update_state(free=self.count - len(held), anchored=(held == _PINNED).any())

    def nudge_if_degenerate(self, places: NDArray[np.floating[Any]]) -> None:
        """Have the next iteration scatter the nodes if two of `places` coincide or all lie flat."""
        if len(places) < 2:
            return
        # Nodes that differ only in depth pass for coincident, and come to no harm.
        points = np.sort(np.ascontiguousarray(places[:, :2], np.float32).view(np.uint64), axis=None)
        narrow, *_, wide = np.linalg.eigvalsh(np.cov(places.T))
        if (points[1:] == points[:-1]).any() or (len(places) > self.dim and narrow < 1e-8 * wide):
            self.update_state(nudge_at=self.read_state()["iterations"] + 1)

    def move(self, numbers: NDArray[np.intp], places: NDArray[np.floating[Any]]) -> None:
        if len(numbers) <= _FEW:
            for number, place in zip(numbers, padded(places), strict=True):
                self.positions.write(place, int(number))
            return
        positions = self.coordinates()
        positions[numbers] = places
        self.move_all(positions)

    def move_all(self, positions: Points) -> None:
        self.positions.write(padded(positions))
        self.update_state(**_frame(positions[self._sample]))


def _frame(sample: Points) -> dict[str, Any]:
    """A first centre and core radius; from then on the device follows them."""
    if not len(sample):
        return {}
    centre = np.median(sample, axis=0)
    reach = np.linalg.norm(sample - centre, axis=1)
    typical = float(np.median(reach[reach > 0])) if reach.any() else 1.0
    return {"centre": np.pad(centre, (0, 4 - len(centre))), "core_radius": max(3 * typical, 1e-6)}
