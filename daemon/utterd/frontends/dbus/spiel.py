"""`org.freedesktop.Speech.Provider`: audio and word events, written to the client's pipe."""

import asyncio
import contextlib
import html
import logging
import math
import os
import re
import select
import struct
from collections.abc import Iterator
from typing import Annotated

from dbus_fast import PropertyAccess
from dbus_fast.annotations import DBusBool, DBusDouble, DBusSignature, DBusStr, DBusUnixFd
from dbus_fast.service import dbus_method, dbus_property

from utterd.errors import describe
from utterd.frontends.dbus.speaking import SpeakingInterface
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Audio, Delivery, Priority, Request, SpeechEvent, TextStream
from utterd.text.items import Item, Mark, Prosody

_log = logging.getLogger(__name__)
_VERSION = b"0.01"
_AUDIO, _EVENT = struct.Struct("=BI"), struct.Struct("=BBIII")
_WORD, _MARK = 1, 4
# Word and mark events; say-as date, telephone, characters, cardinal and ordinal; break, sub,
# prosody, and sentences and paragraphs.
_FEATURES = sum(1 << bit for bit in (0, 3, 4, 6, 7, 9, 10, 12, 13, 16, 17))
# libspiel gives up after a short read, so each chunk must be one that a pipe delivers whole.
_PCM_PER_CHUNK = (select.PIPE_BUF - _AUDIO.size) // 2 * 2
_MAX_NAME_CHARS = 1000

_Voices = Annotated[list[tuple[str, str, str, int, list[str]]], DBusSignature("a(ssstas)")]


class SpielProvider(SpeakingInterface):
    def __init__(self, pipeline: Pipeline, max_chars: int) -> None:
        super().__init__("org.freedesktop.Speech.Provider", pipeline, max_chars)

    @dbus_property(PropertyAccess.READ, name="Name")
    def provider_name(self) -> DBusStr:
        return "utterd"

    @dbus_property(PropertyAccess.READ, name="Voices")
    def voices(self) -> _Voices:
        form = "audio/x-spiel,format=S16LE,channels=1,rate={}"
        return [
            (v.name, v.name, form.format(v.model.info.sample_rate), _FEATURES, [v.language])
            for v in self._pipeline.voices()
        ]

    @dbus_method("Synthesize")
    def synthesize(
        self,
        pipe: DBusUnixFd,
        text: DBusStr,
        voice: DBusStr,
        pitch: DBusDouble,
        rate: DBusDouble,
        is_ssml: DBusBool,
        language: DBusStr,
    ) -> None:
        try:
            self._check(text, voice)
        except Exception:
            os.close(pipe)
            raise
        delivery = Delivery(
            voice=voice or None,
            language=language or None,
            priority=Priority.INTERACTIVE,
            prosody=Prosody(*(x if math.isfinite(x) else 1.0 for x in (rate, pitch))),
        )
        request = Request(TextStream.of(*([text] if is_ssml else _with_word_marks(text))), delivery)
        self._start(self._stream(pipe, request, is_ssml)).add_done_callback(
            lambda _: os.close(pipe)
        )

    async def _stream(self, pipe: int, request: Request, is_ssml: bool) -> None:
        os.set_blocking(pipe, False)
        try:
            await _write(pipe, _VERSION)
            async with contextlib.aclosing(self._pipeline.speak(request)) as events:
                async for event in events:
                    for chunk in _chunks(event, is_ssml):
                        await _write(pipe, chunk)
        except OSError:
            pass  # closing its end is how a client cancels
        except Exception as error:
            _log.warning("A request failed: %s", describe(error))


def _with_word_marks(text: str) -> Iterator[Item]:
    for word in re.finditer(r"(\S+)\s*", text):
        yield Mark(f"{word.start()}:{word.end(1)}")
        yield html.escape(word[0], quote=False)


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
