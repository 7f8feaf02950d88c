"""Decides how long a screen reader waits for a model, and when eSpeak speaks in its place.

A model that is late once loses only that message. One that is late twice in a short time is
suspended: eSpeak speaks everything, so that the listener does not hear the two voices by turns.
Meanwhile the model is timed on a sentence that nobody hears, which is called a trial. It returns
after several trials in a row that are well within its time. If it is soon suspended again, it
stays away twice as long.

Some models cannot meet the deadline even on an idle machine. Whoever chose one has accepted that,
so it is allowed more, according to its quickest trial. That is judged by CPU time, or a quick model
that was loaded on a busy machine would pass for a slow one.
"""

import math

from utterd.speech.options import LONGEST_DEADLINE_SECONDS

_FIRST_TRIALS = 2
_QUICK_SHARE = 0.5  # of the deadline
_SLOW_MULTIPLE = 8  # a long sentence, or a word that is computed whole, can take four trials' time
_STUCK_SECONDS = 0.5
_RECENT_SECONDS = 30.0
_GOOD_TRIALS, _GOOD_SHARE = 3, 2 / 3
_SHORTEST_SUSPENSION, _LONGEST_SUSPENSION = 5.0, 80.0
_TRIAL_SECONDS, _RAREST_TRIAL_SECONDS = 1.0, 60.0
_UNWANTED_SECONDS = 300.0


class Timeliness:
    """One loaded model's record of being on time. Every `now` is from the same clock."""

    def __init__(self) -> None:
        self._deadline = LONGEST_DEADLINE_SECONDS
        self._quickest = math.inf
        self._trials = self._good_trials = 0
        self._last_wanted = self._last_miss = self._returned = -math.inf
        self._suspension = _SHORTEST_SUSPENSION
        self._suspended_until: float | None = None

    @property
    def is_suspended(self) -> bool:
        return self._suspended_until is not None

    @property
    def allowance(self) -> float:
        """Return how many seconds of silence a listener puts up with before eSpeak takes over."""
        excess = max(0.0, self._quickest - _QUICK_SHARE * self._deadline)
        return min(self._deadline + _SLOW_MULTIPLE * excess, LONGEST_DEADLINE_SECONDS)

    def is_worth_waiting_for(self, unanswered_seconds: float) -> bool:
        """Say whether to use the model, whose present step has been running for this long.

        A slow model's steps are long even when all is well, and a cancel soon ends them.
        """
        return not self.is_suspended and unanswered_seconds < max(_STUCK_SECONDS, self.allowance)

    def note_request(self, deadline: float, now: float) -> None:
        """Note that a screen reader wants the model. After a long time, it gets a new chance."""
        if now - self._last_wanted > _UNWANTED_SECONDS:
            self._suspended_until = None
        self._deadline, self._last_wanted = deadline, now

    def note_miss(self, now: float) -> None:
        """Note that the model overran its allowance."""
        since_last, since_return = now - self._last_miss, now - self._returned
        self._last_miss = now
        if self.is_suspended or min(since_last, since_return) > _RECENT_SECONDS:
            return
        doubled = min(2 * self._suspension, _LONGEST_SUSPENSION)
        self._suspension = doubled if since_return <= _RECENT_SECONDS else _SHORTEST_SUSPENSION
        self._suspended_until, self._good_trials = now + self._suspension, 0

    def note_trial(self, seconds: float, if_idle: float, now: float) -> None:
        """Note how long a trial took to sound, and would have on an idle machine."""
        self._trials += 1
        self._quickest = min(self._quickest, if_idle)
        is_good = seconds <= _GOOD_SHARE * self.allowance
        self._good_trials = self._good_trials + 1 if is_good else 0
        has_served = self._suspended_until is not None and now >= self._suspended_until
        if has_served and self._good_trials >= _GOOD_TRIALS:
            self._suspended_until, self._returned = None, now

    def seconds_to_next_trial(self, now: float) -> float | None:
        """Return None if a trial could change nothing, or no screen reader is in use.

        A model that seems slow is tried again now and then, since a busy CPU is also slower.
        """
        if now - self._last_wanted > _UNWANTED_SECONDS:
            return None
        if self._suspended_until is not None:
            needed = _GOOD_TRIALS * _TRIAL_SECONDS
            return max(_TRIAL_SECONDS, self._suspended_until - needed - now)
        if self.allowance <= self._deadline:
            return None
        if self._trials < _FIRST_TRIALS:
            return 0.0
        return min(self._trials**2 * _TRIAL_SECONDS, _RAREST_TRIAL_SECONDS)
