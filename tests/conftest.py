import pytest
from hypothesis import HealthCheck, settings

from benchmarks import public

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_graph():
    """Loads a public graph by name, as its edge table and its node table or None."""
    if not public.available():
        pytest.skip(f"{public.VARIABLE} does not name a folder of public graphs")
    return public.load
