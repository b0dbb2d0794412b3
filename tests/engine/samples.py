import numpy as np
import pandas as pd
from hypothesis import strategies as st

from benchmarks.graphs import communities


def table(*pairs, **columns):
    return pd.DataFrame(list(pairs), columns=["source", "target"], dtype=np.int64).assign(**columns)


def clustered(nodes, seed=0, weighted=False):
    """Communities with hubs, loops and repeats."""
    edges = communities(nodes, 4 * nodes, seed)[0]
    weights = np.random.default_rng(seed).uniform(0.1, 10, len(edges))
    return edges.assign(weight=weights) if weighted else edges


def with_debris(edges, pairs=10):
    first = edges[["source", "target"]].max().max() + 1
    extra = table(*((first + 2 * k, first + 2 * k + 1) for k in range(pairs)))
    return pd.concat([edges, extra.reindex(columns=edges.columns, fill_value=1)], ignore_index=True)


def scattered(n, scale=100, seed=0, dim=2):
    """Positions that 32 bits hold exactly."""
    return np.random.default_rng(seed).normal(0, scale, (n, dim)).astype("f4").astype(float)


@st.composite
def edge_tables(draw):
    """Small multigraphs with loops, repeats, zero weights and gaps in their ids."""
    node = st.integers(0, draw(st.integers(0, 30)))
    pairs = draw(st.lists(st.tuples(node, node), max_size=80))
    weight = st.sampled_from([0, 0.5, 1, 3, 7.25])
    return table(*pairs, weight=np.array([draw(weight) for _ in pairs], float))
