"""Degrees, searches and structure, and the class that gathers all the analyses."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
import psutil
from numpy.typing import NDArray

from gpugraph_widget import results
from gpugraph_widget.algorithms import components, cores, forest, paths, triangles
from gpugraph_widget.algorithms.bfs import Levels, bfs
from gpugraph_widget.analyses.centralities import Centralities
from gpugraph_widget.analyses.communities import Communities
from gpugraph_widget.arguments import check_choice, check_count, spell_checked
from gpugraph_widget.gpu import megabytes
from gpugraph_widget.primitives import NONE
from gpugraph_widget.progress import Progress
from gpugraph_widget.tables import locate, map_blocks, map_items


class Analyses(Centralities, Communities):
    """Per-node results are indexed by id, in the order of `nodes`, with facts in `.attrs`."""

    def _sources(self, source: object) -> NDArray[np.intp]:
        numbers = locate(self._ids, source)
        if not len(numbers):
            raise ValueError("There must be at least one source.")
        return numbers

    def degree(self) -> pd.DataFrame:
        """`degree`; also `in_degree` and `out_degree` if directed, and `strength` if weighted.

        A self-loop counts twice, once at each end. `strength` is the sum of the weights.
        """
        topology, n = self.topology, self.topology.n_nodes
        inward, outward = (
            csr.degrees.astype(np.int64) for csr in (topology.incoming(), topology.outgoing())
        )
        if topology.directed:
            inward[topology.loops()] += 1
            outward[topology.loops()] += 1
            columns = {"degree": inward + outward, "in_degree": inward, "out_degree": outward}
        else:
            outward[topology.loops()] += 2
            columns = {"degree": outward}
        if (tables := topology.tables).weighted:
            weights = tables.weights(negative=True)

            def add_up(end: NDArray[np.uint32]) -> NDArray[np.float64]:
                np.add.at(sums := np.zeros(n), end, weights)
                return sums

            out, into = map_items(add_up, (tables.source, tables.target), len(weights))
            return self._result({**columns, "strength": out + into})
        return self._result(columns)

    @spell_checked
    def bfs(
        self, source: object, max_depth: int | None = None, direction: str = "out"
    ) -> pd.DataFrame:
        """Breadth-first `depth` and `parent`, both NA where unreached. Weights play no part.

        Args:
            source: An id, or a list of ids, which all have depth 0.
            max_depth: The last level to reach.
            direction: In a directed graph, follow edges "out", "in", or "both" ways.

        Of several valid parents, the first in `nodes` wins. `.attrs` has `reached` and `max_depth`.
        """
        check_choice("direction", direction, ["out", "in", "both"])
        limit = None if max_depth is None else check_count("max_depth", max_depth)
        levels = self._levels(self._sources(source), limit, direction)
        depth = results.counts_or_na(levels.depth)
        return self._result(
            {"depth": depth, "parent": results.ids_or_na(self._ids, levels.parent)},
            reached=len(depth) - int(np.count_nonzero(levels.depth == NONE)),
            max_depth=int(levels.depth.view(np.int32).max()),
            bottom_up_levels=levels.bottom_up_levels,
        )

    def _levels(self, sources: NDArray[np.intp], limit: int | None, direction: str) -> Levels:
        if direction == "both":
            return bfs(self.topology.undirected(), self.topology.undirected(), sources, limit)
        views = self.topology.outgoing(), self.topology.incoming()
        forward, backward = views if direction == "out" else reversed(views)
        return bfs(forward, backward, sources, limit)

    def triangles(self) -> pd.DataFrame:
        """`triangles` at each node and its `clustering`, ignoring direction and weights.

        `.attrs` has the graph's `total` and `transitivity`.
        """
        counts, clustering, facts = self._triangles()
        return self._result({"triangles": counts, "clustering": clustering}, **facts)

    def _triangles(self) -> tuple[NDArray[np.int64], NDArray[np.float64], dict[str, float]]:
        found, degrees = triangles.triangles(self.topology), self.topology.degrees()
        counts, clustering = np.empty(len(found), np.int64), np.empty(len(found))

        def finish(at: slice) -> tuple[int, int]:
            counts[at] = found[at]
            pairs = np.subtract(degrees[at], 1, out=clustering[at], dtype=np.float64)
            pairs *= degrees[at]
            pairs /= 2
            sums = int(counts[at].sum()), int(pairs.sum())
            np.divide(counts[at], np.maximum(pairs, 1, out=pairs), out=pairs)
            return sums

        sums = map_blocks(finish, len(found))
        corners, pairs = (sum(block[kind] for block in sums) for kind in (0, 1))
        facts = {"total": corners // 3, "transitivity": corners / pairs if corners else 0.0}
        return counts, clustering, facts

    def components(self) -> pd.DataFrame:
        """Each node's weakly connected `component`, numbered from 0 by falling size.

        `.attrs` has their `count` and the `largest` one's size.
        """
        numbers, sizes = components.components(self.topology.undirected())
        return self._result({"component": numbers}, count=len(sizes), largest=int(sizes[:1].sum()))

    def core_number(self) -> pd.DataFrame:
        """Each node's `core`: the largest k for which it is in a subgraph of degrees k or more.

        Self-loops are ignored. In a directed graph, a degree counts edges in and out.
        """
        return self._result({"core": cores.core_numbers(self.topology).astype(np.int64)})

    @spell_checked
    def shortest_paths(self, source: object) -> pd.DataFrame:
        """`distance` from an id, or the nearest of several, and `parent`; inf and NA if unreached.

        Weights are lengths, summed in 32-bit floats; without weights each edge has length 1.
        Negative weights are allowed, but a negative cycle within reach raises ValueError.
        """
        distance, parent = self._shortest_paths(self._sources(source))
        return self._result({"distance": distance, "parent": results.ids_or_na(self._ids, parent)})

    def _shortest_paths(
        self, sources: NDArray[np.intp]
    ) -> tuple[NDArray[np.float64], NDArray[np.uint32]]:
        if lengths := self.topology.lengths():
            with self._naming_cycles():
                return paths.shortest_paths(self.topology.outgoing(), lengths, sources)
        levels = self._levels(sources, None, "out")
        return np.where(levels.depth == NONE, np.inf, levels.depth), levels.parent

    @contextmanager
    def _naming_cycles(self) -> Iterator[None]:
        try:
            yield
        except paths.NegativeCycleError as error:
            ids = [] if error.node is None else self._ids[[error.node]].tolist()
            where = "".join(f" through {one!r}" for one in ids)
            why = (
                ""
                if self.topology.directed
                else " Without directed=True, any negative edge is one."
            )
            raise ValueError(
                f"There is a negative cycle{where}, so paths past it have no least length.{why} "
                "Shift or drop the negative weights, or pass weight=None to count edges."
            ) from None

    def path(self, a: Hashable, b: Hashable) -> list[Hashable]:
        """The ids along a shortest path from `a` to `b`; raises ValueError if there is none."""
        start, end = locate(self._ids, [a, b])
        parent = self._shortest_paths(np.array([start]))[1]
        backwards = [int(end)]
        while parent[backwards[-1]] != NONE and len(backwards) <= len(parent):
            backwards.append(int(parent[backwards[-1]]))
        if backwards[-1] != start:
            raise ValueError(f"There is no path from {a!r} to {b!r}.")
        return self._ids.take(backwards[::-1]).tolist()

    @spell_checked
    def distances(self, sources: object = None) -> pd.DataFrame:
        """The shortest distances from each of `sources`, or all nodes (rows), to each node."""
        n = self.topology.n_nodes
        starts = np.arange(n) if sources is None else locate(self._ids, sources)
        if (size := 8 * len(starts) * n) > (free := psutil.virtual_memory().available):
            raise MemoryError(
                f"A matrix of {len(starts):,} by {n:,} distances takes {megabytes(size)}, and "
                f"{megabytes(free)} of memory is free. Ask for fewer rows with sources=."
            )
        csr, lengths = self.topology.outgoing(), self.topology.lengths()
        matrix, done = np.empty((len(starts), n)), 0
        with self._naming_cycles(), Progress("distances") as progress:
            for rows in paths.distance_rows(csr, lengths, starts):
                matrix[done : done + len(rows)] = rows
                done += len(rows)
                progress.update(done / len(starts))
        index = self._ids.take(starts).rename("source")
        return pd.DataFrame(matrix, index, self._ids.rename("target"), copy=False)

    def minimum_spanning_tree(self) -> pd.DataFrame:
        """The edges of least total weight that connect each component, ignoring direction.

        They are rows of the edge table. Of equal weights, the earlier row wins.
        """
        tables = self.topology.tables
        weights = tables.weights(negative=True) if tables.weighted else None
        rows = forest.spanning_rows(self.topology, weights)
        return tables.row_frame(rows, None if weights is None else weights.take(rows))

    def summary(self) -> pd.Series[Any]:
        """The graph's main figures, by name."""
        topology, n, m = self.topology, self.topology.n_nodes, self.topology.n_edges
        degrees, loops = topology.degrees(), len(topology.loops())
        sizes, facts = components.components(topology.undirected())[1], self._triangles()[2]
        figures = {
            "nodes": n,
            "edges": m,
            "directed": topology.directed,
            "weighted": topology.tables.weighted,
            "self_loops": loops,
            "density": (2 - topology.directed) * m / (n * (n - 1)) if n > 1 else 0.0,
            "mean_neighbours": topology.undirected().n_entries / max(n, 1),
            "max_neighbours": int(degrees.max(initial=0)),
            "isolated": n - int(np.count_nonzero(degrees)),
            "components": len(sizes),
            "largest_component": int(sizes[:1].sum()),
            "triangles": facts["total"],
            "transitivity": facts["transitivity"],
        }
        return pd.Series(figures, dtype=object)
