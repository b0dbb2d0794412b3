"""Attraction along the edges, as a gather over CSR rows with long rows cut into pieces."""

from __future__ import annotations

import math

import numpy as np

from gpugraph_widget.gpu import Arena, Dispatch, Kernel
from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.models import Model
from gpugraph_widget.layouts.nodes import Nodes

ATTRACT = Kernel("layouts/attract")
_PIECE = 4096
_TURNS = 32
"""A row is long when each of its lanes would have more entries than this."""
_TYPICAL_WEIGHTS = (0.1, 100.0)
"""Weights whose geometric mean lies outside this range are scaled together into it."""


class Attraction:
    """Fills `pulls`: a slot per node, then one per piece, which `piece_bounds` gives to nodes."""

    def __init__(self, arena: Arena, level: Level) -> None:
        self._gpu, n = arena.gpu, len(level)
        self._strengths = level.strengths
        csr = level.csr
        self._windows = csr.windows
        # A software adapter has no idle lanes to fill, and pays dearly for barriers.
        software = self._gpu.adapter.tuning == "software"
        self._lanes = 1 if software or csr.n_entries < 6 * n else 4
        self._long_row = _PIECE if software else _TURNS * max(self._lanes, 2)
        pieces = [window.cut(self._long_row, _PIECE) for window in csr.windows]
        self._pieces = [arena.upload(table) for table in pieces]
        owners = [w.first_row + table[:, 0] for w, table in zip(csr.windows, pieces, strict=True)]
        gaps = np.diff(np.concatenate([[-1], *owners, [n]]))
        self.piece_bounds = np.repeat(np.arange(n, n + len(gaps), dtype=np.uint32), gaps)
        self.pulls = arena.zeros((int(self.piece_bounds[-1]), 4), "f4")

    def bind(self, nodes: Nodes, model: Model) -> list[Dispatch]:
        influence = model.parameters["edge_weight_influence"]
        strengths = self._strengths if influence else None
        scale = 1.0
        if strengths:
            low, high = map(math.log, _TYPICAL_WEIGHTS)
            scale = math.exp(min(max(influence * math.log(strengths.unit), low), high))
        kernel = ATTRACT(
            unroll=1 if self._gpu.adapter.tuning == "software" else 4,
            lanes=self._lanes,
            long_row=self._long_row,
            method=model.name,
            dim=nodes.dim,
            linlog=model.linlog,
            weighted=bool(strengths),
            proportional=influence == 1 or not strengths,
        )
        return [
            self._gpu.bind(
                kernel,
                256 * len(pieces) + self._lanes * window.n_rows,
                pieces=pieces,
                positions=nodes.positions,
                pulls=self.pulls,
                n_pieces=len(pieces),
                first_piece_slot=self.piece_bounds[window.first_row],
                influence=influence,
                weight_scale=scale,
                **kernel.pick(model.parameters),
                **window.arguments(),
                **({"weights": strengths.windows[k]} if strengths else {}),
            )
            for k, (window, pieces) in enumerate(zip(self._windows, self._pieces, strict=True))
        ]
