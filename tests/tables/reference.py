"""What a table means, in plain Python, and ways to read a result back as ids."""

import io

import numpy as np
import pandas as pd


def csv(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


def edge_table(source, target, **others):
    return pd.DataFrame({"source": source, "target": target, **others})


def objects(*values):
    """A column that holds exactly these Python values."""
    return pd.Series(np.fromiter(values, object, len(values)), dtype=object)


def expected_graph(rows, listed=()):
    """The ids in node order, and the pairs that make edges. None is a missing end."""
    listed = list(dict.fromkeys(listed))
    rest = {end for row in rows for end in row} - {None, *listed}
    return listed + sorted(rest), [row for row in rows if None not in row]


def graph_of(tables):
    """The same, from a result."""
    ids = tables.nodes.index.tolist()
    return ids, [(ids[s], ids[t]) for s, t in zip(tables.source, tables.target, strict=True)]


def undirected_edges(tables):
    """`edge_frame`, with the rows grouped as the device groups them."""
    groups = {}
    for row, pair in enumerate(zip(tables.source, tables.target, strict=True)):
        groups.setdefault(tuple(sorted(pair)), []).append(row)
    groups = [groups[pair] for pair in sorted(groups)]
    order = np.array([row for group in groups for row in group], np.uint32)
    return tables.edge_frame(order, np.cumsum([0, *map(len, groups)]).astype(np.uint32))
