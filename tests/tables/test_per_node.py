"""Arguments that name nodes, or give a value for each."""

import numpy as np
import pandas as pd
import pytest

from gpugraph_widget.tables import locate, node_numbers, node_positions, node_set

INDEX = pd.Index(["cy", "ann", "bo"], name="id")
NODES = pd.DataFrame(
    {"fixed": pd.array([True, None, True]), "mass": [2, np.nan, 4], "team": list("xyx")}, INDEX
)
NAN = np.nan


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        ("ann", [1]),
        (np.str_("ann"), [1]),
        (["bo", "cy", "bo"], [2, 0, 2]),
        ({"bo"}, [2]),
        (np.array(["bo", "cy"]), [2, 0]),
        (pd.Series(["bo", "cy"], dtype="category"), [2, 0]),
        (iter(["ann"]), [1]),
        ([], []),
        (["bo", "ann"] * 500, [2, 1] * 500),
    ],
)
def test_locate(ids, expected):
    numbers = locate(INDEX, ids)

    assert numbers.dtype == np.intp
    assert numbers.tolist() == expected


@pytest.mark.parametrize("times", [1, 500])
def test_locate_never_compares_through_floats(times):
    index = pd.Index([2**53, 2**53 + 1, 3])

    assert locate(index, [2**53 + 1, 3.0] * times).tolist() == [1, 2] * times
    assert locate(index, np.array([2**53 + 1] * times, np.uint64)).tolist() == [1] * times
    with pytest.raises(ValueError, match="is a float"):
        locate(index, np.full(times, 2.0**53))


@pytest.mark.parametrize(
    ("ids", "absent", "message"),
    [
        ([1, 2], "1", "id '1'.*the number 1"),
        (["1", "2"], 1, "id 1.*the text '1'"),
        ([1, 2], True, "id True"),
        ([1, "a"], True, "id True"),
        ([1, 2], None, "id None"),
        ([1, 2], 2**70, f"id {2**70}"),
        ([1, 2], (1, 2), "pass a list"),
        ([1, 2], [1, 5, 6, 7], r"id 5 \(and 2 others\)"),
        ([1, 2], range(1, 1000), r"id 3 \(and 996 others\)"),
        (["alice", "bob"], "alise", "Did you mean 'alice'"),
        (pd.to_datetime(["2020-01-01", "2020-05-01"]), "2020", "id '2020'"),
    ],
)
def test_an_absent_id_is_named(ids, absent, message):
    with pytest.raises(KeyError, match=message):
        locate(pd.Index(ids), absent)


@pytest.mark.parametrize("ids", [NODES, [["ann"]], np.zeros((2, 2))])
def test_locate_refuses_what_is_no_id(ids):
    with pytest.raises(TypeError, match="id"):
        locate(INDEX, ids)


@pytest.mark.parametrize(
    "value",
    [
        ["bo", "cy", "bo"],
        pd.Series(["bo", "cy"]),
        [True, False, True],
        np.array([True, False, True]),
        NODES["fixed"].iloc[[1, 2, 0]],
        pd.Series({"bo": True, "cy": True}),
        {"bo": True, "ann": False, "cy": True},
        "fixed",
    ],
)
def test_node_set(value):
    assert node_set(NODES, value).tolist() == [0, 2]


def test_node_set_of_one_or_none():
    assert node_set(NODES, "ann").tolist() == [1]
    assert node_set(NODES, []).tolist() == []
    assert node_set(pd.DataFrame(index=[5, 1, 0]), [0, 1]).tolist() == [1, 2]


@pytest.mark.parametrize(
    ("value", "error", "message"),
    [
        ([True, False], ValueError, "length 2, but the graph has 3 nodes"),
        (pd.Series([True, False, True]), KeyError, "matched to the nodes by id"),
        ("fixd", KeyError, "Did you mean 'fixed'"),
        ("anne", KeyError, "Did you mean 'ann'"),
        ("mass", TypeError, "not True and False"),
        ({"ann": (0, 0)}, TypeError, "True or False"),
    ],
)
def test_bad_node_sets(value, error, message):
    with pytest.raises(error, match=message):
        node_set(NODES, value)


