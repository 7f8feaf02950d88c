"""When a screen reader's voice counts as late, without a clock or a worker."""

import pytest

from utterd.speech.deadline import SoundDeadline
from utterd.speech.request import Priority
from utterd.speech.workers.scheduler import PlaybackClock
from utterd.speech.workers.timeliness import Timeliness

DEADLINE, QUICK, BARELY_IN_TIME = 0.14, 0.03, 0.12


def tried(*seconds):
    record = Timeliness()
    record.note_request(DEADLINE, 0)
    for each in seconds:
        record.note_trial(each, each, 0)
    return record


def suspended():
    record = tried(QUICK)
    record.note_miss(1)
    record.note_miss(2)
    return record


def time_of_return(record, now):
    """Give it quick trials whenever it asks for one."""
    while record.is_suspended:
        now += record.seconds_to_next_trial(now)
        record.note_request(DEADLINE, now)
        record.note_trial(QUICK, QUICK, now)
    return now


@pytest.mark.parametrize(
    ("trials", "allowance"),
    [((), 2), ((QUICK,), DEADLINE), ((0.2, 0.4), 1.18), ((1.2,), 2), ((0.5, QUICK, 0.5), DEADLINE)],
)
def test_a_voice_that_is_slow_at_its_best_is_allowed_longer(trials, allowance):
    assert tried(*trials).allowance == pytest.approx(allowance)


@pytest.mark.parametrize("trial", [0.12, 0.2, 0.33, 0.45])
def test_a_slow_voice_has_time_for_text_that_is_much_harder_than_its_trial(trial):
    assert tried(trial).allowance > 4 * trial


def test_a_long_step_means_that_a_voice_is_stuck_only_if_the_voice_is_quick():
    assert tried(QUICK).is_worth_waiting_for(0.3)
    assert not tried(QUICK).is_worth_waiting_for(0.6)
    assert tried(0.3).is_worth_waiting_for(0.6)
    assert not tried(0.3).is_worth_waiting_for(2.5)
    assert not suspended().is_worth_waiting_for(0)


def test_a_quick_voice_on_a_busy_machine_is_not_allowed_longer():
    record = tried()
    record.note_trial(0.5, QUICK, 0)
    assert record.allowance == DEADLINE


def test_only_a_voice_that_seems_slow_is_tried_again_and_ever_more_rarely():
    assert tried(QUICK).seconds_to_next_trial(0) is None
    pauses = [tried(*[0.3] * count).seconds_to_next_trial(0) for count in (0, 1, 2, 3, 99)]
    assert pauses == [0, 0, 4, 9, 60]


def test_misses_far_apart_do_not_suspend_a_voice_and_two_together_do():
    record = tried(QUICK)
    for now in (0, 40, 80):
        record.note_miss(now)
    assert not record.is_suspended
    record.note_miss(90)
    assert record.is_suspended


def test_a_voice_returns_only_after_good_trials_in_a_row():
    record = suspended()
    for now, seconds in enumerate([BARELY_IN_TIME] * 9 + [QUICK, QUICK, 0.5] * 9, start=10):
        record.note_trial(seconds, QUICK, now)
        assert record.is_suspended
    assert time_of_return(record, 50) == 53
    assert record.seconds_to_next_trial(53) is None


def test_a_voice_that_fails_whenever_it_returns_stays_away_longer_until_it_has_lasted():
    record, now, absences = suspended(), 2, []
    for _ in range(6):
        returned = time_of_return(record, now)
        absences.append(returned - now)
        record.note_miss(now := returned + 1)
    assert absences == [5, 10, 20, 40, 80, 80]
    now = time_of_return(record, now) + 100
    record.note_miss(now)
    record.note_miss(now)
    assert time_of_return(record, now) - now == 5


def test_trials_end_when_no_screen_reader_speaks_and_the_next_starts_afresh():
    record = suspended()
    assert record.seconds_to_next_trial(400) is None
    record.note_request(DEADLINE, 400)
    assert not record.is_suspended


def send(deadline, clock, seconds, now, taken=None):
    clock.hear(seconds, now)
    deadline.note_sent(seconds, now, taken or now)
    return deadline.due


def test_silence_counts_from_the_end_of_the_audio_and_stalls_add_up():
    clock = PlaybackClock(Priority.INTERACTIVE, 10, runs_dry=11)
    deadline = SoundDeadline(0.2, clock, 10)
    assert deadline.due == pytest.approx(11.2)
    assert send(deadline, clock, 0, 11.1) == pytest.approx(11.2)  # a mark is no sound
    assert send(deadline, clock, 1, 11.15) == pytest.approx(12.35)
    assert send(deadline, clock, 1, 12.3) == pytest.approx(13.35)  # after a stall of 0.15 s
    assert clock.runs_dry == pytest.approx(13.3)


def test_a_listener_that_is_slow_to_read_does_not_make_the_voice_late():
    clock = PlaybackClock(Priority.INTERACTIVE, 10)
    deadline = SoundDeadline(0.2, clock, 10)
    send(deadline, clock, 1, 10)
    assert send(deadline, clock, 1, 10, taken=60) == pytest.approx(60.2)
