import pytest

from utterd.speech.request import Priority
from utterd.speech.workers.scheduler import PlaybackClock, most_urgent, safe_lead_on_gpu


def background(arrived=0.0, runs_dry=None):
    return PlaybackClock(Priority.BACKGROUND, arrived, runs_dry)


def test_interactive_comes_before_a_starving_background():
    key = PlaybackClock(Priority.INTERACTIVE, arrived=10.0, runs_dry=15.0)
    assert most_urgent([background(runs_dry=9.0), key], now=10.0) is key


def test_whoever_runs_dry_first_goes_first():
    low = background(runs_dry=11.0)
    assert most_urgent([background(runs_dry=12.0), low], now=10.0) is low


def test_a_newcomer_waits_for_a_safe_lead_but_not_for_ever():
    new, shaky, safe = background(arrived=10.0), background(runs_dry=10.2), background(runs_dry=12)
    assert most_urgent([new, shaky], now=10.0) is shaky
    assert most_urgent([safe, new], now=10.0) is new
    assert most_urgent([background(runs_dry=20.0), new], now=20.0) is new


def test_eight_at_once_never_stall_once_begun():
    """A model 15 times faster than playback, whose first step on a sentence is slow."""
    seconds_left = {background(): 8.0 for _ in range(8)}
    now = 0.0
    while seconds_left:
        listener = most_urgent(seconds_left, now)
        cost, audio = (0.08, 0.1) if listener.runs_dry is None else (0.03, 0.45)
        now += cost
        assert listener.runs_dry is None or listener.runs_dry >= now
        listener.hear(audio, now)
        seconds_left[listener] -= audio
        if seconds_left[listener] <= 0:
            del seconds_left[listener]


def test_a_reader_that_has_stalled_is_not_urgent():
    stalled, playing = background(runs_dry=2.0), background(runs_dry=11.0)
    stalled.unread_seconds = 4
    assert most_urgent([stalled, playing], now=10.0) is playing


def test_a_newcomer_is_one_no_longer_once_its_first_chunk_is_made():
    begun, new = background(arrived=9.0), background(arrived=10.0)
    begun.unread_seconds = 0.08
    assert most_urgent([begun, new], now=10.0, safe_lead=0.05) is new
    assert most_urgent([begun, new], now=10.0, safe_lead=0.1) is begun


def test_where_steps_are_short_a_newcomer_waits_for_less():
    new, playing = background(arrived=10.0), background(runs_dry=10.08)
    assert most_urgent([playing, new], now=10.0, safe_lead=0.02) is new


@pytest.mark.parametrize("first", [0.014, 0.018, 0.024])
@pytest.mark.parametrize(("frame", "step"), [(0.004, 0.005), (0.0046, 0.006), (0.004, 0.009)])
def test_eight_at_once_never_stall_on_a_gpu_that_they_nearly_fill(first, frame, step):
    """The costs are like CSM's, whose chunks grow from one frame of 80 ms to four."""
    frames_left = {background(): [1, 1, 2, *[4] * 10] for _ in range(8)}
    now, turns = 1.0, [4 * frame + step]
    while frames_left:
        listener = most_urgent(frames_left, now, safe_lead_on_gpu(frames_left, now, max(turns)))
        frames = frames_left[listener].pop(0)
        turns.append(first if listener.runs_dry is None else frames * frame + step)
        now += turns[-1]
        assert listener.runs_dry is None or listener.runs_dry >= now
        listener.hear(frames * 0.08, now)
        if not frames_left[listener]:
            del frames_left[listener]


def test_listeners_who_run_dry_far_apart_hold_a_newcomer_back_no_longer_than_one():
    one, apart = [background(runs_dry=10.1)], [background(runs_dry=10 + n / 10) for n in (1, 2, 3)]
    assert safe_lead_on_gpu(apart, 10, 0.01) == safe_lead_on_gpu(one, 10, 0.01) < 0.1
