"""Decides whose chunk a model computes next.

A model does one step at a time, and a request asks for a turn before each. Interactive requests
come first. Within a priority, the turn goes to the listener who will run out of audio soonest,
so that concurrent requests share the model in step with their playback.

A request that has made no sound yet cannot stutter, while one that has can. So a newcomer waits
until those playing have `_SAFE_LEAD_SECONDS` in hand, enough to cover its slow first step. On a
model too slow to ever build that lead, the newcomer gains urgency after `_PATIENCE_SECONDS`.
"""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass

from utterd.speech.request import Priority

_SAFE_LEAD_SECONDS = 0.6
_PATIENCE_SECONDS = 3.0


@dataclass(eq=False)
class Listener:
    """Someone who plays a request's audio as it arrives."""

    priority: Priority
    arrived: float
    runs_dry: float | None = None
    first_heard: float | None = None

    def seconds_in_hand(self, now: float) -> float:
        return max(0.0, (self.runs_dry or now) - now)

    def hear(self, seconds: float, now: float) -> None:
        self.first_heard = self.first_heard or now
        self.runs_dry = max(self.runs_dry or now, now) + seconds


def most_urgent(listeners: Iterable[Listener], now: float) -> Listener:
    def urgency(listener: Listener) -> tuple[Priority, float, float]:
        deadline = listener.runs_dry
        if deadline is None:
            deadline = min(now, listener.arrived + _PATIENCE_SECONDS) + _SAFE_LEAD_SECONDS
        return listener.priority, deadline, listener.arrived

    return min(listeners, key=urgency)


class Turns:
    """A lock that is handed on by urgency."""

    def __init__(self) -> None:
        self._waiting: dict[Listener, asyncio.Future[None]] = {}
        self._holder: Listener | None = None

    @contextlib.asynccontextmanager
    async def turn(self, listener: Listener) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        self._waiting[listener] = loop.create_future()
        loop.call_soon(self._hand_on)
        try:
            await self._waiting[listener]
            yield
        finally:
            self._waiting.pop(listener, None)
            if self._holder is listener:
                self._holder = None
            # Not at once: the request that just had its turn is about to ask for the next.
            loop.call_soon(self._hand_on)

    def _hand_on(self) -> None:
        waiting = [listener for listener, turn in self._waiting.items() if not turn.done()]
        if waiting and self._holder is None:
            self._holder = most_urgent(waiting, time.monotonic())
            self._waiting[self._holder].set_result(None)
