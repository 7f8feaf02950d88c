"""The daemon's life, from listening to a clean stop."""

import asyncio
import contextlib
import logging
import signal
import socket
from collections.abc import Callable, Sequence
from dataclasses import replace

from utterd import paths
from utterd.frontends.dbus.bus import offered
from utterd.frontends.wyoming.server import WyomingServer
from utterd.service.provision import ensure_installed
from utterd.service.settings import Settings
from utterd.service.sockets import bound, uri_of
from utterd.speech.pipeline import Pipeline
from utterd.voices.store import Store

_log = logging.getLogger(__name__)


def run_daemon(read_settings: Callable[[], Settings]) -> None:
    settings, store = read_settings(), Store(paths.data_folder())
    with contextlib.ExitStack() as stack:
        uris = dict.fromkeys([f"unix://{paths.socket_path()}", *settings.config.listen])
        listeners = [stack.enter_context(bound(uri)) for uri in uris]
        voice = ensure_installed(store, settings, settings.config.voice)
        settings = replace(settings, speech=replace(settings.speech, default_voice=voice))
        asyncio.run(_serve(store, settings, listeners))


async def _serve(store: Store, settings: Settings, listeners: Sequence[socket.socket]) -> None:
    async with (
        Pipeline(store, settings.speech) as pipeline,
        offered(pipeline, settings.limits.text_chars),
    ):
        server = WyomingServer(pipeline, settings.limits)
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
