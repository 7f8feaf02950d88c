"""What a route is, and what its handler is given."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from utterd.frontends.http.access import Role
from utterd.frontends.http.connection import request_seconds
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.fields import Fields
from utterd.frontends.limits import Account, Limits, size_of
from utterd.speech import TextStream, TooLong


@dataclass(frozen=True)
class Call:
    """One request from an accepted client. The memory it holds is charged to its account."""

    request: web.Request
    role: Role
    limits: Limits
    account: Account

    async def fields(self) -> Fields:
        """Read the JSON body. Forms are refused: browsers let any site post one without asking."""
        if self.request.content_type != "application/json":
            raise HttpError(415, "not_json", "Send JSON, with `Content-Type: application/json`.")
        seconds = request_seconds(self.limits)
        try:
            async with asyncio.timeout(seconds):
                body = await self._body()
        except TimeoutError:
            raise HttpError(408, "too_slow", f"The body took over {seconds:g} s.") from None
        except (web.RequestPayloadError, HttpProcessingError):
            raise HttpError(400, "bad_http", "The body's chunks are not valid HTTP.") from None
        self.account.refund(len(body))
        return Fields.parse(body)

    def admit(self, text: str) -> TextStream:
        """Return a text to be spoken, or raise if it is more than the limits have room for."""
        self.limits.check_length(len(text))
        self.account.charge(size_of(text))
        return TextStream.of(text)

    async def send_json(self, body: bytes) -> web.StreamResponse:
        """Send an answer that may be far larger than its request, and charge it until it has gone.

        An answer that a route only returns is sent after the account is closed, so clients that
        read slowly could hold any amount of memory with it.
        """
        self.account.charge(len(body))
        response = web.StreamResponse()
        response.content_type, response.content_length = "application/json", len(body)
        with contextlib.suppress(ConnectionError):
            await response.prepare(self.request)
            await response.write_eof(body)
        return response

    async def _body(self) -> bytearray:
        body, most = bytearray(), self.limits.body_bytes
        while max(len(body), self.request.content_length or 0) <= most:
            if not (piece := await self.request.content.readany()):
                return body
            self.account.charge(len(piece))
            body += piece
        raise TooLong(f"The request is over {most} bytes. Send the text in parts.")


Answer = web.StreamResponse | dict[str, Any]
"""A dictionary is sent as JSON."""


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    needs: Role
    answer: Callable[[Call], Awaitable[Answer]]
    is_shared: bool = False
    """Whether the sites in `Policy.origins` may use it."""
