"""Serves one HTTP connection, using aiohttp's handler with our timeouts and error format."""

import asyncio
import contextlib
import logging
import socket
import struct
from collections.abc import Callable
from typing import Any, cast

from aiohttp import web

from utterd.errors import describe
from utterd.frontends.http.errors import HttpError, as_http_error
from utterd.frontends.http.probe import ProbingTransport
from utterd.frontends.limits import Limits

_log = logging.getLogger(__name__)
_REQUEST_SECONDS = 60.0
_LINGER_SECONDS = 2.0
_WATCH_SECONDS = 0.02
_MAX_HEADERS = 64
_LINE_BYTES = 16 << 10


def request_seconds(limits: Limits) -> float:
    """Return how long a request's head may take to arrive, and its body as long again."""
    return min(limits.idle_seconds, _REQUEST_SECONDS)


def error_response(error: HttpError) -> web.Response:
    return web.json_response(error.document, status=error.status, headers=error.headers)


def reset(transport: asyncio.Transport) -> None:
    """End with a TCP reset. To an HTTP/1.0 client, a plain close would mean a complete body."""
    with contextlib.suppress(OSError):
        at_once = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
    transport.abort()


class Connection(web.RequestHandler):
    def __init__(
        self, server: web.Server, limits: Limits, report: Callable[[HttpError], None]
    ) -> None:
        """`report` is given the error of each request that could not be parsed."""
        line_bytes = min(limits.header_bytes, _LINE_BYTES)
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            keepalive_timeout=request_seconds(limits),
            lingering_time=_LINGER_SECONDS,
            max_headers=_MAX_HEADERS,
            max_line_size=line_bytes,
            max_field_size=line_bytes,
            auto_decompress=False,
            access_log=None,  # type: ignore[arg-type]
        )
        self._write_seconds, self._report = limits.write_seconds, report
        self._ended = asyncio.Event()
        self._stall: asyncio.TimerHandle | None = None

    async def serve(self, peer: socket.socket) -> None:
        """Run until the client is gone. If cancelled, cut it off."""
        self._wire, _ = await self._loop.connect_accepted_socket(lambda: self, peer)
        self._wire.set_write_buffer_limits(0)  # so that any unread byte starts the clock
        try:
            await self._ended.wait()
        except asyncio.CancelledError:
            reset(self._wire)
            raise

    def eof_received(self) -> bool:  # type: ignore[override]
        """Stay open for a client such as nc, which closes its sending side and still listens."""
        if self._is_idle():
            return False
        transport = ProbingTransport(self._wire)
        self.transport = cast(asyncio.Transport, transport)
        self._watch(transport, None)
        return True

    def _is_idle(self) -> bool:
        """Say whether every request that has arrived has been answered."""
        return bool(self._waiter and not self._waiter.done())

    def _watch(self, transport: ProbingTransport, probed: web.BaseRequest | None) -> None:
        """Close once the last answer is out, or as soon as the client turns out to have gone."""
        if self._wire.is_closing():
            return
        request = self._current_request
        if self._is_idle() or (request and not request.content.is_eof()):
            transport.close()  # the rest of a body will never come
            return
        if request and request is not probed:
            probed = request
            if not request.writer.output_size:
                transport.probe_before_head()
            elif getattr(request.writer, "chunked", False):
                transport.probe_before_chunk()
        if transport.was_reset():
            self._wire.abort()
        else:
            self._loop.call_later(_WATCH_SECONDS, self._watch, transport, probed)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = self._loop.call_later(self._write_seconds, lambda: reset(self._wire))

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self._ended.set()
        if self._stall:
            self._stall.cancel()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """Answer what cannot be parsed. aiohttp would log the bytes, which may be spoken text."""
        error = HttpError(400, "bad_http", "This is not valid HTTP, or its headers are too long.")
        error = as_http_error(exc) if exc and status >= 500 else error
        self._report(error)
        response = error_response(error)
        response.force_close()
        return response

    def log_exception(self, *args: Any, **kw: Any) -> None:
        error = kw.get("exc_info")
        if isinstance(error, Exception) and not isinstance(error, web.RequestPayloadError):
            _log.warning("A connection failed: %s", describe(error))
