import numpy as np
import pandas as pd
import pytest

from gpugraph_widget.tables import read_tables
from tests.tables.reference import csv, edge_table, graph_of

EDGES = edge_table(["d", "b"], ["b", "a"])
NODES = pd.DataFrame({"id": ["c", "b"], "age": [30, 40]})


@pytest.mark.parametrize(
    ("nodes", "node_id"),
    [
        (NODES, None),
        (NODES.rename(columns={"id": " ID"}), None),
        (NODES.rename(columns={"id": "Node"}), None),
        (NODES.rename(columns={"id": "name"}), "name"),
        (NODES.set_index("id"), None),
        (NODES.set_index("id"), "id"),
        (NODES.set_index("id").rename_axis(None), None),
        (NODES.iloc[[0, 1, 0]], None),
        (csv("id,age\nc,30\n,\nb,40\n ,"), None),
    ],
)
def test_listed_nodes_come_first_with_their_columns(nodes, node_id):
    tables = read_tables(EDGES, nodes=nodes, node_id=node_id)

    assert graph_of(tables) == (["c", "b", "a", "d"], [("d", "b"), ("b", "a")])
    assert tables.nodes.index.name == "id"
    assert tables.nodes.columns.tolist() == ["age"]
    assert tables.nodes["age"].dropna().to_dict() == {"c": 30, "b": 40}


def test_gaps_for_unlisted_nodes_leave_values_exact():
    nodes = pd.DataFrame({"id": ["a"], "big": [2**53 + 1], "flag": [True], "kind": ["x"]})
    result = read_tables(EDGES, nodes=nodes.astype({"kind": "category"})).nodes

    assert result.dtypes.astype(str).tolist() == ["Int64", "boolean", "category"]
    assert result.loc["a"].tolist() == [2**53 + 1, True, "x"]
    assert result.loc[["b", "d"]].isna().all(axis=None)


def test_a_complete_node_table_keeps_its_types():
    nodes = pd.DataFrame({"n": [1, 2], "day": pd.to_datetime(["2020", "2021"]), "tags": [[1], []]})
    result = read_tables(edge_table([1], [0]), nodes=nodes).nodes

    pd.testing.assert_frame_equal(result, nodes.rename_axis("id"))


def test_nodes_without_edges():
    assert graph_of(read_tables(edge_table([], []), nodes=NODES)) == (["c", "b"], [])


def test_a_multi_index_gives_tuple_ids():
    nodes = pd.DataFrame({"row": [1, 0], "col": [0, 0]}).set_index(["row", "col"])
    assert graph_of(read_tables(edge_table([(0, 0)], [(1, 0)]), nodes=nodes))[0] == [(1, 0), (0, 0)]


def test_repeated_rows_may_hold_gaps_and_arrays():
    nodes = pd.DataFrame({"id": ["a", "a"], "age": np.nan, "vector": [np.ones(2), np.ones(2)]})
    assert graph_of(read_tables(EDGES, nodes=nodes))[0] == ["a", "b", "d"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,age\na,1\nb,2\na,3", "'a' is repeated.*'age': 1 and 3"),
        ("id,age\na,1\nNA,2", "no id.*1 row.*keep_default_na"),
        ("name,age\na,1\nb,2", "Did you mean node_id='name'"),
        ("age\n1\n2", "node_id="),
        ("id;age\na;1", "sep=';'"),
        ("People,\nid,age\na,1", "title"),
    ],
)
def test_a_doubtful_node_table_names_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read_tables(EDGES, nodes=csv(text))


def test_row_numbers_are_not_taken_for_ids_that_start_at_one():
    with pytest.raises(ValueError, match="Did you mean node_id='person'"):
        read_tables(edge_table([1, 2], [2, 3]), nodes=csv("person,age\n1,30\n2,40\n3,50"))


def test_numbers_in_the_edges_and_text_in_the_node_table():
    with pytest.raises(ValueError, match=r"\(int\) in the edge.*\(str\).*node table's column 'id'"):
        read_tables(edge_table([1], [2]), nodes=pd.DataFrame({"id": ["1", "2"]}))


def test_a_misspelt_node_id():
    with pytest.raises(ValueError, match="Did you mean 'age'"):
        read_tables(EDGES, nodes=NODES, node_id="aeg")
