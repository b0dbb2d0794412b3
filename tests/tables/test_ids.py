"""Ids come back exactly as given, and two spellings of one id never make two nodes silently."""

import tracemalloc
import uuid
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from gpugraph_widget.tables import locate, read_tables
from gpugraph_widget.tables.blocks import BLOCK
from tests.tables.reference import (
    csv,
    edge_table,
    expected_graph,
    graph_of,
    objects,
    undirected_edges,
)


@pytest.mark.parametrize(
    "ids",
    [
        [-5, 0, 3_000_000_000],
        [2**53, 2**53 + 1, 2**53 + 2],
        [-(2**63), 0, 2**63 - 1],
        [2**63, 2**63 + 1, 2**64 - 1],
        [-1, 2**64, 2**64 + 1],
        [0.5, 2**53 + 1, "x"],
        ["NAN", "None", "null"],
        [" padded ", "é", "東京 🚀"],
        ["01", "1", "1.0"],
        [(0, 0), (0, 1), (1, 0)],
        [b"a", b"b", b"c"],
        [0.25, 0.5, 0.75],
        [uuid.UUID(int=n) for n in range(3)],
        list(pd.date_range("2020-01-01", periods=3, tz="UTC")),
    ],
    ids=str,
)
@pytest.mark.parametrize(
    "column", [pd.Series, lambda ids: objects(*ids)], ids=["inferred", "object"]
)
def test_ids_come_back_exactly(ids, column):
    ends = column(ids)
    source, target = (ends.take(rows).reset_index(drop=True) for rows in ([2, 1], [1, 0]))
    tables = read_tables(edge_table(source, target, score=[0.5, 1.5]))

    assert graph_of(tables) == (ids, [(ids[2], ids[1]), (ids[1], ids[0])])
    assert list(map(type, tables.nodes.index)) == list(map(type, ids))
    assert undirected_edges(tables)["source"].tolist() == [ids[2], ids[1]]
    assert [locate(tables.nodes.index, one)[0] for one in ids] == [0, 1, 2]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (np.array([-128, 127], np.int8), np.array([255, 127], np.uint8)),
        (np.array([-1, 2**53 + 1]), np.array([2**53, 2**64 - 1], np.uint64)),
        (np.array([2**53 + 1, 1]), np.array([1.0, 2.0])),
        (np.array([2**53 + 1, 1]), np.array([1.0, 2.5])),
        (pd.array([2**53 + 1, 2**53], "Int64"), objects(np.int64(2**53), np.uint8(3))),
        (pd.Categorical(["b", "a"], ["z", "b", "a"]), pd.Categorical(["c", "a"], ["a", "c"])),
        (pd.Categorical([30, 10], [30, 20, 10], ordered=True), np.array([10, 40])),
        (pd.array(["b", "a"], "string"), objects("a", "c")),
        (np.array([True, False]), np.array([False, False])),
    ],
)
def test_ends_of_different_types_match_by_value(source, target):
    rows = list(zip(source.tolist(), target.tolist(), strict=True))
    assert graph_of(read_tables(edge_table(source, target))) == expected_graph(rows)


@pytest.mark.parametrize(
    ("arrow_type", "ids"),
    [
        ("int64", [2**53 + 1, 2**53]),
        ("string", "ba"),
        ("double", [2, 1]),
        (None, [Decimal(10**20 + 1), Decimal(10**20)]),
    ],
)
def test_arrow_backed_ends(arrow_type, ids):
    arrow = pytest.importorskip("pyarrow")
    rows = [tuple(ids), (None, None)]
    for encode in (lambda array: array, lambda array: array.dictionary_encode()):
        ends = [
            pd.arrays.ArrowExtensionArray(encode(arrow.array(end, arrow_type)))
            for end in zip(*rows, strict=True)
        ]
        assert graph_of(read_tables(edge_table(*ends))) == expected_graph(rows)


