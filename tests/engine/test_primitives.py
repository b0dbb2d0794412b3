import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpugraph_widget.gpu import Arena
from gpugraph_widget.primitives import exclusive_scan, plan_sort


def assert_scans(gpu, count):
    values = np.random.default_rng(count).integers(0, 1000, count, np.uint32)
    with Arena(gpu) as arena:
        buffer = arena.upload(values)
        exclusive_scan(buffer)
        np.testing.assert_array_equal(buffer.read(), np.cumsum(values) - values)


def assert_sorts(gpu, keys, bits, payloads=1, spares=3):
    order = np.argsort(keys, kind="stable")
    rows = np.arange(len(keys), dtype=np.uint32)
    table = [keys, *(rows * (k + 1) for k in range(payloads))]
    with Arena(gpu) as arena:
        spare = [arena.zeros(len(keys)) for _ in table[:spares]]
        work, result, _ = plan_sort(arena, [arena.upload(part) for part in table], spare, bits)
        gpu.queue(work)
        for buffer, column in zip(result, table, strict=True):
            np.testing.assert_array_equal(buffer.read(), column[order])


@pytest.mark.parametrize("count", [0, 1, 255, 257, 2048, 2049, 70_001, 2048 * 2048 + 1])
def test_scan_matches_cumsum(gpu, count):
    assert_scans(gpu, count)


@pytest.mark.usefixtures("each_tuning")
@settings(max_examples=40)
@given(st.integers(0, 3000), st.integers(1, 32), st.integers(0, 2), st.booleans())
def test_sort_is_stable(gpu, count, bits, payloads, few_values):
    rng = np.random.default_rng(count)
    keys = rng.integers(0, 2**bits, count, np.uint32)
    assert_sorts(
        gpu,
        keys[rng.integers(3, size=count) % max(count, 1)] if few_values else keys,
        bits,
        payloads,
    )


@pytest.mark.usefixtures("each_tuning")
@pytest.mark.parametrize("bits", [8, 16, 20])
def test_three_columns_sort_with_two_spares(gpu, bits):
    keys = np.random.default_rng(0).integers(0, 2**bits, 3000, np.uint32)
    assert_sorts(gpu, keys, bits, payloads=2, spares=2)


@pytest.mark.usefixtures("each_tuning")
def test_sort_with_many_rounds_per_tile(gpu):
    assert_sorts(gpu, np.random.default_rng(0).integers(0, 2**16, 900_001, np.uint32), 16)


@pytest.mark.usefixtures("each_tuning")
def test_dispatches_past_the_workgroup_limit(small_gpu):
    assert_scans(small_gpu, 60_001)
    assert_sorts(small_gpu, np.random.default_rng(0).integers(0, 2**20, 60_001, np.uint32), 20, 2)
