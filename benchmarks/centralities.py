"""Milliseconds from the call of a centrality or of community detection to its DataFrame.

`python -m benchmarks.centralities [name ...]` takes generated graphs or public ones; with
`--igraph` it times igraph's nearest call too. `first` is the first call on a graph, `warm` the
median of later ones, and `cpu` their processor time over all threads. Betweenness and closeness
take 256 sources, or with `--exact` all of them. `each` is the warm time for an iteration; in
`pagerank_100`, which runs exactly 100, the cost of the call itself counts for less.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
import pandas as pd

from benchmarks import public, references
from benchmarks.graphs import SUITE, communities
from benchmarks.report import report, seconds
from gpugraph_widget import Graph

SOURCES = 256
SAMPLED = ["betweenness", "closeness"]
WALKS = ["pagerank", "pagerank_100", "hits", "eigenvector", "katz"]
METHODS = [*WALKS, *SAMPLED, "label_propagation", "communities"]
Calls = dict[str, Callable[[], pd.DataFrame]]


@lru_cache(1)
def _generated(name: str) -> pd.DataFrame:
    return SUITE[name]()


def build(name: str) -> Graph:
    return Graph(_generated(name)) if name in SUITE else public.graph(name)


def our_calls(graph: Graph, k: int | None) -> Calls:
    special = {method: partial(getattr(graph, method), k) for method in SAMPLED}
    special["pagerank_100"] = partial(graph.pagerank, tol=0, max_iter=100)
    return {method: special.get(method) or getattr(graph, method) for method in METHODS}


def igraph_calls(graph: Graph, k: int | None) -> dict[str, Callable[[], object]]:
    """They return lists. igraph has no Katz centrality."""
    peer, plain = (references.peer_of(graph, directed) for directed in (graph.directed, False))
    weights = "weight" if graph.weighted else None
    sources = None if k is None else references.sample(graph.n_nodes, min(k, graph.n_nodes))[0]
    return {
        "pagerank": partial(peer.pagerank, weights=weights),
        "hits": partial(peer.authority_score, weights),
        "eigenvector": partial(peer.eigenvector_centrality, weights=weights),
        "betweenness": partial(peer.betweenness, sources=sources),
        "closeness": partial(peer.closeness, sources, "in"),
        "label_propagation": partial(plain.community_label_propagation, weights),
        "communities": partial(plain.community_leiden, "modularity", weights),
    }


def warm_ms(call: Callable[[], object]) -> np.ndarray:
    """Wall and processor time: the medians of seven calls, or of those begun within 3 s."""
    times, began = [], time.perf_counter()
    while len(times) < 7 and time.perf_counter() - began < 3:
        cpu = time.process_time()
        times.append((seconds(call), time.process_time() - cpu))
    return 1e3 * np.median(times, axis=0)


def measure(name: str, methods: list[str], k: int | None, with_igraph: bool) -> pd.DataFrame:
    rows = {}
    with Graph(communities(2000, 20_000)[0]) as small:
        for method in methods:
            our_calls(small, SOURCES)[method]()  # Compiles the kernels, once in a process.
    for method in methods:
        with build(name) as graph:
            call, began = our_calls(graph, k)[method], time.perf_counter()
            facts = call().attrs
            row = rows[method] = {"first": 1e3 * (time.perf_counter() - began)}
            row["warm"], row["cpu"] = warm_ms(call)
            if "iterations" in facts:
                row["iterations"] = facts["iterations"]
                row["each"] = row["warm"] / facts["iterations"]
            if with_igraph and (peer := igraph_calls(graph, k).get(method)):
                row["igraph"], row["igraph cpu"] = warm_ms(peer)
                row["over igraph"] = row["warm"] / row["igraph"]
    return pd.DataFrame.from_dict(rows, orient="index")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["communities_1M"])
    parser.add_argument("--only", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--exact", action="store_true")
    parser.add_argument("--igraph", action="store_true")
    arguments = parser.parse_args()
    options = arguments.only, None if arguments.exact else SOURCES, arguments.igraph
    report(pd.concat({name: measure(name, *options) for name in arguments.names}))


if __name__ == "__main__":
    main()
