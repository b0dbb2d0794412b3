"""Which columns hold the ends, in tables as people save them."""

import pandas as pd
import pytest

from gpugraph_widget.tables import read_tables
from tests.tables.reference import csv, edge_table, graph_of

CLEAN = ([1, 2, 7], [(7, 1), (1, 2), (2, 7)])


@pytest.mark.parametrize(
    "text",
    [
        "source,target\n7,1\n1,2\n2,7",
        "Source, Target \n7,1\n1,2\n2,7",
        "TARGET,SOURCE\n1,7\n2,1\n7,2",
        "src,dst\n7,1\n1,2\n2,7",
        "to,from,source\n1,7,web\n2,1,web\n7,2,mail",
        "year,Source,Destination\n1,7,1\n1,1,2\n2,2,7",
        '# source, "target"\n7,1\n1,2\n2,7',
        "Id,Source,Target\n0,7,1\n1,1,2\n2,2,7",
        "source,target\n,\n7,1\n1,2\n,\n2,7\n,",
        "u,v\n7,1\n1,2\n2,7",
        "node,node\n7,1\n1,2\n2,7",
        "sorce,target\n7,1\n1,2\n2,7",
        ",u,v\n0,7,1\n1,1,2\n2,2,7",
        "#,u,v\n1,7,1\n2,1,2\n3,2,7",
        "edge_id,u,v\n10,7,1\n11,1,2\n15,2,7",
        "weight,u,v\n1,7,1\n2,1,2\n7,2,7",
        "u,v,score,kind,year\n7,1,0.5,a,1990\n1,2,1,b,1991\n2,7,2,a,1990",
    ],
)
def test_untidy_tables_give_the_clean_graph(text):
    assert graph_of(read_tables(csv(text))) == CLEAN


@pytest.mark.parametrize("headers", [["\ufeffsource", "target\xa0"], [0, 1], ["n", "n"]])
def test_headers_that_read_csv_would_not_make(headers):
    assert graph_of(read_tables(pd.DataFrame(CLEAN[1], columns=headers))) == CLEAN


@pytest.mark.parametrize(
    "names", [{"source": "B", "target": "A"}, {"source": " b"}, {"target": "a"}]
)
def test_named_columns_win(names):
    assert graph_of(read_tables(csv("A,B\n1,7\n2,1\n7,2"), **names)) == CLEAN


def test_sources_that_count_up_are_no_edge_numbers():
    tables = read_tables(csv("u,v,cost\n0,1,50\n1,2,60\n2,3,70"))
    assert graph_of(tables)[1] == [(0, 1), (1, 2), (2, 3)]


def test_the_index_of_joined_tables_is_ignored():
    parts = [csv("source,target,note\n7,1,"), csv("source,target,note\n1,2,\n2,7,")]
    assert graph_of(read_tables(pd.concat(parts))) == CLEAN


def test_two_kinds_of_node_beside_an_attribute():
    tables = read_tables(csv("user,film,genre\nann,Up,family\nbo,Up,family"))
    assert graph_of(tables)[1] == [("ann", "Up"), ("bo", "Up")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("source;target\n1;2", "sep=';'"),
        ("source\ttarget\n1\t2", r"sep='\\t'"),
        ("source target\n1 2", r"sep=r\"\\s\+\""),
        ("My graph,\nsource,target\n1,2", "title"),
        ("My graph\nsource,target\n1,2", "title"),
        ("My graph,\nu,v\n1,2", "title"),
        ("My graph\nu,v\n1,2", "title"),
        ("My graph\nu,v,cost\nann,bo,2", "title"),
        ("source;target;weight\nann;bo;1,5\nbo;cy;2", "sep=';'"),
        ("# A graph\n1\t2", "comment"),
        ("1,2\n2,3", "header=None"),
        ("ann,bo\nbo,cy", "header=None"),
        ("source,target\n1,2\nsource,target\n2,3", "repeats its header"),
        ("source,target,weight\n1,2,5,\n1,3,6,", "index_col=False"),
        ("source,target\nann,bo,0.5\nbo,cy,0.7", "index_col=False"),
        ("source\n1", "columns are 'source'"),
        ("day,sender,receiver\nMon,ann,bo\nTue,bo,ann", "'day', 'sender', 'receiver'"),
        ("id,u,v\n1,10,20\n2,30,40", "source= and target="),
        ("score,u,v\n0.5,1,2\n0.7,2,3", "source= and target="),
        ("year,u,v\n1990,ann,bo\n1985,cy,di", "source= and target="),
        ("target,sorce\n1,2", "source= and target="),
        ("source,weight,kind\nann,1,work", "source= and target="),
        ("Source,SOURCE,target\n1,2,3", "2 columns that could be 'source'"),
    ],
)
def test_a_doubtful_table_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_tables(csv(text))


def test_naming_the_columns_settles_headers_that_look_like_an_edge():
    tables = read_tables(csv("a,b\na,b\nb,c"), source="a", target="b")
    assert graph_of(tables)[1] == [("a", "b"), ("b", "c")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"source": "sorce"}, "Did you mean 'source'"),
        ({"weight": "cots"}, "Did you mean 'cost'"),
        ({"source": "cost", "target": "cost"}, "same column"),
        ({"weight": "target"}, "both an end and the weight"),
        ({"node_id": "name"}, "nodes= was not given"),
    ],
)
def test_bad_column_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        read_tables(edge_table([1], [2], cost=[3]), **arguments)


def test_ends_in_the_index():
    edges = edge_table([1], [2], cost=[3]).set_index(["source", "target"])
    for names in ({}, {"source": "source", "target": "target"}):
        with pytest.raises(ValueError, match="reset_index"):
            read_tables(edges, **names)


def test_a_column_in_place_of_its_name():
    edges = edge_table([1], [2])
    with pytest.raises(TypeError, match="weight must be the name of a column"):
        read_tables(edges, weight=edges["source"])
