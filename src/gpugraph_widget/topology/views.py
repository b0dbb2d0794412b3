"""One graph's views on the device."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Literal, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.gpu import Arena, Gpu
from gpugraph_widget.tables import Tables
from gpugraph_widget.topology.build import EdgeRows, build_csr, build_weighted_csr
from gpugraph_widget.topology.csr import Csr
from gpugraph_widget.topology.listing import list_edges
from gpugraph_widget.topology.matrix import (
    Matrix,
    Walk,
    host_product,
    plain_matrix,
    weighted_matrix,
    weighted_walk,
)
from gpugraph_widget.topology.oriented import Oriented, orient
from gpugraph_widget.topology.weights import Lengths, Strengths, build_lengths, build_strengths

T = TypeVar("T")
Side = Literal["outgoing", "incoming", "undirected"]


class Topology:
    """Builds each view on first use, and owns them all."""

    def __init__(self, gpu: Gpu, tables: Tables, directed: bool) -> None:
        self._gpu, self.directed, self.n_nodes = gpu, directed, len(tables.nodes)
        self.closed = False
        self.tables = tables
        self.rows = EdgeRows(self.n_nodes, tables.source, tables.target, symmetric=True)
        self._views: dict[str, tuple[Arena, object]] = {}
        self._lock = threading.RLock()

    @property
    def gpu(self) -> Gpu:
        """The device. When one is lost, its views go, to be built again on its successor."""
        if self._gpu.lost:
            with self._lock:
                if self._gpu.lost:
                    self._free_views()
                    self._gpu = self._gpu.alive()
        return self._gpu

    def check_open(self) -> None:
        if self.closed:
            raise RuntimeError("This graph is closed.")

    def view(self, name: str, build: Callable[[Arena], T]) -> T:
        """What `build` returns, built once. A build that fails or is interrupted leaves nothing."""
        with self._lock:
            self.check_open()
            gpu = self.gpu
            if name not in self._views:
                with Arena(gpu).closed_on_failure() as arena:
                    self._views[name] = arena, build(arena)
            return cast(T, self._views[name][1])

    def _side(self, side: Side) -> Side:
        return side if self.directed else "undirected"

    def _rows(self, side: Side, distinct: bool = False) -> EdgeRows:
        side = self._side(side)
        ends = self.edge_ends() if distinct else (self.rows.source, self.rows.target)
        source, target = reversed(ends) if side == "incoming" else ends
        return EdgeRows(self.n_nodes, source, target, symmetric=side == "undirected")

    def _csr(self, side: Side) -> Csr:
        return self.view(self._side(side), lambda arena: build_csr(arena, self._rows(side)))

    def undirected(self) -> Csr:
        """The simple undirected graph."""
        return self._csr("undirected")

    def outgoing(self) -> Csr:
        """Each node's targets."""
        return self._csr("outgoing")

    def incoming(self) -> Csr:
        """Each node's sources."""
        return self._csr("incoming")

    def matrix(self, side: Side) -> Matrix:
        """The adjacency matrix, its transpose, or the weights of both directions summed."""

        def build(arena: Arena) -> Matrix:
            if self.tables.weighted:
                weights = self.tables.weights(negative=False)
                return weighted_matrix(arena, self._csr(side), self._rows(side), weights)
            if self.directed and side == "undirected":
                csr, directions = build_weighted_csr(arena, self._rows(side, distinct=True))
                return plain_matrix(arena, csr, self.loops(), directions)
            return plain_matrix(arena, self._csr(side), self.loops())

        return self.view(f"{self._side(side)} matrix", build)

    def exact_product(self, side: Side, vector: NDArray[np.float64]) -> NDArray[np.float64]:
        """The adjacency matrix or its transpose, in the unit of `matrix`, times `vector`. It is
        worked out on the host in 64 bits, which takes far longer than on the device."""
        if self.tables.weighted:
            weights = self.tables.weights(negative=False) / self.matrix(side).unit
            return host_product(self._rows(side), weights, vector)
        return host_product(self._rows(side, distinct=True), 1.0, vector)

    def volumes(self) -> NDArray[np.float64]:
        """Each node's weight out and in, in the unit of `matrix`. Without direction, a single row
        has half of its weight. Each row sums to the graph's weight."""

        def build(_: Arena) -> NDArray[np.float64]:
            if self.tables.weighted:
                weights = self.tables.weights(negative=False) / self.matrix("undirected").unit
                ends = self.rows.source, self.rows.target
                sums = np.array([np.bincount(end, weights, self.n_nodes) for end in ends], float)
            else:
                sums = np.array([self.outgoing().degrees, self.incoming().degrees], float)
                sums[:, self.loops()] += 1 if self.directed else 2
                sums /= 1 if self.directed else 2
            return sums if self.directed else sums.mean(axis=0, keepdims=True)

        return self.view("volumes", build)

    def walk(self) -> Walk:
        """The random walk that leaves each node along an edge, chosen in proportion to weight."""

        def build(arena: Arena) -> Walk:
            if self.tables.weighted:
                weights = self.tables.weights(negative=False)
                return weighted_walk(arena, self.incoming(), self._rows("incoming"), weights)
            ways = self.outgoing().degrees.astype(np.float32)
            ways[self.loops()] += 1
            factors = np.reciprocal(ways, out=ways, where=ways > 0)
            return Walk(self.matrix("incoming"), arena.upload(factors, "f4"))

        return self.view("walk", build)

    def oriented(self) -> Oriented:
        """The edges of `undirected`, each from its end of lower degree."""
        return self.view("oriented", lambda arena: orient(arena, self.undirected()))

    def strengths(self) -> Strengths | None:
        """The weights of `undirected`, repeats and both directions summed; None if unweighted."""
        if not self.tables.weighted:
            return None
        return self.view(
            "strengths",
            lambda arena: build_strengths(arena, self.rows, self.tables.weights(negative=False)),
        )

    def lengths(self) -> Lengths | None:
        """The weights of `outgoing`, the least of each pair's; None if unweighted."""
        if not self.tables.weighted:
            return None
        rows = self._rows("outgoing")
        return self.view(
            "lengths", lambda arena: build_lengths(arena, rows, self.tables.weights(negative=True))
        )

    def loops(self) -> NDArray[np.uint32]:
        """The nodes that have a self-loop, in rising order."""
        source, target = self.rows.source, self.rows.target
        return self.view("loops", lambda _: np.unique(source[source == target]))

    def degrees(self) -> NDArray[np.uint32]:
        """Each node's number of distinct neighbours other than itself, ignoring direction."""
        return self.undirected().degrees

    @property
    def n_edges(self) -> int:
        """The number of distinct edges, self-loops included."""
        return self.outgoing().n_entries // (1 if self.directed else 2) + len(self.loops())

    def edge_ends(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """The distinct edges, self-loops included, sorted by source and then target."""
        return list_edges(self.outgoing(), self.loops(), self.directed)

    def row_groups(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """The table's row numbers grouped by edge, and the bounds of those groups."""
        source, target = self.rows.source, self.rows.target
        if not self.directed:
            source, target = np.minimum(source, target), np.maximum(source, target)
        keys = source.astype(np.int64) * self.n_nodes + target
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1, append=-2))
        return order.astype(np.uint32), starts.astype(np.uint32)

    def memory_usage(self) -> dict[str, int]:
        """The device bytes of each view that has been built."""
        with self._lock:
            return {name: arena.nbytes for name, (arena, _) in self._views.items() if arena.nbytes}

    def close(self) -> None:
        with self._lock:
            self.closed = True
            self._free_views()

    def _free_views(self) -> None:
        while self._views:
            self._views.popitem()[1][0].close()
