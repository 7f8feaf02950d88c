"""Speaks through a running daemon, with the same interface as a pipeline of one's own."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator
from pathlib import Path
from typing import Any

from wyoming.event import Event

from utterd.errors import UtterdError
from utterd.frontends.wyoming import events
from utterd.frontends.wyoming.framing import EventDecoder, encode_event
from utterd.speech import Request, SpeechEvent, Started

_READ_BYTES = 1 << 16
_KEEP_ALIVE_SECONDS = 60


class DaemonClient:
    """One connection, for one request."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        self._decoder = EventDecoder()
        self.knows_word_times = False
        """Whether the server can send `Word` events. It is known once speech has started."""

    @classmethod
    async def connect(cls, socket_path: Path) -> "DaemonClient | None":
        """Return None if no daemon is listening."""
        try:
            return cls(*await asyncio.open_unix_connection(socket_path))
        except OSError:
            return None

    async def speak(self, request: Request) -> AsyncGenerator[SpeechEvent, None]:
        sending = asyncio.create_task(self._send(request))
        has_started = False
        try:
            while (event := await self._receive()).type != "synthesize-stopped":
                speech = events.speech_from(event)
                if isinstance(speech, Started):
                    self.knows_word_times = events.offers_words(event)
                if speech and not (has_started and isinstance(speech, Started)):
                    has_started = True  # wyoming-piper sends audio-start for each sentence
                    yield speech
        finally:
            sending.cancel()
            self._writer.transport.abort()

    async def status(self) -> dict[str, Any]:
        return await self.ask(events.STATUS)

    async def ask(self, kind: str) -> dict[str, Any]:
        """Send an event of this type, and return the data of its answer."""
        with contextlib.closing(self._writer):
            self._writer.write(encode_event(Event(kind)))
            return (await self._receive()).data

    async def _receive(self) -> Event:
        while not (event := self._decoder.next_event()):
            data = b""
            with contextlib.suppress(ConnectionError):
                data = await self._reader.read(_READ_BYTES)
            if not data:
                raise UtterdError("The daemon went away before it had finished. See its log.")
            self._decoder.feed(data)
        if event.type == "error":
            raise events.error_from(event)
        return event

    async def _send(self, request: Request) -> None:
        def send(kind: str, data: dict[str, object]) -> None:
            self._writer.write(encode_event(Event(kind, data)))

        with contextlib.suppress(ConnectionError):  # the reading side reports it
            send("synthesize-start", events.delivery_to(request.delivery))
            while True:
                try:
                    async with asyncio.timeout(_KEEP_ALIVE_SECONDS):
                        item = await request.text.take(None)
                except TimeoutError:  # as `tail -f` may be quiet for hours
                    send("ping", {})
                    continue
                if item is None:
                    break
                self._writer.write(encode_event(events.item_to(item)))
                await self._writer.drain()
            send("synthesize-stop", {})
