"""NumPy arrays of edges, and SciPy's sparse adjacency matrices."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.tables.networks import Network
from gpugraph_widget.tables.node_table import NodeTable


def edge_array_frame(edges: NDArray[Any]) -> pd.DataFrame:
    """Rows of source, target and perhaps weight; or the fields of a structured array."""
    if edges.dtype.names and edges.ndim == 1:
        return pd.DataFrame(edges)
    if edges.ndim == 2 and edges.shape[1] in (2, 3):
        columns = ["source", "target", "weight"][: edges.shape[1]]
        return pd.DataFrame(edges, columns=columns, copy=False)
    hint = ""
    if edges.ndim == 2 and len(edges) in (2, 3):
        hint = " If each column is an edge, pass its transpose, .T."
    elif edges.ndim == 2 and len(edges) == edges.shape[1]:
        hint = " If it is an adjacency matrix, pass scipy.sparse.coo_array(matrix)."
    raise ValueError(
        "An array of edges has a row for each, of source, target and perhaps weight, but this one "
        f"has the shape {edges.shape}.{hint}"
    )


def from_sparse(matrix: Any, nodes: pd.DataFrame | None, node_id: Hashable) -> Network:
    """An edge from row to column for each entry but zeros. A symmetric matrix is undirected."""
    n = matrix.shape[0]
    if matrix.shape != (n, n):
        raise ValueError(
            f"An adjacency matrix must be square, but this one has the shape {matrix.shape}. If "
            "rows and columns are two kinds of node, pass "
            "scipy.sparse.block_array([[None, matrix], [matrix.T, None]])."
        )
    nodes = pd.DataFrame(index=pd.RangeIndex(n)) if nodes is None else nodes
    _check_rows(NodeTable(nodes, node_id), n)
    matrix = matrix.tocsr(copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    directed, entries = bool((matrix != matrix.T).nnz), matrix.tocoo(copy=False)
    kept = slice(None) if directed else entries.row <= entries.col
    ends = np.column_stack([entries.row[kept], entries.col[kept]])
    weights = {} if matrix.dtype == bool else {"weight": entries.data[kept]}
    attributes = pd.DataFrame(weights, pd.RangeIndex(len(ends)), copy=False)
    return Network(ends, attributes, nodes, node_id, directed)


def _check_rows(table: NodeTable, n: int) -> None:
    """The table's rows are the matrix's, unless its ids suggest otherwise."""
    ids = table.ids
    if len(ids) != n:
        raise ValueError(
            f"The node table must have a row for each of the matrix's {n:,}, in the same order, "
            f"but has {len(ids):,}."
        )
    if ids.dtype.kind in "iu" and ids.between(0, n - 1).all() and not ids.is_monotonic_increasing:
        raise ValueError(
            f"The node table's rows are taken as the matrix's, but {table.place} seems to hold "
            "the row numbers in another order. Sort the table by it or, if the rows are in the "
            "right order, give them other ids."
        )