@pytest.mark.parametrize(
    "make",
    [
        lambda n: n,
        lambda n: n.astype(np.int32) - 500,
        lambda n: n + 2**60,
        lambda n: n * 2**40,
        lambda n: n.astype(float),
        lambda n: pd.Series(n).astype(str),
        lambda n: objects(*n.astype(str).tolist()),
        lambda n: pd.Series(np.arange(5000).astype(str).astype(object)[n], dtype=object),
        pd.Categorical,
    ],
)
def test_tables_of_several_blocks(make):
    numbers = np.random.default_rng(0).integers(0, 4999, (2, 2 * BLOCK + 1))
    numbers[1, -1] = 4999
    edges = edge_table(*map(make, numbers))
    rows = list(zip(edges["source"].tolist(), edges["target"].tolist(), strict=True))

    assert graph_of(read_tables(edges)) == expected_graph(rows)


def test_memory_does_not_follow_the_id_range():
    edges = edge_table([0, 4_000_000_000], [1, 2])
    tracemalloc.start()
    read_tables(edges)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert peak < 5_000_000


def test_numbers_sort_before_text():
    assert graph_of(read_tables(edge_table(["b", "a"], [10, 9])))[0] == [9, 10, "a", "b"]


def test_ids_with_no_order_keep_their_first_appearance():
    a, b, c = (object() for _ in range(3))
    assert graph_of(read_tables(edge_table([c, b], [a, c])))[0] == [c, a, b]


def test_whole_floats_are_integers():
    tables = read_tables(csv("source,target\n1,2\n,\n2,3"))
    assert tables.nodes.index.dtype == np.int64


def test_small_ids_survive_16_bit_floats():
    assert graph_of(read_tables(edge_table([1], np.float16([2047]))))[0] == [1, 2047]


@pytest.mark.parametrize("large", [np.float64(2**53), np.float32(2**24), np.float16(2**11)])
def test_floats_too_large_to_be_exact_are_refused(large):
    with pytest.raises(ValueError, match=r"column 'target' is a float.*dtype='Int64'"):
        read_tables(edge_table([1], np.array([large])))


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, "", "  "])
def test_a_row_with_one_end_keeps_its_node_and_warns_once(gap):
    edges = edge_table(
        objects("a", "c", gap, gap), objects("b", gap, "d", gap), weight=[5, 6, 7, 8]
    )
    with pytest.warns(UserWarning, match="2 rows with only one end") as caught:
        tables = read_tables(edges)

    assert [warning.filename for warning in caught] == [__file__]
    assert graph_of(tables) == (["a", "b", "c", "d"], [("a", "b")])
    assert tables.weights().tolist() == [5]


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ([1, 2], ["2", "3"], r"\(int\) in the edge column 'source'.*\(str\).*column 'target'"),
        ([1, 2], ["02", "total"], "also holds 'total'"),
        ([1, "1"], [2, 3], r"\(int\).*\(str\)"),
        ([True, False], [1, 2], r"True \(bool\).*1 \(int\)"),
        ([1, True], [2, 3], r"True \(bool\).*1 \(int\)"),
        (["a", "b"], [" b", " c"], "' b' differ only in the spaces"),
        (["b", 1], ["b ", 2], "'b ' differ only in the spaces"),
    ],
)
def test_two_spellings_of_one_id_are_refused(source, target, message):
    with pytest.raises(ValueError, match=message):
        read_tables(edge_table(source, target))


def test_the_node_table_can_declare_ids_that_differ_in_spaces():
    tables = read_tables(edge_table(["a"], ["a "]), nodes=pd.DataFrame({"id": ["a ", "a"]}))
    assert graph_of(tables) == (["a ", "a"], [("a", "a ")])


def test_unhashable_ids():
    with pytest.raises(TypeError, match=r"column 'target' holds lists.*explode"):
        read_tables(edge_table([1], [[2, 3]]))
