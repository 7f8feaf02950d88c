"""Serves one Wyoming client.

One task reads and another speaks, so that `describe` and a hang-up are noticed during speech.
"""

import asyncio
import contextlib
import logging
import select
import socket
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from wyoming.event import Event

from utterd.errors import describe
from utterd.frontends.limits import REQUEST_BYTES, Account, Workload, size_of
from utterd.frontends.wyoming import events
from utterd.frontends.wyoming.framing import EventDecoder, ProtocolError, encode_event
from utterd.speech import (
    BadRequest,
    Busy,
    Item,
    Pipeline,
    Request,
    Started,
    TextStream,
    UtterdError,
)
from utterd.tasks import TimeSlice, cancel_all

StatusSource = Callable[[], dict[str, Any]]
Commands = Mapping[str, Callable[[], Awaitable[dict[str, Any]]]]
"""The handler for each type of event that only the owner may send."""

_log = logging.getLogger(__name__)
_READ_BYTES = 1 << 14
_CLOSING_SECONDS = 1.0
_PROBE_SECONDS = 0.05


class _HungUp(Exception):
    pass


class _TimedOut(ProtocolError):
    """The client stopped sending or reading. That ends the connection, but refuses no request."""


@dataclass
class _Queued:
    request: Request
    streamed: bool
    chars: int = 0
    charged_bytes: int = REQUEST_BYTES


