"""The daemon's life: listen, warm up, announce, look after itself, and stop cleanly."""

import asyncio
import contextlib
import logging
import signal
import socket
import threading
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future
from dataclasses import asdict
from operator import attrgetter
from typing import Any

from utterd import __version__, paths
from utterd.errors import UtterdError
from utterd.frontends.dbus.bus import offered
from utterd.frontends.wyoming.server import WyomingServer
from utterd.service import systemd
from utterd.service.discovery import Announcer
from utterd.service.provision import provide_voices
from utterd.service.settings import Settings
from utterd.service.sockets import bound, uri_of
from utterd.speech.pipeline import Pipeline
from utterd.voices.store import Store

_log = logging.getLogger(__name__)
_NEED_RESTART = (
    "listen",
    "zeroconf",
    "zeroconf_name",
    "dbus",
    "device",
    "devices",
    "threads",
    "limits.step_seconds",
)
_IDLE_CHECK_SECONDS = 30


def run_daemon(read_settings: Callable[[], Settings]) -> None:
    """Serve until SIGINT or SIGTERM. SIGHUP reads the settings again."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # until there is something to reload
    systemd.log_to_journal()
    settings, store = read_settings(), Store(paths.data_folder())
    with contextlib.ExitStack() as stack:
        listeners = [stack.enter_context(listener) for listener in systemd.inherited_sockets()]
        for uri in [f"unix://{paths.socket_path()}", *settings.config.listen]:
            if uri not in map(uri_of, listeners):
                listeners.append(stack.enter_context(bound(uri)))
        settings = provide_voices(store, settings)
        asyncio.run(_Daemon(store, settings, read_settings, listeners).serve())


class _Daemon:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        read_settings: Callable[[], Settings],
        listeners: Sequence[socket.socket],
    ) -> None:
        self._store = store
        self._settings = self._at_start = settings
        self._read_settings = read_settings
        self._listeners = listeners
        self._pipeline = Pipeline(store, settings.speech)
        self._server = WyomingServer(self._pipeline, settings.limits, self._status)
        self._announcer = Announcer(listeners, settings.config.zeroconf_name)
        self._reload_wanted = asyncio.Event()

    async def serve(self) -> None:
        loop, running = asyncio.get_running_loop(), asyncio.create_task(self._run())
        for stop in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(stop, running.cancel)
        loop.add_signal_handler(signal.SIGHUP, self._reload_wanted.set)
        async with self._pipeline:
            try:
                with contextlib.suppress(asyncio.CancelledError):
                    await running
            finally:
                systemd.notify("STOPPING=1")
                await self._server.close()

    async def _run(self) -> None:
        config = self._settings.config
        async with contextlib.AsyncExitStack() as stack:
            for listener in self._listeners:  # first, since listing voices needs no model
                await self._server.listen(listener)
            if config.dbus:
                await stack.enter_async_context(offered(self._pipeline, config.limits.text_chars))
            await self._warm()
            _log.info("Ready on %s", " and ".join(map(uri_of, self._listeners)))
            systemd.notify("READY=1")
            chores: list[Coroutine[Any, Any, None]] = [self._reload(), self._unload_idle()]
            if config.zeroconf:
                chores.append(self._announcer.run())
            if seconds := systemd.watchdog_seconds():
                chores.append(self._feed_watchdog(seconds))
            async with asyncio.TaskGroup() as group:
                for chore in chores:
                    group.create_task(chore)

    @property
    def _preloaded(self) -> list[str]:
        return [self._settings.speech.default_voice, *self._settings.config.preload]

    async def _warm(self) -> None:
        """Only the default voice is worth failing for."""
        default, *others = self._preloaded
        await self._pipeline.warm(default)
        for name in others:
            try:
                await self._pipeline.warm(name)
            except UtterdError as error:
                _log.warning("%s", error)

    async def _reload(self) -> None:
        while await self._reload_wanted.wait():
            self._reload_wanted.clear()
            systemd.notify("RELOADING=1")
            try:
                await self._apply(await self._read_again())
            except Exception as error:  # no file is worth the daemon's life
                _log.error("The old settings stay in force. %s", error)
            finally:
                systemd.notify("READY=1")

    async def _read_again(self) -> Settings:
        """It may download. Unlike `to_thread`, a daemon thread cannot hold up a stop."""
        outcome: Future[Settings] = Future()
        outcome.set_running_or_notify_cancel()

        def read() -> None:
            try:
                outcome.set_result(provide_voices(self._store, self._read_settings()))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=read, daemon=True).start()
        return await asyncio.wrap_future(outcome)

    async def _apply(self, settings: Settings) -> None:
        old = self._settings
        self._use(settings)
        try:
            await self._warm()
        except Exception:
            self._use(old)
            raise
        was, now = self._at_start.config, settings.config
        if pending := [
            key for key in _NEED_RESTART if attrgetter(key)(was) != attrgetter(key)(now)
        ]:
            _log.warning("Restart utterd to apply: %s.", ", ".join(pending))
        _log.info("Reloaded the settings.")

    def _use(self, settings: Settings) -> None:
        self._settings, self._server.limits = settings, settings.limits
        self._pipeline.configure(settings.speech)

    async def _unload_idle(self) -> None:
        while True:
            seconds = self._settings.config.unload_after_seconds
            await asyncio.sleep(min(seconds or _IDLE_CHECK_SECONDS, _IDLE_CHECK_SECONDS))
            if seconds := self._settings.config.unload_after_seconds:
                await self._pipeline.unload_idle(seconds, kept=self._preloaded)

    async def _feed_watchdog(self, deadline_seconds: float) -> None:
        interval = deadline_seconds / 4
        while True:
            if await self._pipeline.is_alive(within_seconds=interval):
                systemd.notify("WATCHDOG=1")
            await asyncio.sleep(interval)

    def _status(self) -> dict[str, Any]:
        return asdict(self._pipeline.status()) | {
            "version": __version__,
            "listening": [uri_of(s) for s in self._listeners if s.family != socket.AF_UNIX],
            "zeroconf": self._at_start.config.zeroconf,
            "announced": self._announcer.announced,
        }
