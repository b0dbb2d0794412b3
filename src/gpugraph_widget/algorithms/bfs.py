"""Direction-optimising breadth-first search (Beamer, Asanović and Patterson, SC 2012).

While the frontier is narrow, its nodes look down for unreached neighbours. When it is wide, the
unreached nodes look up for a neighbour in it, and stop at the first. The device chooses each level.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.algorithms.frontier import Rows, Search
from gpugraph_widget.gpu import Arena, Kernel
from gpugraph_widget.primitives import NONE, filled
from gpugraph_widget.topology import LONG_ROW, Csr

BFS = Kernel("algorithms/bfs")(long_row=LONG_ROW)
ALPHA = 14.0
"""A level goes bottom-up only if this many times its edges outnumber the unexplored ones..."""
MIN_BOTTOM_UP = 0.25
"""...and it has this many edges for each node of the graph, all of which must then be looked at."""


@dataclass(frozen=True)
class Levels:
    """`NONE` marks the depth of an unreached node, and its parent or a source's."""

    depth: NDArray[np.uint32]
    parent: NDArray[np.uint32]
    bottom_up_levels: int


def bfs(forward: Csr, backward: Csr, sources: NDArray[np.intp], max_depth: int | None) -> Levels:
    """Search along `forward`; `backward` has the same edges reversed."""
    n = len(forward.degrees)
    windows = []
    for k in range(max(len(forward.windows), len(backward.windows))):
        # The one with fewer windows is padded with its last, with no rows.
        down, up = (min(k, len(csr.windows) - 1) for csr in (forward, backward))
        window = forward.windows[down].arguments() | backward.windows[up].arguments("back_")
        window |= {"back_pieces": backward.pieces[up], "back_piece_count": len(backward.pieces[up])}
        window |= {"rows": 0} if down < k else {}
        window |= {"back_rows": 0, "back_piece_count": 0} if up < k else {}
        windows.append(window)

    with Arena(forward.arena.gpu) as scratch:
        search = Search(scratch, "bfs", Rows(windows, forward.device_degrees, forward.n_entries))
        marks = filled(scratch, 2 * n, NONE)
        plan = search.run(
            BFS,
            np.unique(sources),
            marks=marks,
            max_depth=n if max_depth is None else min(max_depth, n),
            entries=forward.n_entries,
            alpha=ALPHA,
            min_bottom_up=int(MIN_BOTTOM_UP * n),
        )
        depth, parent = marks.read().reshape(2, n)
    return Levels(depth, parent, int(plan["bottom_ups"]))
