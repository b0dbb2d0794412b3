"""Other libraries' tables, graphs, matrices and arrays."""

import subprocess
import sys

import dask.dataframe
import duckdb
import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from gpugraph_widget.tables import read_input
from tests.tables.reference import csv, edge_table, expected_graph, graph_of, undirected_edges

EAGER = {
    "polars": pl.from_arrow,
    "arrow": lambda table: table,
    "batch": lambda table: table.to_batches()[0],
    "stream": pa.Table.to_reader,
}
LAZY = {
    "lazy polars": lambda table: pl.from_arrow(table).lazy(),
    "duckdb": duckdb.from_arrow,
    "dask": lambda table: dask.dataframe.from_pandas(
        table.to_pandas(types_mapper=pd.ArrowDtype), npartitions=2
    ),
}
each_library = pytest.mark.parametrize("convert", (EAGER | LAZY).values(), ids=EAGER | LAZY)
each_lazy = pytest.mark.parametrize("convert", LAZY.values(), ids=LAZY)
TRADE = pa.table(
    {
        "year": [2001, 2002, 2003],
        " Target": ["b", "c", "b"],
        "Source": ["a", "b", "a"],
        "Weight": [1.5, 2, 4],
        "goods": ["tea", "tin", "tar"],
    }
)


def read(edges, **arguments):
    return read_input(edges, **arguments)[0]


def weighted_pairs(tables):
    return list(zip(graph_of(tables)[1], tables.weights(negative=True).tolist(), strict=True))


@each_library
class TestTables:
    def test_they_give_the_graph_that_pandas_does(self, convert):
        nodes = pa.table({"id": ["z", "b"], "age": [None, 2**60 + 1], "vip": [True, None]})
        tables = read(convert(TRADE), nodes=convert(nodes), edge_columns=["GOODS"])
        assert graph_of(tables)[0] == ["z", "b", "a", "c"]
        assert tables.nodes.loc["b", "age"] == 2**60 + 1
        assert tables.nodes["vip"].dtype.kind == "b"
        assert undirected_edges(tables).to_dict("list") == {
            "source": ["a", "b"],
            "target": ["b", "c"],
            "weight": [5.5, 2],
            "goods": ["tea", "tin"],
        }

    @pytest.mark.filterwarnings("ignore:.*only one end")
    @settings(max_examples=5)
    @given(st.lists(st.tuples(*[st.none() | st.integers(2**62, 2**62 + 3)] * 2), min_size=1))
    def test_large_integers_beside_gaps_stay_exact(self, convert, rows):
        table = pa.table(
            [pa.array(end, pa.int64()) for end in zip(*rows, strict=True)], ["src", "dst"]
        )
        assert graph_of(read(convert(table))) == expected_graph(rows)

    def test_values_decide_where_names_do_not(self, convert):
        table = pa.table({"u": [1, 2], "v": [2, 3], "score": [0.5, 0.7]})
        assert graph_of(read(convert(table)))[1] == [(1, 2), (2, 3)]

    def test_categories_count_by_value(self, convert):
        ends = [pa.array(end).dictionary_encode() for end in (["b", "a"], ["c", "b"])]
        assert graph_of(read(convert(pa.table(ends, ["from", "to"])))) == expected_graph(
            [("b", "c"), ("a", "b")]
        )

    @pytest.mark.parametrize("names", [{}, {"source": "source", "target": "target"}])
    def test_errors_name_their_cause(self, convert, names):
        for text, cause in [("source;target\n1;2", "wrong sep"), ("Top,\nsource,target", "title")]:
            with pytest.raises(ValueError, match=cause):
                read(convert(pa.Table.from_pandas(csv(text))), **names)
        with pytest.raises(ValueError, match=r"edge_columns='gods'.*Did you mean 'goods'"):
            read(convert(TRADE), edge_columns=["gods"], **names)


@pytest.mark.parametrize("convert", [pa.Table.to_pandas, *EAGER.values()])
def test_a_table_in_memory_keeps_its_other_columns_unless_told(convert):
    assert list(undirected_edges(read(convert(TRADE))))[3:] == ["year", "goods"]
    assert list(undirected_edges(read(convert(TRADE), edge_columns=[])))[3:] == []


