"""The messages between kernel and browser. `js/src/wire.ts` is the other side.

Every buffer is a copy, because a large send is read some time after it returns.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.picture.framing import Framing
from gpugraph_widget.sizes import NodeSizes

EDGES_PER_PART = 800_000
"""About 4 MB."""
_FARTHEST = 1e12


class Message(NamedTuple):
    content: dict[str, Any]
    buffers: list[bytes]


def graph_messages(
    sources: NDArray[np.uint32], targets: NDArray[np.uint32], sizes: NodeSizes, adapter: str
) -> Iterator[Message]:
    """The graph's facts, then its edges, which must be sorted by source, in even samples."""
    parts = -(-len(sources) // EDGES_PER_PART)
    facts = {"nodes": len(sizes.levels), "edges": len(sources), "parts": parts, "adapter": adapter}
    yield Message({"kind": "graph", **facts, "radii": sizes.radii}, [sizes.levels.tobytes()])
    for part in range(parts):
        steps = np.diff(sources[part::parts], prepend=np.uint32(0))
        buffers = [_narrowest(steps), _narrowest(targets[part::parts])]
        yield Message({"kind": "edges", "part": part, "count": len(steps)}, buffers)


def _narrowest(values: NDArray[np.uint32]) -> bytes:
    return values.astype(np.min_scalar_type(values.max())).tobytes()


def frame_message(
    facts: Mapping[str, Any], positions: NDArray[np.float32], framing: Framing, coarse: bool
) -> Message:
    """Positions as float32 or, if `coarse`, as 16-bit steps across the box around them."""
    content = {"kind": "frame", **facts, "coarse": coarse, "framing": asdict(framing)}
    if not coarse:
        return Message(content, [positions.tobytes()])
    steps = np.empty(positions.shape, np.uint16)
    for axis in range(2):
        low, high = framing.whole[axis::2]
        steps[:, axis] = np.rint((positions[:, axis] - low) * (65535 / ((high - low) or 1)))
    return Message(content, [steps.tobytes()])


def status_message(facts: Mapping[str, Any]) -> Message:
    """A frame for a layout that has no positions to show."""
    return Message({"kind": "frame", **facts, "coarse": False, "framing": None}, [])


@dataclass(frozen=True)
class Drag:
    serial: int
    node: int
    x: float
    y: float
    release: bool


def read_drag(content: Mapping[object, object], n_nodes: int) -> Drag:
    return Drag(
        serial=read_count(content, "serial"),
        node=read_count(content, "node", below=n_nodes),
        x=_read_coordinate(content, "x"),
        y=_read_coordinate(content, "y"),
        release=content.get("release") is True,
    )


def read_count(content: Mapping[object, object], name: str, below: int = 2**53) -> int:
    value = content.get(name)
    if type(value) is not int or not 0 <= value < below:
        raise ValueError(f"{name} must be a whole number from 0 to {below - 1}, not {value!r}")
    return value


def _read_coordinate(content: Mapping[object, object], name: str) -> float:
    value = content.get(name)
    if not isinstance(value, int | float) or not abs(value) < _FARTHEST:
        raise ValueError(f"{name} must be a coordinate, not {value!r}")
    return float(value)
