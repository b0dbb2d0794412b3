import pytest

from gpugraph_widget.tables import read_tables


def test_the_airport_called_nan_is_a_node(shared_graph):
    edges, nodes = shared_graph("openflights")
    tables = read_tables(edges, nodes=nodes)
    ids = tables.nodes.index

    assert tables.nodes.loc["NAN", "name"].startswith("Nadi")
    assert ids[tables.source].tolist() == edges["source"].tolist()
    assert ids[tables.target].tolist() == edges["target"].tolist()


def test_negative_ratings_are_counted(shared_graph):
    edges, _ = shared_graph("bitcoin_otc")
    with pytest.raises(ValueError, match=f"{(edges['weight'] < 0).sum():,} negative values"):
        read_tables(edges).weights()
