"""`org.freedesktop.Speech.Provider`: audio and word events, written to the client's pipe."""

import asyncio
import contextlib
import logging
import math
import os
import re
import select
import struct
from collections.abc import Iterable, Iterator
from typing import Annotated

from dbus_fast import PropertyAccess
from dbus_fast.annotations import DBusBool, DBusDouble, DBusSignature, DBusStr, DBusUnixFd
from dbus_fast.service import dbus_method, dbus_property

from utterd.errors import describe
from utterd.frontends.dbus.speaking import SpeakingInterface
from utterd.frontends.limits import Workload
from utterd.frontends.screen_reader import is_one_character, offered_names, voice_and_faithfulness
from utterd.speech import (
    Audio,
    Delivery,
    InstalledVoice,
    Item,
    Mark,
    Pipeline,
    Priority,
    Prosody,
    Request,
    SpeechEvent,
    TextStream,
    Verbosity,
    display_name,
)

_log = logging.getLogger(__name__)
_VERSION = b"0.01"
_AUDIO, _EVENT = struct.Struct("=BI"), struct.Struct("=BBIII")
_WORD, _MARK = 1, 4
# Word and mark events; say-as date, telephone, characters, cardinal and ordinal; break, sub,
# phoneme, prosody, and sentences and paragraphs.
_FEATURES = sum(1 << bit for bit in (0, 3, 4, 6, 7, 9, 10, 12, 13, 14, 16, 17))
# libspiel gives up after a short read, so each chunk must be one that a pipe delivers whole.
_PCM_PER_CHUNK = (select.PIPE_BUF - _AUDIO.size) // 2 * 2
_MAX_NAME_CHARS = 1000
_WATCH_SECONDS = 3

_Voices = Annotated[list[tuple[str, str, str, int, list[str]]], DBusSignature("a(ssstas)")]


class SpielProvider(SpeakingInterface):
    def __init__(self, pipeline: Pipeline, workload: Workload) -> None:
        super().__init__("org.freedesktop.Speech.Provider", pipeline, workload)

    @dbus_property(PropertyAccess.READ, name="Name")
    def provider_name(self) -> DBusStr:
        return "utterd"

    @dbus_property(PropertyAccess.READ, name="Voices")
    async def voices(self) -> _Voices:
        return self._rows(await self._pipeline.list_voices())

    def _rows(self, voices: list[InstalledVoice]) -> _Voices:
        form = "audio/x-spiel,format=S16LE,channels=1,rate={}"
        return [
            (
                display_name(name),
                name,
                form.format(v.model.info.sample_rate),
                _FEATURES,
                [v.language],
            )
            for v in voices
            for name in offered_names(v.name)
        ]

    async def announce_changes(self) -> None:
        """Tell clients whenever the voices change."""
        known = await self._pipeline.list_voices()
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if (voices := await self._pipeline.list_voices()) != known:
                known = voices
                self.emit_properties_changed({"Voices": self._rows(voices)})

    @dbus_method("Synthesize")
    async def synthesize(
        self,
        pipe: DBusUnixFd,
        text: DBusStr,
        voice: DBusStr,
        pitch: DBusDouble,
        rate: DBusDouble,
        is_ssml: DBusBool,
        language: DBusStr,
    ) -> None:
        name, faithful = voice_and_faithfulness(voice)
        is_character = is_one_character(text, is_markup=is_ssml)
        verbosity = Verbosity(
            spell=is_character, faithful=faithful, punctuation="some" if faithful else "none"
        )
        delivery = Delivery(
            voice=name,
            verbosity=verbosity,
            language=language or None,
            priority=Priority.INTERACTIVE,
            prosody=Prosody(*(x if math.isfinite(x) else 1.0 for x in (rate, pitch))),
            markup=is_ssml,
            queued=bool(self._tasks),  # libspiel asks for its whole queue at once
        )
        items: Iterable[Item] = [text] if is_ssml else _with_word_marks(text, is_character)
        request = Request(TextStream.drawn_from(items), delivery)
        try:
            task = await self._start(text, delivery, lambda: self._stream(pipe, request, is_ssml))
        except BaseException:
            os.close(pipe)
            raise
        task.add_done_callback(lambda _: os.close(pipe))

    async def _stream(self, pipe: int, request: Request, is_ssml: bool) -> None:
        os.set_blocking(pipe, False)
        try:
            await _write(pipe, _VERSION)
            async with contextlib.aclosing(self._pipeline.speak(request)) as events:
                async for event in events:
                    async with asyncio.timeout(self._workload.limits.write_seconds):
                        for chunk in _chunks(event, is_ssml):
                            await _write(pipe, chunk)
        except OSError:
            pass  # closing its end is how a client cancels, and one that never reads has left
        except Exception as error:
            _log.warning("A request failed: %s", describe(error))


def _with_word_marks(text: str, is_character: bool) -> Iterator[Item]:
    for word in re.finditer(r"(\S+)\s*|\A(\s)\Z", text):
        yield Mark(f"{word.start()}:{word.end(word.lastindex or 0)}")
        yield word[word.lastindex or 0] if is_character else word[0]


def _chunks(event: SpeechEvent, is_ssml: bool) -> Iterator[bytes]:
    if isinstance(event, Audio):
        for start in range(0, len(event.pcm), _PCM_PER_CHUNK):
            pcm = event.pcm[start : start + _PCM_PER_CHUNK]
            yield _AUDIO.pack(1, len(pcm)) + pcm
    elif isinstance(event, Mark) and is_ssml:
        name = event.name[:_MAX_NAME_CHARS].encode("ascii", "replace")
        yield _EVENT.pack(2, _MARK, 0, 0, len(name)) + name
    elif isinstance(event, Mark):
        yield _EVENT.pack(2, _WORD, *map(int, event.name.split(":")), 0)


async def _write(pipe: int, chunk: bytes) -> None:
    loop, writable = asyncio.get_running_loop(), asyncio.Event()
    while chunk:
        try:
            chunk = chunk[os.write(pipe, chunk) :]
        except BlockingIOError:
            writable.clear()
            loop.add_writer(pipe, writable.set)
            try:
                await writable.wait()
            finally:
                loop.remove_writer(pipe)
