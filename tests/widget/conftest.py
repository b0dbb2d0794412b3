from collections.abc import Callable, Iterator
from typing import Any

import pytest

from gpugraph_widget import GraphWidget
from tests.widget.page import Page
from tests.widget.samples import CLUSTERS


@pytest.fixture
def make() -> Iterator[Callable[..., GraphWidget]]:
    """Makes widgets, and closes them after the test."""
    widgets = []

    def make_widget(edges: Any = CLUSTERS, **arguments: Any) -> GraphWidget:
        widgets.append(GraphWidget(edges, **arguments))
        return widgets[-1]

    yield make_widget
    for widget in widgets:
        widget.close()


@pytest.fixture
def widget(make: Callable[..., GraphWidget]) -> GraphWidget:
    return make()


@pytest.fixture
def page(widget: GraphWidget) -> Page:
    return Page(widget)
