"""Helpers that cancel asyncio tasks, and keep a busy task from blocking the event loop."""

import asyncio
import bisect
import time
import weakref
from collections.abc import Iterable
from typing import Any

_SLICE_SECONDS = 0.002
_DELAY_PER_SLICE_SECONDS, _MAX_DELAY_SECONDS = 0.05, 0.5

_Queue = list[tuple[float, asyncio.Future[None]]]
_queues: weakref.WeakKeyDictionary[asyncio.AbstractEventLoop, _Queue] = weakref.WeakKeyDictionary()


async def cancel_all(tasks: Iterable[asyncio.Task[Any]]) -> list[Any]:
    """Cancel the tasks and wait for them. Return each one's result or exception."""
    ending = list(tasks)
    for task in ending:
        task.cancel()
    return await asyncio.gather(*ending, return_exceptions=True)


class TimeSlice:
    """Makes a task that never has to wait let other tasks run from time to time.

    A task that has used up its 2 ms joins a queue, and one queued task resumes in each iteration of
    the event loop. An iteration thus stays short however many busy tasks there are. A task with
    little to do rarely queues, and when it does, it goes ahead of those that have run for longer.
    """

    def __init__(self) -> None:
        self._began: float | None = None
        self._delay = 0.0

    async def check(self) -> None:
        """Call this between small pieces of work."""
        loop = asyncio.get_running_loop()
        if self._began is not None and time.monotonic() - self._began > _SLICE_SECONDS:
            queue, turn = _queues.setdefault(loop, []), loop.create_future()
            if not queue:
                loop.call_soon(_wake_first, queue)
            bisect.insort(queue, (time.monotonic() + self._delay, turn), key=lambda entry: entry[0])
            self._delay = min(self._delay + _DELAY_PER_SLICE_SECONDS, _MAX_DELAY_SECONDS)
            await turn
        if self._began is None:
            self._began = time.monotonic()
            loop.call_soon(self._end)  # runs once the task has waited for anything

    def _end(self) -> None:
        self._began = None


def _wake_first(queue: _Queue) -> None:
    if not (turn := queue.pop(0)[1]).done():
        turn.set_result(None)
    if queue:
        asyncio.get_running_loop().call_soon(_wake_first, queue)
