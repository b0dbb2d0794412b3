"""A layout as it is seen: flat already, or turned to the canvas's first view and flattened."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.picture.framing import Box, framing

_TURN, _TILT = np.pi / 6, np.pi / 9
"""About the y axis, and then about the x axis."""
_VIEW = np.array(
    [
        [np.cos(_TURN), 0, np.sin(_TURN)],
        [np.sin(_TURN) * np.sin(_TILT), np.cos(_TILT), -np.cos(_TURN) * np.sin(_TILT)],
        [-np.sin(_TURN) * np.cos(_TILT), np.sin(_TILT), np.cos(_TURN) * np.cos(_TILT)],
    ],
    np.float32,
)
"""The directions in the layout that point right, up and at the viewer."""


@dataclass(frozen=True, eq=False)
class Plane:
    x: NDArray[np.float32]
    y: NDArray[np.float32]
    box: Box
    """What the picture should show."""
    nearness: NDArray[np.float32] | None = None
    """In 3D, from 0 at the back to 1 at the front."""

    def fading_to(self, far: float) -> NDArray[np.float32] | float:
        """For each node, from 1 at the front to `far` at the back."""
        return 1.0 if self.nearness is None else far + (1 - far) * self.nearness


def projected(
    positions: NDArray[np.float32],
    degrees: NDArray[np.uint32],
    shown: NDArray[np.bool_] | None,
    crop: bool,
) -> Plane:
    """Frames the nodes that are `shown`: their body if `crop`, or else all of them."""
    some = slice(None) if shown is None else shown
    frame = framing(positions[some], degrees[some])
    box = frame.body if crop else frame.whole
    if positions.shape[1] == 2:
        return Plane(positions[:, 0], positions[:, 1], box)
    lows, highs = np.reshape(box, (2, 3)).astype(np.float32)
    framed = np.ones(len(positions), np.bool_) if shown is None else shown.copy()
    for axis, low, high in zip(positions.T, lows, highs, strict=True):
        framed &= (axis >= low) & (axis <= high)
    x, y, z = turned = _VIEW @ positions.T
    if not framed.any():
        return Plane(x, y, (0, 0, 0, 0))
    seen = turned.compress(framed, axis=1)
    (left, bottom, back), (right, top, front) = seen.min(axis=1), seen.max(axis=1)
    # A layout that is nearly flat gets only faint cues.
    depth = max(front - back, (highs - lows).max() / 2) or 1
    nearness = np.clip(1 - (front - z) / depth, 0, 1)
    return Plane(x, y, tuple(map(float, (left, bottom, right, top))), nearness)