@each_lazy
def test_a_lazy_table_keeps_only_the_ends_and_the_weight(convert):
    assert list(undirected_edges(read(convert(TRADE)))) == ["source", "target", "weight"]
    assert not read(convert(TRADE), weight=None).weighted


def test_columns_that_are_not_needed_are_never_computed():
    relation = duckdb.sql("select range src, range + 1 dst, error('fetched') note from range(2)")
    frame = pl.from_arrow(TRADE).lazy().with_columns(note=pl.col("goods").cast(int))
    for table in (relation, frame):
        assert len(read(table).source) >= 2
        with pytest.raises(Exception, match=r"fetched|conversion"):
            read(table, edge_columns=["note"])


def test_a_lazy_table_is_computed_once():
    calls = []
    table = LAZY["dask"](TRADE)
    read(table.map_partitions(lambda part: calls.append(len(part)) or part, meta=table))
    assert sum(calls) == len(TRADE)


def test_sql_sums_and_decimals_are_weights():
    query = "select 1 src, 2 dst, sum(range) total, 1.25 price from range(4)"
    for name, value in (("total", 6), ("price", 1.25)):
        assert weighted_pairs(read(duckdb.sql(query), weight=name)) == [((1, 2), value)]


class TestGraphs:
    @pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
    def test_networkx_brings_its_direction_order_and_attributes(self, kind):
        graph = kind()
        graph.add_nodes_from([("z", {"id": 7, "size": 2**60 + 1}), ((0, 1), {"tags": ["x"]}), 5])
        graph.add_edge("z", (0, 1), weight=2.5, source="survey")
        graph.add_edge(5, 5)
        graph.add_node("lone")
        tables, directed = read_input(graph)
        assert directed == graph.is_directed()
        assert graph_of(tables)[0] == list(graph)
        assert weighted_pairs(tables) == [(("z", (0, 1)), 2.5), ((5, 5), 1)]
        assert tables.nodes["size"].dropna().to_dict() == {"z": 2**60 + 1}
        assert tables.nodes["id"].dropna().to_dict() == {"z": 7}
        assert tables.nodes["tags"].dropna().to_dict() == {(0, 1): ["x"]}
        assert undirected_edges(tables)["source.1"].dropna().tolist() == ["survey"]

    @pytest.mark.parametrize("graph", [nx.Graph(), nx.empty_graph(2), nx.grid_2d_graph(2, 2)])
    def test_graphs_without_attributes(self, graph):
        assert graph_of(read(graph)) == (list(graph), list(graph.edges))
        peer = igraph.Graph(len(graph), nx.convert_node_labels_to_integers(graph).edges)
        assert graph_of(read(peer)) == (list(range(len(graph))), peer.get_edgelist())
        assert not read(graph).weighted

    def test_igraph_goes_by_name(self):
        graph = igraph.Graph(
            [(2, 0), (2, 0)],
            directed=True,
            vertex_attrs={"name": ["c", "a", "b"], "code": [30, 10, 20], "age": [1, None, 3]},
            edge_attrs={"cost": [1, 4]},
        )
        tables, directed = read_input(graph, weight="cost")
        assert (directed, graph_of(tables)[0]) == (True, ["c", "a", "b"])
        assert weighted_pairs(tables) == [(("b", "c"), 1), (("b", "c"), 4)]
        assert tables.nodes.to_dict("list") == {"code": [30, 10, 20], "age": [1, None, 3]}
        assert graph_of(read(graph, node_id="code")) == ([30, 10, 20], [(20, 30)] * 2)

    def test_direction_can_be_given_or_taken_away(self):
        graph = nx.Graph([(0, 1, {"weight": 3}), (1, 1, {"weight": 5})])
        tables, directed = read_input(graph, directed=True)
        assert directed
        assert sorted(weighted_pairs(tables)) == [((0, 1), 3), ((1, 0), 3), ((1, 1), 5)]
        assert not read_input(nx.DiGraph(graph), directed=False)[1]


