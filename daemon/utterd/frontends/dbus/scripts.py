"""`org.utterd.Speaker`: says things aloud for scripts, one after another."""

import asyncio
import contextlib
import dataclasses
import itertools
import json
import logging
from typing import Annotated

from dbus_fast.annotations import DBusSignature, DBusStr, DBusUInt32
from dbus_fast.service import dbus_method, dbus_signal

from utterd.errors import describe
from utterd.frontends.dbus.speaking import SpeakingInterface
from utterd.frontends.limits import Workload
from utterd.frontends.speaker import play
from utterd.speech import Delivery, Pipeline, Request, TextStream

_log = logging.getLogger(__name__)


class ScriptInterface(SpeakingInterface):
    def __init__(self, pipeline: Pipeline, workload: Workload) -> None:
        super().__init__("org.utterd.Speaker", pipeline, workload)
        self._numbers = itertools.count(1)
        self._loudspeaker = asyncio.Lock()

    @dbus_method("Say")
    async def say(self, text: DBusStr, voice: DBusStr) -> DBusUInt32:
        return await self._say(text, Delivery(voice=voice or None))

    @dbus_method("SayPlain")
    async def say_plain(self, text: DBusStr, voice: DBusStr) -> DBusUInt32:
        return await self._say(text, Delivery(voice=voice or None, markup=False))

    async def _say(self, text: str, delivery: Delivery) -> int:
        request = Request(TextStream.of(text), delivery)
        task = await self._start(text, request.delivery, lambda: self._play(request))
        number = next(self._numbers)
        task.add_done_callback(lambda task: self.finished(number, _outcome(task)))
        return number

    @dbus_method("Stop")
    async def stop(self) -> None:
        await self.stop_all()

    @dbus_method("ListVoices")
    async def list_voices(self) -> Annotated[list[tuple[str, str]], DBusSignature("a(ss)")]:
        return [(voice.name, voice.language) for voice in await self._pipeline.list_voices()]

    @dbus_method("Status")
    def status(self) -> DBusStr:
        status = dataclasses.asdict(self._pipeline.status())
        return json.dumps(status | {"speaking": self._loudspeaker.locked()})

    @dbus_signal("Finished")
    def finished(
        self, number: int, outcome: str
    ) -> Annotated[list[int | str], DBusSignature("us")]:
        return [number, outcome]

    async def _play(self, request: Request) -> None:
        async with self._loudspeaker, contextlib.aclosing(self._pipeline.speak(request)) as events:
            await play(events)


def _outcome(task: asyncio.Task[None]) -> str:
    if task.cancelled():
        return "stopped"
    if error := task.exception():
        _log.warning("A request failed: %s", describe(error))
        return f"failed: {describe(error)}"
    return "done"
