"""Logs warnings that a client can cause, without letting it flood the log."""

import logging
import math
import time
from collections.abc import Callable

_PERIOD_SECONDS = 60
_MOST_LINES = 10


class LimitedLog:
    """Logs each different line once in a period, and only so many lines."""

    def __init__(self, log: logging.Logger, clock: Callable[[], float] = time.monotonic) -> None:
        self._log, self._clock = log, clock
        self._period_start = -math.inf
        self._logged: set[str] = set()
        self._left_out = 0

    def warn(self, line: str) -> None:
        if self._clock() - self._period_start > _PERIOD_SECONDS:
            self._period_start, self._logged = self._clock(), set()
        if line in self._logged or len(self._logged) >= _MOST_LINES:
            self._left_out += 1
            return
        self._logged.add(line)
        count = f" Lines like it that were left out before this one: {self._left_out}."
        self._log.warning("%s%s", line, count if self._left_out else "")
        self._left_out = 0
