import pandas as pd
import pytest

from gpugraph_widget import GraphWidget
from tests.picture.drawn import Svg, pixels
from tests.picture.samples import EDGES, PLACES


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


@pytest.fixture
def placed(styled, monkeypatch):
    """Makes widgets whose layout is given."""

    def make(edges=EDGES, places=PLACES, attrs=(), **arguments):
        widget = styled(edges, **arguments)
        positions = pd.DataFrame.from_dict(dict(places), orient="index").loc[widget.nodes.index]
        positions.attrs.update(attrs)
        monkeypatch.setattr(GraphWidget, "positions", positions)
        return widget

    return make


@pytest.fixture
def saved(tmp_path):
    def save(widget, suffix, **options):
        widget.save(path := tmp_path / f"graph.{suffix}", **{"width": 400} | options)
        return Svg(path) if suffix == "svg" else pixels(path)

    return save
