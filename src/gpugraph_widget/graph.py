"""`Graph`: ids in, DataFrames out."""

from __future__ import annotations

import weakref
from collections.abc import Hashable, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import Any, Self

import pandas as pd

from gpugraph_widget.analyses import Analyses
from gpugraph_widget.arguments import spell_checked
from gpugraph_widget.exports import as_networkx
from gpugraph_widget.gpu import Gpu
from gpugraph_widget.layouts.parameters import DEFAULTS, Values
from gpugraph_widget.layouts.simulation import Simulation, takes_layout_arguments
from gpugraph_widget.primitives import open_gpu
from gpugraph_widget.tables import NodeFrame, read_input
from gpugraph_widget.topology import Topology


class Graph(Analyses):
    """A graph that lives on a GPU, or on a software adapter where there is none.

    Args:
        edges: A table with one row per edge, of pandas, Polars, Arrow, DuckDB or Dask. Or a
            networkx or igraph graph, a SciPy sparse matrix, or a NumPy array of pairs.
        source, target: Its two columns of node ids, if their names do not tell.
        weight: Its weight column. "auto" takes one named weight; None takes none.
        edge_columns: Its other columns to keep: by default all, or none of a lazy table's.
        nodes: A table with one row per node, for attributes and nodes without edges.
        node_id: Its id column, if that is not `id`, `node` or the index.
        directed: Whether a to b and b to a are different edges. By default they are not, unless
            `edges` is a directed graph or a matrix that is not symmetric.
        device: "gpu", "cpu", or a part of an adapter's name. By default the environment variable
            GPUGRAPH_DEVICE decides, or else the best adapter is taken.
    """

    @spell_checked
    def __init__(
        self,
        edges: Any,
        *,
        source: Hashable = None,
        target: Hashable = None,
        weight: Hashable = "auto",
        edge_columns: Sequence[Hashable] | None = None,
        nodes: Any = None,
        node_id: Hashable = None,
        directed: bool | None = None,
        device: str | int | Gpu | None = None,
    ) -> None:
        self._tables, directed = read_input(
            edges,
            source=source,
            target=target,
            weight=weight,
            edge_columns=edge_columns,
            nodes=nodes,
            node_id=node_id,
            directed=directed,
        )
        self._topology = Topology(open_gpu(device), self._tables, directed)
        self._nodes = NodeFrame(self._tables.nodes)
        self._n_edges = self.topology.n_edges
        self._simulations: weakref.WeakSet[Simulation] = weakref.WeakSet()

    @property
    def topology(self) -> Topology:
        return self._topology

    @property
    def nodes(self) -> pd.DataFrame:
        """The nodes' attributes by id. Every per-node result has its rows in this order.

        Columns that you add can be named in `pinned` and `node_mass`.
        """
        return self._nodes.frame

    @cached_property
    def edges(self) -> pd.DataFrame:
        """One row per distinct edge, with the weights of repeated rows summed."""
        return self._tables.edge_frame(*self.topology.row_groups())

    @property
    def n_nodes(self) -> int:
        return self.topology.n_nodes

    @property
    def n_edges(self) -> int:
        """The number of distinct edges, self-loops included."""
        return self._n_edges

    @property
    def directed(self) -> bool:
        return self.topology.directed

    @property
    def weighted(self) -> bool:
        return self._tables.weighted

    @property
    def adapter(self) -> str:
        """The name of the adapter that holds the graph."""
        return self.topology.gpu.adapter.name

    @property
    def closed(self) -> bool:
        return self.topology.closed

    @takes_layout_arguments
    def layout(self, method: str = "forceatlas2", **arguments: Any) -> pd.DataFrame:
        """Lay the graph out until it settles, and return `x`, `y` and any `z` by node id."""
        with self.begin_simulation(None, method=method, **arguments) as simulation:
            return simulation.run()

    @takes_layout_arguments
    def simulation(self, method: str = "forceatlas2", **arguments: Any) -> Simulation:
        """A layout at its start, to step and steer."""
        with ExitStack() as on_failure:
            simulation = on_failure.enter_context(
                self.begin_simulation(None, method=method, **arguments)
            )
            simulation.unfold()
            on_failure.pop_all()
        return simulation

    def begin_simulation(
        self, nodes: NodeFrame | None = None, defaults: Values | None = None, /, **arguments: Any
    ) -> Simulation:
        """Like `simulation`, but the multilevel start is left for `advance`, to be watched.

        Column names refer to `nodes`, and parameters left out take `defaults`, if those are given.
        """
        defaults = defaults or DEFAULTS
        arguments.setdefault("method", defaults["method"])
        simulation = Simulation(self.topology, nodes or self._nodes, defaults, **arguments)
        self._simulations.add(simulation)
        return simulation

    def to_networkx(self, positions: pd.DataFrame | None = None) -> Any:
        """A networkx graph with the columns of `nodes`, `edges` and any layout as attributes.

        To include a result, add it to `nodes` first. A `GraphWidget` also exports its picture.
        """
        return as_networkx(self.nodes, self.edges, self.directed, positions)

    def memory_usage(self) -> pd.Series[int]:
        """Bytes of device memory, for each view of the graph built so far and its open layouts."""
        usage = self.topology.memory_usage()
        if layouts := sum(simulation.nbytes for simulation in list(self._simulations)):
            usage["layouts"] = layouts
        return pd.Series(usage, dtype="int64", name="bytes")

    def close(self) -> None:
        """Free the device memory of the graph and its simulations."""
        for simulation in list(self._simulations):
            simulation.close()
        self.topology.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        kind = "directed " if self.directed else ""
        return f"<Graph: {self.n_nodes:,} nodes, {self.n_edges:,} {kind}edges>"
