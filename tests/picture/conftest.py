import pytest

from tests.picture.styled import Styled


@pytest.fixture
def styled():
    """Makes widgets, and closes them after the test."""
    widgets = []

    def make(edges, **arguments):
        widgets.append(Styled(edges, **arguments))
        return widgets[-1]

    yield make
    for widget in widgets:
        widget.close()