class TestMatrices:
    @settings(max_examples=25)
    @given(st.integers(0, 2**32), st.booleans(), st.sampled_from(["csr", "csc", "coo", "dia"]))
    def test_entries_are_edges_as_in_networkx(self, seed, symmetric, form):
        rng = np.random.default_rng(seed)
        dense = rng.integers(-1, 4, (6, 6)) * (rng.random((6, 6)) < 0.3)
        dense = dense + dense.T * symmetric
        tables, directed = read_input(sparse.coo_array(dense).asformat(form))
        assert directed == (dense != dense.T).any()
        expected = nx.from_numpy_array(dense, create_using=nx.DiGraph if directed else nx.Graph)
        assert graph_of(tables)[0] == list(range(6))
        assert dict(weighted_pairs(tables)) == nx.get_edge_attributes(expected, "weight")

    def test_repeats_are_summed_and_stored_zeros_dropped_in_a_copy(self):
        matrix = sparse.csr_matrix(([1, 2, 0], [1, 1, 0], [0, 2, 3]), (2, 2))
        assert weighted_pairs(read(matrix)) == [((0, 1), 3)]
        assert matrix.data.tolist() == [1, 2, 0]
        assert not read(matrix.astype(bool)).weighted

    def test_a_node_table_names_the_rows(self):
        nodes = pd.DataFrame({"kind": [1, 2, 3]}, index=["c", "a", "b"])
        tables = read(sparse.eye_array(3, k=2), nodes=nodes)
        assert graph_of(tables) == (["c", "a", "b"], [("c", "b")])
        assert tables.nodes["kind"].tolist() == [1, 2, 3]


def test_arrays_of_edges():
    pairs = np.array([[2**62, 2**62 + 1], [5, 2**62]])
    tables = read(pairs)
    assert graph_of(tables) == expected_graph(list(map(tuple, pairs.tolist())))
    assert not tables.weighted
    assert graph_of(read(np.array([["a", "b"]])))[1] == [("a", "b")]
    fields = np.array([(1, 2, 0.5)], [("from", int), ("to", int), ("weight", float)])
    for edges in (np.array([[1, 2, 0.5]]), fields):
        tables = read(edges)
        edges[:] = 0
        assert weighted_pairs(tables) == [((1, 2), 0.5)]
        assert tables.nodes.index.dtype == np.int64


PAIR, EYE = edge_table([1], [2]), sparse.eye_array(2)


@pytest.mark.parametrize(
    ("edges", "arguments", "error", "words"),
    [
        ("edges.csv", {}, TypeError, r"edges must be a table .* not str.*read_csv"),
        (PAIR["source"], {}, TypeError, "not pandas.Series"),
        (PAIR, {"nodes": [1, 2]}, TypeError, r"nodes must be a table .* not list"),
        (PAIR, {"directed": "yes"}, TypeError, "True or False"),
        (PAIR, {"edge_columns": "source"}, TypeError, "a list of names"),
        (np.zeros((2, 5)), {}, ValueError, r"\(2, 5\).*transpose"),
        (np.zeros((5, 5)), {}, ValueError, "coo_array"),
        (np.zeros(4), {}, ValueError, r"shape \(4,\)"),
        (sparse.eye_array(2, 3), {}, ValueError, r"square.*block_array"),
        (EYE, {"nodes": PAIR}, ValueError, "each of the matrix's 2.*has 1"),
        (EYE, {"nodes": pd.DataFrame({"id": [1, 0]})}, ValueError, "another order"),
        (EYE, {"nodes": pd.DataFrame({"id": ["a", None]})}, ValueError, "has a gap"),
        (EYE, {"source": "row"}, TypeError, "needs neither"),
        (nx.path_graph(2), {"nodes": PAIR}, TypeError, "has its own"),
        (nx.path_graph(2), {"weight": "cost"}, ValueError, "'cost' is not a column"),
        (igraph.Graph(2, vertex_attrs={"name": ["a", "a"]}), {}, ValueError, "repeats 'a'"),
    ],
)
def test_what_cannot_be_read_says_why(edges, arguments, error, words):
    with pytest.raises(error, match=words):
        read_input(edges, **arguments)


def test_none_of_these_libraries_is_imported_for_pandas():
    """pandas imports pyarrow of its own accord, so here it is made to look absent."""
    code = (
        "import sys; sys.modules['pyarrow'] = None\n"
        "import pandas; from gpugraph_widget import Graph, tables\n"
        "tables.read_input(pandas.DataFrame({'source': ['a'], 'target': ['b']}))\n"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    others = {"dask", "duckdb", "igraph", "narwhals", "networkx", "polars", "scipy"}
    assert not others.intersection(done.stdout.split())
