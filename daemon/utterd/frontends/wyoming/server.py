"""Serves Wyoming clients on sockets that are already bound."""

import asyncio
import socket

from utterd.frontends.acceptor import Acceptor
from utterd.frontends.limits import Workload, client_at
from utterd.frontends.wyoming import events
from utterd.frontends.wyoming.connection import Commands, Connection, StatusSource
from utterd.frontends.wyoming.framing import ProtocolError, encode_event
from utterd.speech import InstalledVoice, Pipeline, UtterdError


class WyomingServer:
    def __init__(
        self, pipeline: Pipeline, workload: Workload, status: StatusSource, commands: Commands
    ) -> None:
        """`commands` are obeyed only on a Unix socket, because only the owner can open that."""
        self.program_name = "utterd"
        self._pipeline, self._workload = pipeline, workload
        self._status, self._commands = status, commands
        self._acceptor = Acceptor(workload, self._attend, self._refuse)
        self._described: tuple[list[InstalledVoice], str, asyncio.Task[bytes]] | None = None

    async def listen(self, listener: socket.socket) -> None:
        self._acceptor.listen(listener)

    async def close(self) -> None:
        await self._acceptor.close()

    async def _attend(self, peer: socket.socket) -> None:
        commands = self._commands if peer.family == socket.AF_UNIX else {}
        reader, writer = await asyncio.open_connection(sock=peer)
        address = writer.get_extra_info("peername")
        client = client_at("Wyoming", address[0] if isinstance(address, tuple) else None)
        with self._pipeline.outcomes.serving(client):
            await Connection(
                self._pipeline, self._workload, self._status, self._info, reader, writer, commands
            ).serve()

    def _refuse(self, refusal: UtterdError, address: str | None) -> bytes:
        with self._pipeline.outcomes.serving(client_at("Wyoming", address)):
            self._pipeline.outcomes.report(refusal)
        return encode_event(events.error_to(ProtocolError(str(refusal))))

    async def _info(self) -> bytes:
        """Return the answer to `describe`. For many voices, it takes long to encode."""
        voices, name = await self._pipeline.list_voices(), self.program_name
        if not self._described or self._described[:2] != (voices, name):
            encoding = asyncio.to_thread(lambda: encode_event(events.info(voices, name)))
            self._described = voices, name, asyncio.create_task(encoding)
        return await asyncio.shield(self._described[2])
