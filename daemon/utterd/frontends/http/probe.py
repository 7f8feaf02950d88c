"""Tells a client that has hung up from one that has only closed its sending side.

TCP shows both as the end of input. They differ only in that a client that has gone answers a write
with a reset. The answer may be long in coming, so one byte of it is written early: the first of
the status line, or a leading zero for the size of the next chunk.
"""

import asyncio
import select
from collections.abc import Iterable
from typing import Any


class ProbingTransport:
    """Stands in for a transport, and keeps the response valid around the early byte."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._early = b""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def probe_before_head(self) -> None:
        self._send_early(b"H")

    def probe_before_chunk(self) -> None:
        self._send_early(b"0")

    def was_reset(self) -> bool:
        poller = select.poll()
        poller.register(self._transport.get_extra_info("socket"), select.POLLHUP)
        return bool(poller.poll(0))

    def write(self, data: bytes) -> None:
        if data:
            early, self._early = self._early, b""
            self._transport.write(data[1:] if early == b"H" else data)

    def writelines(self, pieces: Iterable[bytes]) -> None:
        self.write(b"".join(pieces))

    def close(self) -> None:
        if self._early == b"0" and not self._transport.is_closing():
            self.write(b"1\r\n")  # alone, the zero would say that a cut-off body is complete
        self._transport.close()

    def _send_early(self, byte: bytes) -> None:
        self._transport.write(byte)
        self._early = byte
