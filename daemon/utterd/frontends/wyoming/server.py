"""Accepts Wyoming clients on sockets that are already bound."""

import asyncio
import socket

from utterd.frontends.wyoming.connection import Connection, StatusSource
from utterd.frontends.wyoming.framing import ProtocolError
from utterd.frontends.wyoming.limits import Limits
from utterd.speech.pipeline import Pipeline
from utterd.tasks import cancel_all

# Left to itself the kernel buffers minutes of audio, all computed for a client that may not read.
_SEND_BUFFER_BYTES = 1 << 16


class WyomingServer:
    def __init__(self, pipeline: Pipeline, limits: Limits, status: StatusSource) -> None:
        self._pipeline = pipeline
        self.limits = limits
        self._status = status
        self._servers: list[asyncio.Server] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._clients: set[asyncio.Task[None]] = set()

    async def listen(self, listener: socket.socket) -> None:
        self._servers.append(await asyncio.start_server(self._accept, sock=listener))

    async def close(self) -> None:
        for server in self._servers:
            server.close()
        await cancel_all(self._tasks)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        peer = writer.get_extra_info("socket")
        peer.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        if peer.family != socket.AF_UNIX:
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection = Connection(self._pipeline, self.limits, self._status, reader, writer)
        refusal = self._refusal(writer.get_extra_info("peername"))
        client = asyncio.create_task(connection.refuse(refusal) if refusal else connection.serve())
        # Those being turned away do not count, or a flood would keep the door shut.
        for group in [self._tasks] if refusal else [self._tasks, self._clients]:
            group.add(client)
            client.add_done_callback(group.discard)

    def _refusal(self, address: object) -> ProtocolError | None:
        if isinstance(address, tuple) and not self.limits.allows(address[0]):
            return ProtocolError(f"{address[0]} may not connect. See `allow` in the configuration.")
        # The Unix socket is the screen reader's, and a full network must not shut that out.
        if len(self._clients) >= self.limits.connections * (1 if isinstance(address, tuple) else 2):
            return ProtocolError(f"{len(self._clients)} clients are connected. Try again later.")
        return None