def test_a_name_that_is_both_an_id_and_a_flag_column():
    with pytest.raises(ValueError, match="both a node's id and a boolean node column"):
        node_set(NODES.rename(columns={"fixed": "ann"}), "ann")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (3, [3, 3, 3]),
        ("mass", [2, NAN, 4]),
        ({"bo": 4, "cy": 2}, [2, NAN, 4]),
        (pd.Series({"bo": 4, "cy": 2}), [2, NAN, 4]),
        (NODES["mass"], [2, NAN, 4]),
        ([2, None, 4], [2, NAN, 4]),
        (np.arange(6)[::2], [0, 2, 4]),
        ({}, [NAN] * 3),
    ],
)
def test_node_numbers(value, expected):
    numbers = node_numbers(NODES, value, "node_mass")

    np.testing.assert_array_equal(numbers, np.array(expected, float), strict=True)
    assert not np.shares_memory(numbers, NODES["mass"].to_numpy())


@pytest.mark.parametrize(
    ("value", "error", "message"),
    [
        ("mas", ValueError, "Did you mean 'mass'"),
        ("team", ValueError, "3 text values"),
        ([1, 2], ValueError, "length 2"),
        (np.inf, ValueError, "finite"),
        ({"di": 1}, KeyError, "id 'di'"),
        (pd.Series([1, 2], ["bo", "bo"]), ValueError, "'bo' more than once"),
        (np.ones((3, 1)), TypeError, "flat array"),
        (True, TypeError, "must be a number"),
    ],
)
def test_bad_node_numbers(value, error, message):
    with pytest.raises(error, match=f"node_mass.*{message}"):
        node_numbers(NODES, value, "node_mass")


@pytest.mark.parametrize(
    "positions",
    [
        pd.DataFrame({"y": [4, 2], "x": [3, 1]}, ["bo", "cy"]),
        pd.DataFrame({"Id": ["bo", "ann", "cy"], "X": [3, NAN, 1], "Y": [4, NAN, 2]}),
        pd.DataFrame({"x": [1, NAN, 3], "y": [2, NAN, 4]}, INDEX),
        {"bo": (3, 4), "cy": np.array([1, 2]), "ann": None},
        {"bo": {"y": 4, "x": 3}, "cy": pd.Series({"y": 2, "x": 1})},
        pd.Series({"bo": [3, 4], "cy": [1, 2]}),
        [(1, 2), (None, None), (3, 4)],
        np.array([[1, NAN, 3], [2, NAN, 4]], np.float32).T,
    ],
)
def test_node_positions(positions):
    numbers, points = node_positions(INDEX, positions)

    assert (numbers.dtype, points.dtype) == (np.intp, np.float64)
    assert dict(zip(numbers.tolist(), points.tolist(), strict=True)) == {0: [1, 2], 2: [3, 4]}


def test_positions_by_tuple_ids_and_for_no_node():
    grid = pd.Index([(0, 0), (0, 1)], tupleize_cols=False)

    assert node_positions(grid, {(0, 1): (5, 6)})[0].tolist() == [1]
    assert node_positions(grid, {})[1].shape == (0, 2)


def test_positions_are_copied():
    given = np.zeros((3, 2))
    assert not np.shares_memory(node_positions(INDEX, given)[1], given)


@pytest.mark.parametrize(
    ("positions", "error", "message"),
    [
        ({"di": (0, 0)}, KeyError, "id 'di'"),
        ({"bo": (0, 0, 0, 0)}, ValueError, "pair"),
        ({"bo": "12"}, ValueError, "pair"),
        ({"bo": ("1", "2")}, ValueError, "text"),
        ({"bo": (0, np.inf)}, ValueError, "finite"),
        ({"bo": (0, NAN)}, ValueError, "lacks a coordinate.*'bo'"),
        ({"bo": (0, 1), INDEX[0]: (0, 1, 2)}, ValueError, "lacks a coordinate.*'bo'"),
        (np.zeros((2, 4)), ValueError, r"shape \(n, 2\)"),
        (np.zeros((2, 2)), ValueError, "length 2"),
        (pd.DataFrame({"lon": [0], "lat": [0]}, ["bo"]), ValueError, "columns x and y"),
        (pd.DataFrame({"x": [0, 1], "y": 0}, ["bo", "bo"]), ValueError, "more than once"),
        ("circle", TypeError, "must be a DataFrame"),
    ],
)
def test_bad_positions(positions, error, message):
    with pytest.raises(error, match=message):
        node_positions(INDEX, positions)
