import numpy as np
import pytest

from gpugraph_widget.widget.pacing import BLIND_BYTES, PATIENCE, WINDOW, Pacer


def send_times(pacer, size, times):
    sent = []
    for now in times:
        if pacer.allows(now):
            pacer.record(size, now)
            sent.append(now)
    return np.array(sent)


def test_two_frames_are_in_flight_and_each_acknowledgement_frees_one():
    pacer = Pacer()
    assert len(send_times(pacer, 100, [0, 0.01, 0.02, PATIENCE])) == WINDOW
    pacer.acknowledge(1, 0.3)
    assert len(send_times(pacer, 100, [0.31, 0.32, 0.33])) == 1


@pytest.mark.parametrize("size", [100, 400_000, 4_000_000])
def test_in_silence_frames_go_on_at_a_falling_rate_within_a_total(size):
    sent = send_times(Pacer(), size, np.arange(0, 3600, 0.025))
    per_ten_seconds, _ = np.histogram(sent, [0, 10, 20, 30])
    assert per_ten_seconds[0] > per_ten_seconds[1] >= per_ten_seconds[2] > 0
    assert len(sent) < 500
    assert (len(sent) - WINDOW - 1) * size <= BLIND_BYTES


def test_an_acknowledgement_ends_a_long_silence_unless_it_is_of_no_frame():
    pacer = Pacer()
    send_times(pacer, 4_000_000, range(1000))
    pacer.acknowledge(pacer.sent + 1, 1000)
    assert not pacer.allows(1000)
    pacer.acknowledge(pacer.sent, 1000)
    assert pacer.allows(1000)


@pytest.mark.parametrize("crossing", [0.08, 0.8, 4])
def test_no_queue_builds_up_on_a_slow_link(crossing):
    """Each frame takes `crossing` seconds of the link, and is acknowledged on arrival."""
    pacer, arrivals, arrived, queued = Pacer(), [0.0], 0, []
    for now in np.arange(0, 50 * crossing, 0.025):
        while arrived + 1 < len(arrivals) and arrivals[arrived + 1] <= now:
            arrived += 1
            pacer.acknowledge(arrived, now)
        if pacer.allows(now):
            pacer.record(4_000_000, now)
            arrivals.append(max(arrivals[-1], now) + crossing)
        queued.append(pacer.sent - arrived)
    assert max(queued[len(queued) // 2 :]) == WINDOW
    assert arrived >= 48
