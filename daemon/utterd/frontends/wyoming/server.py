"""Accepts Wyoming clients on sockets that are already bound."""

import asyncio
import socket

from utterd.frontends.wyoming.connection import Connection
from utterd.frontends.wyoming.framing import ProtocolError
from utterd.frontends.wyoming.limits import Limits
from utterd.speech.pipeline import Pipeline

# Left to itself the kernel buffers minutes of audio, all computed for a client that may not read.
_SEND_BUFFER_BYTES = 1 << 16


class WyomingServer:
    def __init__(self, pipeline: Pipeline, limits: Limits | None = None) -> None:
        self._pipeline = pipeline
        self._limits = limits or Limits()
        self._servers: list[asyncio.Server] = []
        self._clients: set[asyncio.Task[None]] = set()

    async def listen(self, listener: socket.socket) -> None:
        self._servers.append(await asyncio.start_server(self._accept, sock=listener))

    async def close(self) -> None:
        for server in self._servers:
            server.close()
        for client in self._clients:
            client.cancel()
        await asyncio.gather(*self._clients, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        peer = writer.get_extra_info("socket")
        peer.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        if peer.family != socket.AF_UNIX:
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection = Connection(self._pipeline, self._limits, reader, writer)
        if len(self._clients) < self._limits.connections:
            work = connection.serve()
        else:
            limit = self._limits.connections
            work = connection.refuse(ProtocolError(f"{limit} clients are connected. Try later."))
        client = asyncio.create_task(work)
        self._clients.add(client)
        client.add_done_callback(self._clients.discard)
