import pytest

from gpugraph_widget import GraphWidget


@pytest.fixture
def styled():
    """Makes widgets, and closes them after the test."""
    widgets = []

    def make(edges, **arguments):
        widgets.append(GraphWidget(edges, **arguments))
        return widgets[-1]

    yield make
    for widget in widgets:
        widget.close()
