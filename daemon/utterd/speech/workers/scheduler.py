"""Decides which request a model computes audio for next.

A model runs one step at a time, and a request asks for a turn before each step. Interactive
requests come first. Within a priority, the turn goes to the request whose listener will run out of
audio soonest, so that concurrent requests all keep pace with their playback.

A request that is already playing can stutter, and a new one cannot. So a new request waits until
the others have `_SAFE_LEAD_SECONDS` of audio buffered, which covers its slow first step. A slow
model may never buffer that much, so after `_PATIENCE_SECONDS` the new request grows more urgent. A
GPU's steps are short and regular, so there `safe_lead_on_gpu` asks for a smaller buffer.

Any client may claim to be interactive, so that priority has two limits. A client loses it while it
has more than `_GREEDY_SECONDS` of audio buffered, which no screen reader has. And a background
request that has waited for `_STARVED_SECONDS` gets one turn.
"""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator, Iterable, Mapping
from dataclasses import dataclass

from utterd.speech.request import Priority

_SAFE_LEAD_SECONDS = 0.6
_PATIENCE_SECONDS = 3.0
_SAFE_LEAD_TURNS, _RECENT_TURNS = 2.5, 32
_GREEDY_SECONDS = 10.0
_STARVED_SECONDS = 1.0


@dataclass(eq=False)
class PlaybackClock:
    """Tracks how much of a request's audio is left to play, if it is played as it arrives."""

    priority: Priority
    arrived: float
    runs_dry: float | None = None
    first_heard: float | None = None
    unread_seconds: float = 0.0
    """Audio that is computed but not yet read: the last chunk, or more if the reader stalls."""

    def deadline(self, now: float) -> float | None:
        """Return when all that has been computed will have been played, if there is any."""
        if self.unread_seconds:
            return now + self.seconds_in_hand(now) + self.unread_seconds
        return self.runs_dry

    def seconds_in_hand(self, now: float) -> float:
        return max(0.0, (self.runs_dry or now) - now)

    def hear(self, seconds: float, now: float) -> None:
        self.first_heard = self.first_heard or now
        self.runs_dry = max(self.runs_dry or now, now) + seconds


def safe_lead_on_gpu(clocks: Iterable[PlaybackClock], now: float, turn_seconds: float) -> float:
    """Return how many seconds every listener must have buffered before a new request starts.

    That is the length of a few turns. It is more if several listeners will run out at nearly the
    same time, because they must then wait for each other.
    """
    deadlines = sorted(filter(None, (clock.deadline(now) for clock in clocks)))
    waits = (ahead * turn_seconds - (each - deadlines[0]) for ahead, each in enumerate(deadlines))
    return min(_SAFE_LEAD_TURNS * turn_seconds + max(waits, default=0), _SAFE_LEAD_SECONDS)


def most_urgent(
    clocks: Iterable[PlaybackClock], now: float, safe_lead: float = _SAFE_LEAD_SECONDS
) -> PlaybackClock:
    def urgency(clock: PlaybackClock) -> tuple[Priority, float, float]:
        deadline = clock.deadline(now)
        if deadline is None:
            deadline = min(now, clock.arrived + _PATIENCE_SECONDS) + safe_lead
        is_greedy = clock.seconds_in_hand(now) > _GREEDY_SECONDS
        rank = max(clock.priority, Priority.BACKGROUND) if is_greedy else clock.priority
        return rank, deadline, clock.arrived

    return min(clocks, key=urgency)


def next_turn(
    asked_at: Mapping[PlaybackClock, float],
    last_background_turn: float,
    now: float,
    safe_lead: float = _SAFE_LEAD_SECONDS,
) -> PlaybackClock:
    """Return who goes next, given when each asked and when a background request last went."""
    starved = [
        clock
        for clock, asked in asked_at.items()
        if clock.priority is Priority.BACKGROUND
        and now - max(asked, last_background_turn) > _STARVED_SECONDS
    ]
    return most_urgent(starved or asked_at, now, safe_lead)


class PriorityLock:
    """A lock that goes to the most urgent waiter. Up to `holders` may have it at once."""

    def __init__(self, holders: int = 1, *, on_gpu: bool = False) -> None:
        self._waiting: dict[PlaybackClock, tuple[asyncio.Future[None], float]] = {}
        self._last_background_turn = 0.0
        self._most_holders, self._on_gpu = holders, on_gpu
        self._held_since: dict[PlaybackClock, float] = {}
        self._turn_seconds: deque[float] = deque(maxlen=_RECENT_TURNS)

    @contextlib.asynccontextmanager
    async def turn(self, clock: PlaybackClock) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        self._waiting[clock] = (granted := loop.create_future()), time.monotonic()
        loop.call_soon(self._hand_on)
        try:
            await granted
            yield
        finally:
            self._waiting.pop(clock, None)
            if since := self._held_since.pop(clock, None):
                self._turn_seconds.append(time.monotonic() - since)
                if clock.priority is Priority.BACKGROUND:
                    self._last_background_turn = time.monotonic()
            # This is deferred so that the request that just finished a turn can ask for the next.
            loop.call_soon(self._hand_on)

    def _hand_on(self) -> None:
        asked_at = {clock: at for clock, (turn, at) in self._waiting.items() if not turn.done()}
        if asked_at and len(self._held_since) < self._most_holders:
            now = time.monotonic()
            chosen = next_turn(asked_at, self._last_background_turn, now, self._safe_lead(now))
            self._held_since[chosen] = now
            self._waiting[chosen][0].set_result(None)

    def _safe_lead(self, now: float) -> float:
        if self._on_gpu and self._turn_seconds:
            return safe_lead_on_gpu(self._waiting, now, max(self._turn_seconds))
        return _SAFE_LEAD_SECONDS
