"""Milliseconds from an analysis's call to its DataFrame, with the graph on the device.

`python -m benchmarks.analyses [name ...]` takes generated graphs or public ones; with `--igraph`
it times igraph too. Weights are uniform in [0.1, 10), and searches start at the largest hub.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
import pandas as pd

from benchmarks import public
from benchmarks.graphs import SUITE, uniform
from benchmarks.report import report, seconds
from gpugraph_widget import Graph

TINY = "34_nodes"
Calls = dict[str, Callable[[], object]]


def weighted_edges(name: str) -> pd.DataFrame:
    generators = SUITE | {TINY: lambda: uniform(34, 78)}
    edges = generators[name]() if name in generators else public.load(name)[0]
    return edges.assign(weight=np.random.default_rng(0).uniform(0.1, 10, len(edges)))


def our_calls(graph: Graph) -> Calls:
    hub = graph.nodes.index[graph.topology.degrees().argmax()]
    return {
        "bfs": partial(graph.bfs, hub),
        "triangles": graph.triangles,
        "components": graph.components,
        "shortest_paths": partial(graph.shortest_paths, hub),
        "core_number": graph.core_number,
        "minimum_spanning_tree": graph.minimum_spanning_tree,
        "degree": graph.degree,
    }


def igraph_calls(graph: Graph) -> Calls:
    """The nearest calls; they return lists, and its shortest paths have no parents."""
    import igraph

    ends = [graph.nodes.index.get_indexer(graph.edges[end]) for end in ("source", "target")]
    weights = {"weight": graph.edges["weight"].tolist()}
    peer = igraph.Graph(graph.n_nodes, np.column_stack(ends), edge_attrs=weights)
    peer.simplify(combine_edges="min")
    hub = int(graph.topology.degrees().argmax())
    return {
        "bfs": partial(peer.bfs, hub),
        "triangles": peer.transitivity_local_undirected,
        "components": peer.connected_components,
        "shortest_paths": partial(peer.distances, hub, weights="weight"),
        "core_number": peer.coreness,
        "minimum_spanning_tree": partial(peer.spanning_tree, weights="weight", return_tree=False),
    }


def warm_ms(call: Callable[[], object]) -> float:
    return 1e3 * median(seconds(call) for _ in range(7))


def measure(edges: pd.DataFrame, with_igraph: bool) -> pd.DataFrame:
    rows = {}
    with Graph(edges) as graph:
        peer = igraph_calls(graph) if with_igraph else {}
        for name, call in our_calls(graph).items():
            call()  # Compiles the kernels, which happens once in a process.
            with Graph(edges) as fresh:
                first = 1e3 * seconds(our_calls(fresh)[name])
                built = fresh.memory_usage().index.drop("undirected")
            rows[name] = {"warm": warm_ms(call), "first": first, "builds": " ".join(built)}
            if name in peer:
                rows[name]["igraph"] = warm_ms(peer[name])
    return pd.DataFrame.from_dict(rows, orient="index")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["rmat", "communities_1M", "lattice", TINY])
    parser.add_argument("--igraph", action="store_true")
    arguments = parser.parse_args()
    tables = {name: measure(weighted_edges(name), arguments.igraph) for name in arguments.names}
    report(pd.concat(tables))


if __name__ == "__main__":
    main()
