"""The parts of the running daemon that the page's routes may use."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar

from utterd.config.settings import Settings
from utterd.speech import Pipeline, Store
from utterd.tasks import cancel_all
from utterd.web.connecting.deployment import Deployment

_T = TypeVar("_T")


@dataclass
class RunningDaemon:
    pipeline: Pipeline
    store: Store
    settings: Callable[[], Settings]
    """Returns the current settings."""
    use: Callable[[Settings], None]
    """Makes these the current settings."""
    reload: Callable[[], Awaitable[object]]
    """Rereads the files, or raises and keeps the old settings. It downloads nothing. The caller
    holds `changing`."""
    changing: asyncio.Lock
    """Held while the settings change, by the page or by a signal."""
    status: Callable[[], dict[str, Any]]
    recent_requests: Callable[[], list[dict[str, Any]]]
    """Returns the latest requests. They name other clients, so they are for the owner alone."""
    deployment: Callable[[], Deployment]
    is_ready: Callable[[], bool]
    """Says whether start-up has finished, with the default voice installed and loaded."""
    _tasks: set[asyncio.Task[Any]] = field(default_factory=set)
    _seen: Settings | None = None
    _generation: int = 0

    def generation(self) -> int:
        """Return a number that grows whenever the daemon is given other settings."""
        if (settings := self.settings()) is not self._seen:
            self._seen, self._generation = settings, self._generation + 1
        return self._generation

    def start(self, work: Coroutine[Any, Any, _T]) -> asyncio.Task[_T]:
        """Start a task that survives its client's disconnection, until the daemon stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    async def change(self, work: Callable[[], Awaitable[_T]]) -> _T:
        """Run one change at a time, and finish it even if its client disconnects."""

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
            task.exception()  # mark any error as seen, or asyncio would log its traceback
