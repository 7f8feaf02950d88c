"""Accepts clients on sockets that are already bound, and refuses those over the limits."""

import asyncio
import contextlib
import logging
import math
import socket
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from typing import Any

from utterd.frontends.limits import Workload
from utterd.speech import BadRequest, Busy, UtterdError
from utterd.tasks import TimeSlice, cancel_all

_log = logging.getLogger(__name__)
# By default the kernel would buffer minutes of audio for a client that may never read it.
_SEND_BUFFER_BYTES = 1 << 16
_READ_BYTES = 1 << 14
_BACKLOG = 1024
_POLITE_REFUSALS = 4
_CLOSING_SECONDS = 1.0
_QUIET_SECONDS = 10.0
_RETRY_SECONDS = 0.1


class NotAllowed(BadRequest):
    """The client's address is outside the allowed networks."""

    code = "address_not_allowed"

    def __init__(self, address: str) -> None:
        super().__init__(f"{address} may not connect. See `allow` in the configuration.")


class Acceptor:
    """Calls `attend` for each accepted client, and sends the others what `refuse` returns.

    `refuse` is given the reason, and the client's address if it has one.

    Each front end has its own acceptor, so that a flood of connections to one cannot block the
    rest.
    """

    def __init__(
        self,
        workload: Workload,
        attend: Callable[[socket.socket], Coroutine[Any, Any, None]],
        refuse: Callable[[UtterdError, str | None], bytes],
        allows: Callable[[str], bool] | None = None,
    ) -> None:
        """`allows` takes the place of the limits' own test of an address."""
        self._workload = workload
        self._attend, self._refuse = attend, refuse
        self._allows = allows or (lambda address: workload.limits.allows(address))
        self._tasks: set[asyncio.Task[None]] = set()
        self._open: Counter[str] = Counter()
        self._last_fault = -math.inf

    def listen(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        listener.listen(_BACKLOG)
        self._keep(asyncio.create_task(self._accept_all(listener)))

    async def close(self) -> None:
        await cancel_all(self._tasks)

    def _keep(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _accept_all(self, listener: socket.socket) -> None:
        """Accept clients one by one. asyncio's server would open a whole flood of them first."""
        loop, time_slice = asyncio.get_running_loop(), TimeSlice()
        while True:
            await time_slice.check()
            try:
                self._admit(*await loop.sock_accept(listener))
            except OSError as error:
                self._report(f"Cannot accept a client: {error.strerror}.")
                await asyncio.sleep(_RETRY_SECONDS)

    def _admit(self, peer: socket.socket, address: object) -> None:
        # Screen readers use the Unix socket, so network clients must not use up its connections.
        group = "network" if isinstance(address, tuple) else "local"
        refusal: UtterdError | None = None
        if isinstance(address, tuple) and not self._allows(address[0]):
            refusal = NotAllowed(address[0])
        elif self._open[group] >= self._workload.limits.connections:
            refusal = Busy(f"{self._open[group]} clients are connected. Try again later.")
        if refusal:
            host = address[0] if isinstance(address, tuple) else None
            group, farewell = "refused", self._refuse(refusal, host)
            if self._open[group] >= _POLITE_REFUSALS:
                with peer, contextlib.suppress(OSError):
                    peer.send(farewell)
                return
        self._open[group] += 1
        task = asyncio.create_task(_send_refusal(peer, farewell) if refusal else self._serve(peer))
        self._keep(task)
        task.add_done_callback(lambda _: self._open.subtract([group]))

    async def _serve(self, peer: socket.socket) -> None:
        peer.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        if peer.family != socket.AF_UNIX:
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await self._attend(peer)

    def _report(self, fault: str) -> None:
        """Log the first of a run of faults."""
        if time.monotonic() - self._last_fault > _QUIET_SECONDS:
            _log.warning("%s", fault)
        self._last_fault = time.monotonic()


async def _send_refusal(peer: socket.socket, farewell: bytes) -> None:
    """Send the refusal, and discard the client's input.

    Closing with unread input sends a TCP reset, which can arrive before the refusal is read.
    """
    loop, time_slice = asyncio.get_running_loop(), TimeSlice()
    with peer, contextlib.suppress(OSError):
        async with asyncio.timeout(_CLOSING_SECONDS):
            await loop.sock_sendall(peer, farewell)
            peer.shutdown(socket.SHUT_WR)
            while await loop.sock_recv(peer, _READ_BYTES):
                await time_slice.check()  # while data waits, receiving does not yield
