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
from utterd.frontends.speaker import play
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Delivery, Request, TextStream

_log = logging.getLogger(__name__)


class ScriptInterface(SpeakingInterface):
    def __init__(self, pipeline: Pipeline, max_chars: int) -> None:
        super().__init__("org.utterd.Speaker", pipeline, max_chars)
        self._numbers = itertools.count(1)
        self._loudspeaker = asyncio.Lock()

    @dbus_method("Say")
    def say(self, text: DBusStr, voice: DBusStr) -> DBusUInt32:
        self._check(text, voice)
        number = next(self._numbers)
        task = self._start(self._play(Request(TextStream.of(text), Delivery(voice=voice or None))))
        task.add_done_callback(lambda task: self.finished(number, _outcome(task)))
        return number

    @dbus_method("Stop")
    async def stop(self) -> None:
        await self.stop_all()

    @dbus_method("ListVoices")
    def list_voices(self) -> Annotated[list[tuple[str, str]], DBusSignature("a(ss)")]:
        return [(voice.name, voice.language) for voice in self._pipeline.voices()]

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
