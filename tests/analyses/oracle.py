"""Test graphs, and the right answers for them from networkx."""

from dataclasses import dataclass

import networkx as nx
import numpy as np
import pandas as pd
from hypothesis import strategies as st

from gpugraph_widget import Graph
from tests.engine.samples import clustered, table


@dataclass
class Case:
    edges: pd.DataFrame
    nodes: list
    directed: bool

    def graph(self, **options):
        nodes = pd.DataFrame({"id": self.nodes})
        return Graph(self.edges, nodes=nodes, directed=self.directed, **options)

    def networkx(self, merge="min"):
        """With each pair's weights merged."""
        multi = (nx.MultiDiGraph if self.directed else nx.MultiGraph)()
        multi.add_nodes_from(self.nodes)
        multi.add_weighted_edges_from(self.edges.itertuples(index=False))
        graph = nx.DiGraph(multi) if self.directed else nx.Graph(multi)
        for u, v, data in graph.edges(data=True):
            weights = [row["weight"] for row in multi[u][v].values()]
            data["weight"] = min(weights) if merge == "min" else sum(weights)
        return graph

    def simple(self):
        graph = nx.Graph(self.networkx())
        graph.remove_edges_from(list(nx.selfloop_edges(graph)))
        return graph


@st.composite
def cases(draw, weights=(0.25, 1, 2, 3, 7.5)):
    """Small graphs with loops, repeats and lone nodes, whose nodes are not in the order of their
    ids. Sums of the weights are exact in 32 bits, so ties are true ties."""
    n = draw(st.integers(1, 40))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = int(n * draw(st.sampled_from([0, 0.6, 1.2, 3, 12])))
    edges = table(*rng.integers(n, size=(rows, 2)), weight=rng.choice(weights, rows) * 1.0)
    return Case(edges, rng.permutation(n).tolist(), draw(st.booleans()))


def large_case(directed, nodes=3000):
    """Communities, a hub of several pieces at the last node, a long tail and lone nodes."""
    rng = np.random.default_rng(nodes)
    hub = nodes + 310
    spokes = [(hub, k) if k % 3 else (k, hub) for k in range(0, nodes, 2)]
    tail = [(k, k + 1) for k in range(nodes - 1, nodes + 300)]
    edges = pd.concat([clustered(nodes), table(*spokes, *tail)], ignore_index=True)
    edges["weight"] = rng.integers(1, 40, len(edges)) / 4
    return Case(edges, list(range(hub + 1)), directed)


def as_dict(column):
    """Without the missing values."""
    return column.dropna().to_dict()


def first_parents(graph, nodes, distance, length):
    """For each reached node, the first in `nodes` of those that a shortest path comes through."""
    place, parents = {node: k for k, node in enumerate(nodes)}, {}
    for u, v, data in nx.DiGraph(graph).edges(data=True):
        if u != v and u in distance and distance[u] + length(data) == distance.get(v):
            parents[v] = min(u, parents.get(v, u), key=place.get)
    return parents


def assert_bfs(case, graph, sources, max_depth=None, direction="out"):
    reference = case.networkx()
    if case.directed and direction != "out":
        reference = reference.reverse() if direction == "in" else reference.to_undirected()
    depth = nx.multi_source_dijkstra_path_length(reference, sources, max_depth, lambda *_: 1)
    found = graph.bfs(sources, max_depth, direction)
    assert found.index.tolist() == case.nodes
    assert as_dict(found["depth"]) == depth
    assert as_dict(found["parent"]) == first_parents(reference, case.nodes, depth, lambda _: 1)
    assert (found.attrs["reached"], found.attrs["max_depth"]) == (len(depth), max(depth.values()))
    return found


def assert_shortest_paths(case, graph, sources):
    reference = case.networkx()
    distance = nx.multi_source_dijkstra_path_length(reference, sources)
    found = graph.shortest_paths(sources)
    assert found["distance"].to_dict() == {node: distance.get(node, np.inf) for node in case.nodes}
    parents = first_parents(reference, case.nodes, distance, lambda data: data["weight"])
    assert as_dict(found["parent"]) == parents


def assert_cores(case, graph):
    reference = case.networkx()
    reference.remove_edges_from(list(nx.selfloop_edges(reference)))
    assert graph.core_number()["core"].to_dict() == nx.core_number(reference)


def assert_triangles(case, graph):
    reference, found = case.simple(), graph.triangles()
    counts = nx.triangles(reference)
    assert found["triangles"].to_dict() == counts
    np.testing.assert_allclose(found["clustering"], list(nx.clustering(reference).values()))
    assert found.attrs["total"] == sum(counts.values()) // 3
    np.testing.assert_allclose(found.attrs["transitivity"], nx.transitivity(reference))


def assert_components(case, graph):
    place = {node: k for k, node in enumerate(case.nodes)}
    parts = sorted(
        nx.connected_components(case.simple()),
        key=lambda part: (-len(part), min(map(place.get, part))),
    )
    found = graph.components()
    assert found["component"].to_dict() == {n: k for k, part in enumerate(parts) for n in part}
    assert found.attrs == {"count": len(parts), "largest": len(parts[0])}


def assert_spanning_forest(case, graph):
    """Kruskal's algorithm, taking the earlier of equal rows."""
    joined, rows = nx.utils.UnionFind(), []
    for row, u, v, _ in case.edges.sort_values("weight", kind="stable").itertuples():
        if joined[u] != joined[v]:
            joined.union(u, v)
            rows.append(row)
    expected = case.edges.loc[sorted(rows)].reset_index(drop=True)
    pd.testing.assert_frame_equal(graph.minimum_spanning_tree(), expected, check_exact=True)
