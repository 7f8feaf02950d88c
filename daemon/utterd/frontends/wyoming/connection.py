"""One client. One task reads, so that `describe` and a hang-up are seen while another speaks."""

import asyncio
import contextlib
import logging
import select
import time
from collections.abc import Callable
from typing import Any

from wyoming.error import Error
from wyoming.event import Event

from utterd.errors import UtterdError, describe
from utterd.frontends.wyoming import events
from utterd.frontends.wyoming.framing import (
    EventDecoder,
    ProtocolError,
    encode_event,
)
from utterd.frontends.wyoming.limits import Limits
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Request, Started, TextStream
from utterd.tasks import cancel_all

StatusSource = Callable[[], dict[str, Any]]

_log = logging.getLogger(__name__)
_READ_BYTES = 1 << 14
_MAX_QUEUED_REQUESTS = 8
_FAREWELL_SECONDS = 1.0


class _HungUp(Exception):
    pass


class Connection:
    def __init__(
        self,
        pipeline: Pipeline,
        limits: Limits,
        status: StatusSource,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        self._pipeline = pipeline
        self._limits = limits
        self._status = status
        self._reader = reader
        self._writer = writer
        self._queued: asyncio.Queue[tuple[Request, bool] | None] = asyncio.Queue(
            _MAX_QUEUED_REQUESTS
        )
        self._stream: TextStream | None = None
        self._stream_chars = 0
        self._last_active = time.monotonic()

    async def serve(self) -> None:
        """Run until the client is done. If cancelled, tell it that the daemon is stopping."""
        try:
            await self._converse()
        except (_HungUp, OSError):
            self._writer.transport.abort()
        except UtterdError as error:
            await self.refuse(error)
        except asyncio.CancelledError:
            await self._say_farewell("utterd is shutting down.", "shutdown")
            raise
        except Exception as error:
            _log.error("A request failed: %s", describe(error))
            await self._say_farewell("utterd failed unexpectedly. See its log.", "internal-error")
        finally:
            self._writer.close()

    async def refuse(self, error: UtterdError) -> None:
        _log.warning("A request failed: %s", error)
        code = "bad-request" if isinstance(error, ProtocolError) else "synthesis-failed"
        await self._say_farewell(str(error), code)

    async def _converse(self) -> None:
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak_queued())]
        try:
            await asyncio.gather(*tasks)
        finally:
            await cancel_all(tasks)

    async def _listen(self) -> None:
        decoder = EventDecoder(self._limits.header_bytes, self._limits.body_bytes)
        while data := await self._receive():
            decoder.feed(data)
            while event := decoder.next_event():
                self._last_active = time.monotonic()
                await self._handle(event)
            await asyncio.sleep(0)  # a flood must not keep other clients waiting
        # A client such as nc closes its sending side and still listens.
        if self._stream or self._peer_is_gone():
            raise _HungUp
        await self._queued.put(None)

    async def _receive(self) -> bytes:
        idle = self._limits.idle_seconds
        while (left := self._last_active + idle - time.monotonic()) > 0:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(left):
                    return await self._reader.read(_READ_BYTES)
        raise ProtocolError(f"The connection was idle for {idle:g} s. Connect again.")

    def _peer_is_gone(self) -> bool:
        if self._writer.is_closing():
            return True
        poller = select.poll()
        poller.register(self._writer.get_extra_info("socket"), select.POLLHUP)
        return bool(poller.poll(0))

    async def _handle(self, event: Event) -> None:
        match event.type:
            case "describe":
                await self._send(events.info(self._pipeline.voices()))
            case events.STATUS:
                await self._send(Event(events.STATUS, self._status()))
            case "ping":
                text = event.data.get("text")
                await self._send(Event("pong", {"text": text if isinstance(text, str) else None}))
            case "synthesize" if not self._stream:  # within a stream it repeats the chunks
                text = events.text_from(event)
                self._check_length(len(text))
                request = Request(TextStream.of(text), events.delivery_from(event.data))
                await self._queued.put((request, False))
            case "synthesize-start":
                self._close_stream()
                self._stream, self._stream_chars = TextStream(), 0
                await self._queued.put(
                    (Request(self._stream, events.delivery_from(event.data)), True)
                )
            case "synthesize-chunk":
                if not self._stream:
                    raise ProtocolError("Send synthesize-start before synthesize-chunk.")
                text = events.text_from(event)
                self._stream_chars += len(text)
                self._check_length(self._stream_chars)
                self._stream.put(text)
            case "synthesize-stop":
                self._close_stream()

    def _close_stream(self) -> None:
        if self._stream:
            self._stream.close()
        self._stream = None

    def _check_length(self, chars: int) -> None:
        if chars > self._limits.text_chars:
            raise ProtocolError(
                f"The text is over {self._limits.text_chars} characters. Send it in parts."
            )

    async def _speak_queued(self) -> None:
        while queued := await self._queued.get():
            request, streamed = queued
            sample_rate = 0
            async with contextlib.aclosing(self._pipeline.speak(request)) as speech:
                async for event in speech:
                    if isinstance(event, Started):
                        sample_rate = event.sample_rate
                    await self._send(events.speech_to(event, sample_rate))
            await self._send(Event("audio-stop"))
            if streamed:
                await self._send(Event("synthesize-stopped"))

    async def _send(self, event: Event) -> None:
        self._writer.write(encode_event(event))
        try:
            async with asyncio.timeout(self._limits.write_seconds):
                await self._writer.drain()
        except TimeoutError:
            seconds = self._limits.write_seconds
            raise ProtocolError(f"The client read nothing for {seconds:g} s.") from None
        self._last_active = time.monotonic()

    async def _say_farewell(self, text: str, code: str) -> None:
        """Without an error event, Home Assistant would cache cut-off audio as a success."""
        with contextlib.suppress(OSError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                self._writer.write(encode_event(Error(text, code).event()))
                self._writer.write_eof()
                # Closing with input unread sends a reset, which can overtake the event.
                while await self._reader.read(_READ_BYTES):
                    pass
        self._writer.transport.abort()
