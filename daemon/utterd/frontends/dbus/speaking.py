"""What both interfaces share: each call is checked against the limits, and starts a task."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

from dbus_fast import DBusError, ErrorType
from dbus_fast.service import ServiceInterface

from utterd.frontends.limits import REQUEST_BYTES, Account, Workload, size_of
from utterd.speech import Busy, Client, Delivery, Pipeline, TooLong, UtterdError
from utterd.tasks import cancel_all

MAX_WAITING = 256


class SpeakingInterface(ServiceInterface):
    def __init__(self, name: str, pipeline: Pipeline, workload: Workload) -> None:
        super().__init__(name)
        self._pipeline = pipeline
        self._workload, self._account = workload, Account(workload)
        self._tasks: set[asyncio.Task[None]] = set()
        self._admitting = asyncio.Lock()  # so that texts keep their order

    async def stop_all(self) -> None:
        async with self._admitting:
            await cancel_all(self._tasks)

    async def _start(
        self, text: str, delivery: Delivery, speak: Callable[[], Coroutine[Any, Any, None]]
    ) -> asyncio.Task[None]:
        size = REQUEST_BYTES + size_of(text)
        with self._pipeline.outcomes.serving(Client("D-Bus")):
            try:
                await self._admit(text, delivery, size)
            except UtterdError as error:
                self._pipeline.outcomes.report(error)
                is_over = isinstance(error, Busy | TooLong)
                kind = ErrorType.LIMITS_EXCEEDED if is_over else ErrorType.INVALID_ARGS
                raise DBusError(kind, str(error)) from None
            task = asyncio.create_task(speak())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: self._account.refund(size))
        return task

    async def _admit(self, text: str, delivery: Delivery, size: int) -> None:
        async with self._admitting:
            self._workload.limits.check_length(len(text))
            if delivery.voice:
                await self._pipeline.select(replace(delivery, strict=True))
            if len(self._tasks) >= MAX_WAITING:
                raise Busy(f"{MAX_WAITING} texts are waiting already.")
            self._account.charge(size)
