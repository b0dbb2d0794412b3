"""Whatever the constructor was given, as tables in pandas and then as node numbers."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from gpugraph_widget.tables import networks
from gpugraph_widget.tables.arrays import edge_array_frame, from_sparse
from gpugraph_widget.tables.foreign import edge_frame, is_instance, node_frame
from gpugraph_widget.tables.reading import Tables, read_tables


def read_input(
    edges: Any,
    *,
    source: Hashable = None,
    target: Hashable = None,
    weight: Hashable = "auto",
    edge_columns: Sequence[Hashable] | None = None,
    nodes: Any = None,
    node_id: Hashable = None,
    directed: bool | None = None,
) -> tuple[Tables, bool]:
    """The tables, and whether the graph is directed."""
    if directed is not None and directed not in (True, False):
        raise TypeError(f"directed must be True or False, not {directed!r}.")
    if isinstance(edge_columns, str) or not (
        edge_columns is None or pd.api.types.is_list_like(edge_columns)
    ):
        raise TypeError(f"edge_columns must be a list of names, not {edge_columns!r}.")
    edge_columns = None if edge_columns is None else list(edge_columns)
    nodes = None if nodes is None else node_frame(nodes)

    if (network := _network(edges, weight, nodes, node_id)) is not None:
        if source is not None or target is not None:
            raise TypeError("source and target name columns, and a graph or matrix needs neither.")
        directed = network.directed if directed is None else directed
        edges, source, target = network.edge_table(bool(directed)), "source", "target"
        nodes, node_id = network.nodes, network.node_id
    elif isinstance(edges, np.ndarray):
        edges = edge_array_frame(edges)
    else:
        edges = edge_frame(edges, source, target, weight, edge_columns)
    names = {"source": source, "target": target, "weight": weight, "node_id": node_id}
    return read_tables(edges, edge_columns=edge_columns, nodes=nodes, **names), bool(directed)


def _network(
    graph: Any, weight: Hashable, nodes: pd.DataFrame | None, node_id: Hashable
) -> networks.Network | None:
    if any(is_instance(graph, "scipy.sparse", kind) for kind in ("sparray", "spmatrix")):
        return from_sparse(graph, nodes, node_id)
    is_networkx = is_instance(graph, "networkx", "Graph")
    if not is_networkx and not is_instance(graph, "igraph", "Graph"):
        return None
    if nodes is not None:
        raise TypeError(
            "nodes cannot be given with a networkx or igraph graph, which has its own. Add your "
            "columns to the nodes table afterwards."
        )
    if is_networkx:
        return networks.from_networkx(graph, weight, node_id)
    return networks.from_igraph(graph, node_id)
