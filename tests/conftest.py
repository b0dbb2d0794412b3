import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from benchmarks import public
from gpugraph_widget.gpu import Adapter, Arena, Gpu, choose_adapter
from gpugraph_widget.primitives import open_gpu

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell starts background jobs with interrupts ignored, and a test of one would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests share shaders, a browser or a kernel, so one process runs them all."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))
    gc.freeze()  # Tests of leaks collect often, and need not walk the libraries each time.


@pytest.fixture(scope="session")
def slow(gpu):
    """Call it with true to skip a test that would take minutes on a software adapter."""

    def skip_if(large):
        if large and gpu.adapter.software and not os.environ.get("GPUGRAPH_SLOW"):
            pytest.skip("needs a GPU or GPUGRAPH_SLOW=1")

    return skip_if


@pytest.fixture(scope="session")
def shared_graph():
    """Loads a public graph by name, as its edge table and its node table or None."""
    if not public.available():
        pytest.skip(f"{public.VARIABLE} does not name a folder of public graphs")
    return public.load


WEBGPU_DEFAULTS = {"max-storage-buffer-binding-size": 128 << 20, "max-buffer-size": 256 << 20}
"""The limits in which a device otherwise passes WebGPU's defaults."""


@pytest.fixture(scope="session")
def gpu():
    return open_gpu()


@pytest.fixture(scope="session")
def small_gpu():
    """WebGPU's default limits and no optional features, with two limits lowered further, so that
    small graphs need several windows and two-dimensional dispatches."""
    lowered = {
        "max-storage-buffer-binding-size": 256 << 10,
        "max-compute-workgroups-per-dimension": 23,
    }
    return Gpu(choose_adapter(), WEBGPU_DEFAULTS | lowered, optional=False)


@pytest.fixture(scope="class", params=["software", "hardware"])
def each_tuning(request):
    """Shares out the work as on either kind of adapter, whichever this one is."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Adapter, "tuning", request.param)
        yield


@pytest.fixture
def arena(gpu):
    with Arena(gpu) as owner:
        yield owner