class Connection:
    def __init__(
        self,
        pipeline: Pipeline,
        workload: Workload,
        status: StatusSource,
        info: Callable[[], Awaitable[bytes]],
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        commands: Commands,
    ) -> None:
        self._pipeline = pipeline
        self._workload, self._account = workload, Account(workload)
        self._status, self._info, self._commands = status, info, commands
        self._reader, self._writer = reader, writer
        self._queue: asyncio.Queue[_Queued | None] = asyncio.Queue()
        self._stream: _Queued | None = None
        self._last_active = time.monotonic()

    async def serve(self) -> None:
        """Run until the client is done. If cancelled, tell it that the daemon is stopping."""
        try:
            await self._converse()
        except (_HungUp, OSError):
            self._writer.transport.abort()
        except UtterdError as error:
            is_refusal = isinstance(error, BadRequest | Busy) and not isinstance(error, _TimedOut)
            if not is_refusal:  # a refusal's message may quote the request
                _log.warning("A request failed: %s", error)
            await self._end_with(events.error_to(error))
        except asyncio.CancelledError:
            await self._end_with(events.SHUTDOWN)
            raise
        except Exception as error:
            _log.error("A request failed: %s", describe(error))
            await self._end_with(events.INTERNAL_ERROR)
        finally:
            self._writer.close()

    async def _end_with(self, error: Event) -> None:
        """Send an error and close. Without it, Home Assistant would cache cut-off audio."""
        with contextlib.suppress(OSError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                self._writer.write(encode_event(error))
                self._writer.write_eof()
                # Closing with unread input sends a TCP reset, which can make the client lose the
                # event.
                while await self._reader.read(_READ_BYTES):
                    pass
        self._writer.transport.abort()

    async def _converse(self) -> None:
        """Return once all that was asked for has been spoken, and the client will ask no more."""
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak_queued())]
        try:
            for finished in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                finished.result()
        except (_HungUp, _TimedOut, OSError):
            raise
        except Exception as error:
            self._pipeline.outcomes.report(error)
            raise
        finally:
            await cancel_all(tasks)
            self._queue, self._stream = asyncio.Queue(), None
            self._account.close()

    async def _listen(self) -> None:
        limits, time_slice = self._workload.limits, TimeSlice()
        decoder = EventDecoder(limits.header_bytes, limits.body_bytes)
        while data := await self._receive():
            self._account.charge(len(data))
            decoder.feed(data)
            while True:
                await time_slice.check()
                unread, event = decoder.unread_bytes, decoder.next_event()
                self._account.refund(unread - decoder.unread_bytes)
                if not event:
                    break
                self._last_active = time.monotonic()
                await self._handle(event)
        if not self._stream:  # a client such as nc closes its sending side and still listens
            self._queue.put_nowait(None)
            await self._wait_for_hang_up()
        raise _HungUp

    async def _receive(self) -> bytes:
        idle = self._workload.limits.idle_seconds
        while (left := self._last_active + idle - time.monotonic()) > 0:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(left):
                    return await self._reader.read(_READ_BYTES)
        raise _TimedOut(f"The connection was idle for {idle:g} s. Connect again.")

    async def _wait_for_hang_up(self) -> None:
        """Return when a client that has stopped sending has stopped listening too.

        TCP shows that only by answering a write with a reset, so a space is written now and then.
        It falls between two events, where it is harmless whitespace before the next one's JSON.
        """
        peer, poller = self._writer.get_extra_info("socket"), select.poll()
        if self._writer.is_closing():
            return
        poller.register(peer, select.POLLHUP)
        await asyncio.sleep(0)  # with nothing queued, this is where it ends
        while not self._writer.is_closing():
            if peer.family != socket.AF_UNIX and not self._writer.transport.get_write_buffer_size():
                self._writer.write(b" ")
            if poller.poll(0):
                return
            await asyncio.sleep(_PROBE_SECONDS)

    async def _handle(self, event: Event) -> None:
        match event.type:
            case "describe":
                await self._write(await self._info())
            case events.STATUS:
                await self._send(Event(events.STATUS, self._status()))
            case kind if kind in self._commands:
                await self._send(Event(kind, await self._commands[kind]()))
            case "ping":
                text = event.data.get("text")
                await self._send(Event("pong", {"text": text if isinstance(text, str) else None}))
            case "synthesize" if not self._stream:  # within a stream it repeats the chunks
                queued = self._new_request(event, streamed=False)
                self._put(queued, events.text_from(event))
                queued.request.text.close()
                self._queue.put_nowait(queued)
            case "synthesize-start":
                self._close_stream()
                self._stream = self._new_request(event, streamed=True)
                self._queue.put_nowait(self._stream)
            case "synthesize-chunk":
                if not self._stream:
                    raise ProtocolError("Send synthesize-start before synthesize-chunk.")
                self._put(self._stream, events.item_from(event))
            case "synthesize-stop":
                self._close_stream()

    def _new_request(self, event: Event, *, streamed: bool) -> _Queued:
        self._account.charge(REQUEST_BYTES)
        return _Queued(Request(TextStream(), events.delivery_from(event.data)), streamed)

    def _put(self, queued: _Queued, item: Item) -> None:
        queued.chars += len(item) if isinstance(item, str) else 0
        self._workload.limits.check_length(queued.chars)
        self._account.charge(size := size_of(item))
        queued.charged_bytes += size
        queued.request.text.put(item)

    def _close_stream(self) -> None:
        if self._stream:
            self._stream.request.text.close()
        self._stream = None

    async def _speak_queued(self) -> None:
        while queued := await self._queue.get():
            sample_rate = 0
            async with contextlib.aclosing(self._pipeline.speak(queued.request)) as speech:
                async for event in speech:
                    if isinstance(event, Started):
                        sample_rate = event.sample_rate
                    await self._send(events.speech_to(event, sample_rate))
            self._account.refund(queued.charged_bytes)
            await self._send(Event("audio-stop"))
            if queued.streamed:
                await self._send(Event("synthesize-stopped"))

    async def _send(self, event: Event) -> None:
        await self._write(encode_event(event))

    async def _write(self, data: bytes) -> None:
        seconds = self._workload.limits.write_seconds
        self._writer.write(data)
        try:
            async with asyncio.timeout(seconds):
                await self._writer.drain()
        except TimeoutError:
            raise _TimedOut(f"The client read nothing for {seconds:g} s.") from None
        self._last_active = time.monotonic()
