"""Random tables against the plain-Python reference."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpugraph_widget.tables import locate, read_tables
from tests.tables.reference import edge_table, expected_graph, graph_of, objects, undirected_edges

pytestmark = pytest.mark.filterwarnings("ignore:The edge table has")

WORDS = st.text("abNA1é東🚀", min_size=1, max_size=3)
KINDS = [
    (st.integers(-20, 20), ["object", "Int8", "Int64", "float64", "Float32", "category"]),
    (st.integers(2**62, 2**62 + 20), ["object", "Int64", "UInt64"]),
    (st.integers(-(2**63), 2**63 - 1), ["object", "Int64"]),
    (st.integers(-(2**70), 2**70), ["object"]),
    (WORDS, ["object", "string", "category"]),
    (st.tuples(st.integers(0, 3), WORDS), ["object"]),
]


@st.composite
def tables(draw):
    """Rows with gaps and listed ids, and their frames with each column in a type of its own."""
    values, dtypes = draw(st.sampled_from(KINDS))
    ids = st.sampled_from(draw(st.lists(values, min_size=1, max_size=8)))
    rows = draw(st.lists(st.tuples(ids | st.none(), ids | st.none()), max_size=20))
    listed = draw(st.lists(ids, max_size=5))

    def column(cells):
        return objects(*cells).astype(draw(st.sampled_from(dtypes)))

    ends = (column(row[end] for row in rows) for end in (0, 1))
    edges = edge_table(*ends, weight=range(len(rows)), row=range(len(rows)))
    return rows, listed, edges, pd.DataFrame({"id": column(listed)})


@given(tables())
def test_the_graph_matches_the_reference(case):
    rows, listed, edges, nodes = case
    result = read_tables(edges, nodes=nodes)
    ids, pairs = expected_graph(rows, listed)

    assert graph_of(result) == (ids, pairs)
    assert locate(result.nodes.index, ids).tolist() == list(range(len(ids)))
    for numbers in (result.source, result.target):
        assert numbers.dtype == "uint32"
        assert numbers.flags.c_contiguous


@given(tables(), st.integers(0, 100))
def test_row_order_and_direction_do_not_change_the_numbering(case, seed):
    edges = case[2]
    shuffled = read_tables(
        edges.sample(frac=1, random_state=seed), source="target", target="source"
    )

    assert shuffled.nodes.index.tolist() == read_tables(edges).nodes.index.tolist()


@given(tables())
def test_the_edge_frame_matches_the_reference(case):
    rows, _, edges, _ = case
    merged = {}
    for row, pair in enumerate(rows):
        if None not in pair:
            merged.setdefault(frozenset(pair), [*pair, 0, row])[2] += row

    result = undirected_edges(read_tables(edges))

    assert [list(edge) for edge in result.itertuples(index=False)] == list(merged.values())
