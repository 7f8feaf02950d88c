"""The daemon's life, from listening to a clean stop."""

import asyncio
import contextlib
import logging
import signal
import socket
from collections.abc import Sequence

from utterd.frontends.wyoming.server import WyomingServer
from utterd.service.sockets import uri_of
from utterd.speech.pipeline import Pipeline, SpeechOptions
from utterd.voices.store import Store

_log = logging.getLogger(__name__)


async def serve(store: Store, options: SpeechOptions, listeners: Sequence[socket.socket]) -> None:
    """Serve until SIGINT or SIGTERM."""
    async with Pipeline(store, options) as pipeline:
        server = WyomingServer(pipeline)
        running = asyncio.create_task(_run(pipeline, server, listeners))
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
        try:
            with contextlib.suppress(asyncio.CancelledError):
                await running
        finally:
            await server.close()


async def _run(
    pipeline: Pipeline, server: WyomingServer, listeners: Sequence[socket.socket]
) -> None:
    for listener in listeners:  # first, since `describe` needs no model
        await server.listen(listener)
    await pipeline.warm(pipeline.options.default_voice)
    _log.info("Ready on %s", " and ".join(map(uri_of, listeners)))
    await asyncio.Event().wait()
