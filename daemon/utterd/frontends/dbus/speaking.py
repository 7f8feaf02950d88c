"""What both interfaces share: each call starts a task that speaks."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from dbus_fast import DBusError, ErrorType
from dbus_fast.service import ServiceInterface

from utterd.errors import UtterdError
from utterd.speech.pipeline import Pipeline
from utterd.tasks import cancel_all

MAX_WAITING = 256


class SpeakingInterface(ServiceInterface):
    def __init__(self, name: str, pipeline: Pipeline, max_chars: int) -> None:
        super().__init__(name)
        self._pipeline = pipeline
        self._max_chars = max_chars
        self._tasks: set[asyncio.Task[None]] = set()

    async def stop_all(self) -> None:
        await cancel_all(self._tasks)

    def _check(self, text: str, voice: str) -> None:
        if len(text) > self._max_chars:
            raise DBusError(
                ErrorType.LIMITS_EXCEEDED, f"Send at most {self._max_chars} characters."
            )
        if len(self._tasks) >= MAX_WAITING:
            raise DBusError(ErrorType.LIMITS_EXCEEDED, f"{MAX_WAITING} texts are waiting already.")
        try:
            if voice and not self._pipeline.casting.find(voice):
                raise UtterdError(f"There is no voice {voice[:80]!r}. See: utterd voices list")
        except UtterdError as error:
            raise DBusError(ErrorType.INVALID_ARGS, str(error)) from None

    def _start(self, speaking: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(speaking)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
