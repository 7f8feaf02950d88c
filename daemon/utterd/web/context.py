"""What the page's routes are given of the running daemon."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar

from utterd.config.settings import Settings
from utterd.speech import Pipeline, Store
from utterd.tasks import cancel_all

_T = TypeVar("_T")


@dataclass
class Context:
    pipeline: Pipeline
    store: Store
    settings: Callable[[], Settings]
    """Returns those in force."""
    use: Callable[[Settings], None]
    """Puts settings in force."""
    reload: Callable[[], Awaitable[object]]
    """Reads the files again, or raises and leaves the old settings. Hold `changing` for it."""
    changing: asyncio.Lock
    """Held while the settings change, by the page or by a signal."""
    status: Callable[[], dict[str, Any]]
    is_ready: Callable[[], bool]
    """Says whether the start is over, with the default voice installed and loaded."""
    _tasks: set[asyncio.Task[Any]] = field(default_factory=set)

    def start(self, work: Coroutine[Any, Any, _T]) -> asyncio.Task[_T]:
        """Run work that goes on when its client hangs up, and ends with the daemon."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    async def change(self, work: Callable[[], Awaitable[_T]]) -> _T:
        """Make one change at a time. A hang-up must not leave one written and not in force."""

        async def in_turn() -> _T:
            async with self.changing:
                return await work()

        task = self.start(in_turn())
        await asyncio.wait([task])
        return task.result()

    async def close(self) -> None:
        await cancel_all(self._tasks)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.exception()  # if its client has gone, asyncio would log it with a traceback
