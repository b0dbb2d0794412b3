"""How far the centralities and communities are from SciPy's and igraph's.

`python -m benchmarks.agreement [name ...]` takes generated graphs or public ones, by default all of
the latter. Each score's error is the largest, over the largest score; `pagerank L1` is the sum.
`modularity` is the worst of three seeds, and the next two columns are that less igraph's Leiden's,
with its default of two iterations and run to the end. `repeats` says whether a second graph from
the same table gave the same bits for every call. `--only` picks among the three parts.
"""

from __future__ import annotations

import argparse

import numpy as np
import pandas as pd

from benchmarks import public, references
from benchmarks.centralities import build, our_calls
from benchmarks.report import report
from gpugraph_widget import Graph

SOURCES = 32


def error(found: pd.DataFrame | pd.Series, expected: np.ndarray) -> float:
    return float(np.abs(found.to_numpy().T - expected).max() / np.max(expected))


def pagerank(graph: Graph) -> dict[str, float]:
    found = graph.pagerank()["pagerank"]
    expected = references.power_pagerank(references.adjacency(graph))
    return {"pagerank L1": np.abs(found - expected).sum(), "pagerank": error(found, expected)}


def scores(graph: Graph) -> dict[str, float]:
    matrix, katz = references.adjacency(graph), graph.katz(normalized=False)
    eigenvector = references.arpack_eigenvector(matrix)[0]
    hits = references.arpack_hits(matrix) if graph.directed else eigenvector / eigenvector.sum()
    return {
        "katz": error(katz, references.series_katz(matrix, katz.attrs["alpha"])),
        "eigenvector": error(graph.eigenvector(), eigenvector),
        "hits": error(graph.hits(), np.array(hits)),
        "betweenness": error(
            graph.betweenness(SOURCES), references.sampled_betweenness(graph, SOURCES)
        ),
        "closeness": error(graph.closeness(SOURCES), references.sampled_closeness(graph, SOURCES)),
    }


def communities(graph: Graph) -> dict[str, float]:
    found = min((graph.communities(seed=seed) for seed in range(3)), key=_modularity)
    labels = found["community"].tolist()
    true = references.peer_of(graph, graph.directed).modularity(labels, "weight")
    return {
        "modularity": true,
        "less Leiden": true - references.leiden_modularity(graph),
        "to the end": true - references.leiden_modularity(graph, iterations=-1),
        "misreported by": abs(_modularity(found) - true),
    }


def _modularity(found: pd.DataFrame) -> float:
    return found.attrs["modularity"]


def repeats(one: Graph, other: Graph) -> bool:
    pairs = zip(our_calls(one, SOURCES).values(), our_calls(other, SOURCES).values(), strict=True)
    return all(first().equals(second()) for first, second in pairs)


def main() -> None:
    parts = {part.__name__: part for part in (pagerank, scores, communities)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(public.figures()))
    parser.add_argument("--only", choices=parts)
    arguments, rows = parser.parse_args(), {}
    for name in arguments.names:
        with build(name) as graph:
            rows[name] = {}
            for part in [arguments.only] if arguments.only else parts:
                rows[name] |= parts[part](graph)
            if not arguments.only:
                with build(name) as again:
                    rows[name]["repeats"] = repeats(graph, again)
    report(pd.DataFrame.from_dict(rows, orient="index"))


if __name__ == "__main__":
    main()
