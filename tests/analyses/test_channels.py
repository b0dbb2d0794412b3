"""A widget's channels can name the analyses' columns."""

import numpy as np

from gpugraph_widget import Graph, GraphWidget
from gpugraph_widget.analyses import COLUMNS
from tests.engine.samples import clustered


def test_each_column_is_computed_when_a_channel_names_it():
    graph = Graph(clustered(60, weighted=True), directed=True)
    widget = GraphWidget(graph, node_color="community", node_size="pagerank")
    assert (widget.style.node_colors.codes == graph.communities()["community"]).all()
    for column, method in COLUMNS.items():
        widget.node_size = column
        expected = getattr(graph, method)()[column]
        assert widget.nodes[column].equals(expected)
        levels = widget.style.node_sizes.levels[np.argsort(expected.to_numpy())]
        assert (np.diff(levels.astype(int)) >= 0).all()
    widget.close()
