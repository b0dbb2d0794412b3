"""Weights, and the public edge table."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from gpugraph_widget.tables import read_tables
from tests.tables.reference import csv, edge_table, graph_of, objects, undirected_edges


def path(**columns):
    return edge_table([1, 2, 3], [2, 3, 4], **columns)


def test_which_column_is_the_weight():
    edges = path(**{" Weight": [1, 2, 3], "cost": [4, 5, 6]})

    assert read_tables(edges).weights().tolist() == [1, 2, 3]
    assert read_tables(edges, weight="cost").weights().tolist() == [4, 5, 6]
    for unweighted in (read_tables(edges, weight=None), read_tables(path(cost=[4, 5, 6]))):
        assert not unweighted.weighted
        assert unweighted.weights().tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    "weights",
    [
        [0, 1e-9, 1e300],
        [True, False, True],
        pd.array([1, 2, 3], "Int8"),
        pd.Categorical([5, 7, 5]),
        objects(Decimal("1.5"), 2, np.float32(3)),
    ],
)
def test_any_kind_of_number_is_a_weight(weights):
    strengths = read_tables(path(weight=weights)).weights()

    assert strengths.dtype == np.float64
    assert strengths.tolist() == [float(weight) for weight in weights]


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -10, -2], "2 negative values.*abs"),
        ([1, None, 2], "1 missing value.*fillna"),
        (pd.array([1, None, 2], "Int64"), "1 missing value"),
        ([1, " ", 2], "1 missing value"),
        ([np.inf, -np.inf, -1], "2 infinite values and 1 negative value.*clip"),
        (["1", "2,5", "3"], "3 text values, such as '2,5'.*to_numeric"),
        (pd.to_timedelta([1, 2, 3], "s"), "3 non-numeric values"),
    ],
)
def test_unusable_weights_raise_only_when_used(weights, message):
    tables = read_tables(path(cost=weights), weight="cost")

    assert len(undirected_edges(tables)) == 3
    with pytest.raises(ValueError, match=f"column 'cost' has {message}") as error:
        tables.weights()
    assert "weight=None" in str(error.value)


def test_repeats_are_one_edge_with_the_first_row_and_the_sum():
    text = "Kind,From,To,Weight\nw,c,b,1\nx,a,a,\n,,,\ny,b,c,-4\nz,b,a,2"
    expected = edge_table(list("cab"), list("baa"), weight=[-3, np.nan, 2], Kind=list("wxz"))

    pd.testing.assert_frame_equal(undirected_edges(read_tables(csv(text))), expected)


def test_text_weights_are_kept_but_never_summed():
    edges = undirected_edges(read_tables(edge_table([1, 2, 3], [2, 1, 4], weight=list("123"))))
    assert edges["weight"].fillna("none").tolist() == ["none", "3"]


def test_columns_with_a_reserved_or_repeated_name_are_kept():
    edges = pd.DataFrame([range(7)], columns=["a", "b", "cost", "source", "weight", "x", "x"])
    result = undirected_edges(read_tables(edges, source="a", target="b", weight="cost"))

    assert list(result) == ["source", "target", "weight", "source.1", "weight.1", "x", "x.1"]
    assert result.iloc[0].tolist() == list(range(7))


@pytest.mark.parametrize("edges", [pd.DataFrame(), edge_table([], []), csv("source,target\n,")])
def test_no_rows(edges):
    tables = read_tables(edges)

    assert graph_of(tables) == ([], [])
    assert undirected_edges(tables).columns.tolist() == ["source", "target"]


def test_nothing_is_shared_with_the_caller():
    ends, numbers = np.array([[0, 1], [1, 2]], np.uint32), np.array([[1.0, 2.0], [3.0, 4.0]])
    ids, ages = np.array([0, 1, 2]), np.array([7, 8, 9])
    columns = {"source": ends[0], "target": ends[1], "weight": numbers[0], "size": numbers[1]}
    edges = pd.DataFrame(columns, copy=False)
    nodes = pd.DataFrame({"id": ids, "age": ages}, copy=False)
    before = edges.copy(), nodes.copy()

    tables = read_tables(edges, nodes=nodes)
    pd.testing.assert_frame_equal(edges, before[0])
    pd.testing.assert_frame_equal(nodes, before[1])
    for array in (ends, numbers, ids, ages):
        array[:] = 0

    assert undirected_edges(tables).to_dict("list") == before[0].to_dict("list")
    assert tables.nodes["age"].to_dict() == {0: 7, 1: 8, 2: 9}
