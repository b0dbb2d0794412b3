from dataclasses import replace
from functools import cache

import pytest

from benchmarks import public
from gpugraph_widget.algorithms import frontier

HARDWARE, SOFTWARE = frontier.TUNINGS["hardware"], frontier.TUNINGS["software"]
SCHEDULES = {
    "solo": replace(SOFTWARE, solo_limit=1 << 30),
    "never solo": replace(SOFTWARE, solo_limit=0, items_per_thread=16),
    "all rows in pieces": replace(SOFTWARE, short_row=0, solo_limit=20, items_per_thread=16),
    "as on hardware": HARDWARE,
}


@pytest.fixture(scope="class", params=SCHEDULES)
def each_schedule(request, gpu):
    """Forces each way in which a frontier search shares out its work."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(frontier.TUNINGS, gpu.adapter.tuning, SCHEDULES[request.param])
        yield


@pytest.fixture(scope="session")
def public_graph(slow):
    """A public graph by name, built once."""

    @cache
    def build(name):
        slow(public.figures()[name]["nodes"] > 30_000)
        return public.graph(name)

    return build
