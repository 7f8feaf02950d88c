"""Runs the daemon: opens its sockets, loads voices, applies reloads and stops cleanly."""

import asyncio
import contextlib
import itertools
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import asdict
from pathlib import Path
from typing import Any

from utterd import __version__, paths
from utterd.atomic import clear_drafts
from utterd.config.changes import applied_changes, awaiting_restart
from utterd.config.settings import Settings, config_path, lexicon_path
from utterd.config.voice_uses import missing_voices, voice_faults
from utterd.errors import UnknownVoice, UtterdError
from utterd.frontends.dbus.bus import offered
from utterd.frontends.limits import Workload
from utterd.frontends.speechd import applied_options
from utterd.frontends.wyoming import events
from utterd.frontends.wyoming.server import WyomingServer
from utterd.service import systemd
from utterd.service.discovery import Announcer
from utterd.service.memory import give_memory_back
from utterd.service.provision import NotFetched, provide_voices, with_default
from utterd.service.request_log import RequestLog
from utterd.service.signals import on_signal
from utterd.service.sockets import bound, bound_http, uri_of, url_of
from utterd.service.surroundings import Surroundings
from utterd.speech.pipeline import Pipeline
from utterd.speech.workers.launch import discard_spare
from utterd.user_text import collector_paused
from utterd.voices.store import Store
from utterd.web.owner import token_path

INGRESS_PEER = "172.30.32.2"
"""The address from which Home Assistant's Supervisor forwards a logged-in user's requests."""

WhenReady = Callable[[list[str]], Coroutine[Any, Any, None]]
"""Work to start once the default voice speaks. It is given the addresses that Wyoming is on."""

_log = logging.getLogger(__name__)
_IDLE_CHECK_SECONDS = 30
_HEARD_SECONDS = 300
# While another thread computes, the event loop waits this long for the GIL after each system call.
# Python's default of 5 ms would slow it down whenever a lexicon or the store is being read.
_THREAD_SWITCH_SECONDS = 0.0005


def run_daemon(
    read_settings: Callable[[], Settings],
    *,
    ingress_peer: str | None = None,
    keep_trying: bool = False,
    when_ready: WhenReady | None = None,
) -> None:
    """Serve until SIGINT or SIGTERM. SIGHUP reads the settings again.

    To run as Home Assistant's app, pass `INGRESS_PEER`. HTTP requests from that address count as
    the owner's. If the default voice cannot be downloaded, the daemon exits, unless `keep_trying`
    is set.
    """
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # until there is something to reload
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    systemd.log_to_journal()
    _log.info("Starting utterd %s.", __version__)
    settings, store = read_settings(), Store(paths.data_folder())
    for file in (config_path(settings), lexicon_path(settings.config), token_path()):
        clear_drafts(Path(os.path.realpath(file)).parent)  # left by a save that was killed
    with contextlib.ExitStack() as stack:
        listeners = [stack.enter_context(listener) for listener in systemd.inherited_sockets()]
        from_systemd = list(listeners)
        for uri in [f"unix://{paths.socket_path()}", *settings.config.listen]:
            if uri not in map(uri_of, listeners):
                listeners.append(stack.enter_context(bound(uri)))
        http = [stack.enter_context(bound_http(address)) for address in settings.config.http]
        stack.callback(applied_options.withdraw)
        daemon = _Daemon(
            store, settings, read_settings, listeners, http, from_systemd, ingress_peer
        )
        asyncio.run(daemon.serve(keep_trying, when_ready))


def _retry_pauses() -> Iterator[int]:
    return itertools.chain([2, 10, 30], itertools.repeat(60))


class _Daemon:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        read_settings: Callable[[], Settings],
        listeners: Sequence[socket.socket],
        http_listeners: Sequence[socket.socket],
        from_systemd: Sequence[socket.socket],
        ingress_peer: str | None,
    ) -> None:
        self._store = store
        self._settings = self._at_start = settings
        self._read_settings = read_settings
        self._listeners, self._http_listeners = listeners, http_listeners
        self._ingress_peer = ingress_peer
        self._surroundings = Surroundings(
            settings, listeners, http_listeners, from_systemd, is_app=bool(ingress_peer)
        )
        self._pipeline = Pipeline(store, settings.speech)
        self._workload = Workload(settings.limits)
        commands = {events.RELOAD: self._reload, events.HEALTH: self._health}
        self._server = WyomingServer(self._pipeline, self._workload, self._status, commands)
        self._requests = RequestLog()
        self._pipeline.observers.append(self._requests.observe)
        self._announcer = Announcer(listeners, settings.config.zeroconf_name)
        self._reload_wanted, self._ready = asyncio.Event(), asyncio.Event()
        self._changing = asyncio.Lock()
        self._failed_installs: list[str] = []
        self._use(settings)

    async def serve(self, keep_trying: bool, when_ready: WhenReady | None) -> None:
        running = asyncio.create_task(self._run(keep_trying, when_ready))
        for stop in (signal.SIGINT, signal.SIGTERM):
            on_signal(stop, running.cancel)
        on_signal(signal.SIGHUP, self._reload_wanted.set)
        async with self._pipeline:
            try:
                with contextlib.suppress(asyncio.CancelledError):
                    await running
            finally:
                systemd.notify("STOPPING=1")
                await self._server.close()

    async def _run(self, keep_trying: bool, when_ready: WhenReady | None) -> None:
        config = self._settings.config
        async with contextlib.AsyncExitStack() as stack:
            try:
                with self._pipeline.installing():
                    for listener in self._listeners:  # first, since listing voices needs no model
                        await self._server.listen(listener)
                    if self._http_listeners:
                        async with self._changing:
                            await stack.enter_async_context(self._serving_http())
                    await self._provide_first_voices()
            except NotFetched:
                if not keep_trying:
                    raise
                await self._wait_for_default_voice()
            if config.dbus:
                await stack.enter_async_context(offered(self._pipeline, self._workload))
            await self._warm()
            discard_spare()
            addresses = [*map(uri_of, self._listeners), *map(url_of, self._http_listeners)]
            _log.info("Ready on %s", " and ".join(addresses))
            if self._http_listeners and not self._ingress_peer:
                _log.info("For a link that opens the page as its owner, run: utterd page")
            systemd.notify("READY=1")
            self._ready.set()
            background = [self._reload_on_signal(), self._unload_idle()]
            background.append(give_memory_back(self._workload))
            if keep_trying:
                background.append(self._fetch_lacking_models())
            if when_ready:
                background.append(when_ready(list(map(uri_of, self._listeners))))
            if config.zeroconf:
                background.append(self._announcer.run())
            if seconds := systemd.watchdog_seconds():
                background.append(self._feed_watchdog(seconds))
            async with asyncio.TaskGroup() as group:
                for work in background:
                    group.create_task(work)

    def _serving_http(self) -> contextlib.AbstractAsyncContextManager[None]:
        # These are imported late, because aiohttp takes long to import.
        from utterd.web.running_daemon import RunningDaemon
        from utterd.web.serving import serving_http

        running = RunningDaemon(
            self._pipeline,
            self._store,
            settings=lambda: self._settings,
            use=self._use,
            reload=self._apply_edit,
            changing=self._changing,
            status=self._status,
            recent_requests=lambda: list(map(asdict, self._requests.recent)),
            deployment=lambda: self._surroundings.describe(
                self._settings, self._announcer.announced
            ),
            is_ready=self._ready.is_set,
        )
        return serving_http(running, self._workload, self._http_listeners, self._ingress_peer)

    @property
    def _preloaded(self) -> list[str]:
        return [self._settings.speech.default_voice, *self._settings.config.preload]

    async def _warm(self) -> list[str]:
        """Load the default and preloaded voices. Log and return what is wrong with any voice.

        Only a failure of the default voice is raised.
        """
        default, *others = self._preloaded
        await self._pipeline.warm(default)
        config, failed = self._settings.config, self._failed_installs
        faults = await asyncio.to_thread(voice_faults, config, self._store, failed)
        for name in others:
            try:
                await self._pipeline.warm(name)
            except UnknownVoice:
                pass  # it is among the faults already
            except UtterdError as error:
                faults.append(str(error))
        for fault in faults:
            _log.error("%s", fault)
        return faults

    async def _provide_first_voices(self) -> None:
        with self._pipeline.installing():
            async with self._changing:
                self._use(await self._provide_voices(lambda: self._settings))

    async def _wait_for_default_voice(self) -> None:
        """Retry the download. Meanwhile the page works, and requests fail instead of hanging."""
        for seconds in _retry_pauses():
            _log.warning(
                "There is no voice to speak with yet. Is the network down? Trying again in %d s.",
                seconds,
            )
            await asyncio.sleep(seconds)
            with contextlib.suppress(NotFetched):
                await self._provide_first_voices()
                return

    async def _fetch_lacking_models(self) -> None:
        pauses = _retry_pauses()
        while await asyncio.to_thread(self._store.lacking_models):
            await asyncio.sleep(next(pauses))
            with contextlib.suppress(UtterdError):  # the reason has been logged
                async with self._changing:
                    await self._provide_voices(lambda: self._settings)

    async def _reload_on_signal(self) -> None:
        while await self._reload_wanted.wait():
            self._reload_wanted.clear()
            await self._reload()

    async def _reload(self) -> dict[str, Any]:
        """Reload the settings. Return the changes and the faults, or why the reload was refused."""
        if not self._ready.is_set():
            return {"refused": "utterd is still starting. Try again once its log says Ready."}
        systemd.notify("RELOADING=1")
        try:
            async with self._changing:
                old, had = self._settings, await asyncio.to_thread(self._store.names)
                faults = await self._read_and_apply()
                new, has = self._settings, await asyncio.to_thread(self._store.names)
        except Exception as error:  # a bad file must not stop the daemon
            _log.error("The old settings stay in force. %s", error)
            return {"refused": str(error)}
        finally:
            systemd.notify("READY=1")
        installed = [f"voices: {name} was installed" for name in has if name not in had]
        return {
            "changed": applied_changes(old, new) + installed,
            "restart": awaiting_restart(self._at_start.config, new.config),
            "faults": faults,
        }

    async def _health(self) -> dict[str, Any]:
        return {"speaks": self._ready.is_set() and await self._pipeline.is_alive(_HEARD_SECONDS)}

    async def _provide_voices(self, read_settings: Callable[[], Settings]) -> Settings:
        """Read the settings and install their voices, on a thread that cannot delay shutdown."""
        outcome: Future[Settings] = Future()
        outcome.set_running_or_notify_cancel()
        is_settled = self._ready.is_set() and not self._settings.config.voice
        default = self._settings.speech.default_voice if is_settled else None

        def read() -> None:
            try:
                with collector_paused():
                    settings = read_settings()
                outcome.set_result(provide_voices(self._store, settings, default))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=read, daemon=True).start()
        settings = await asyncio.wrap_future(outcome)
        self._failed_installs = await asyncio.to_thread(
            missing_voices, settings.config, self._store
        )
        return settings

    async def _read_and_apply(self) -> list[str]:
        settings, old = await self._provide_voices(self._read_settings), self._settings
        self._use(settings)
        try:
            faults = await self._warm()
        except Exception:
            self._use(old)
            raise
        if pending := awaiting_restart(self._at_start.config, settings.config):
            _log.warning("Restart utterd to apply: %s.", ", ".join(pending))
        _log.info("Reloaded the settings.")
        return faults

    async def _apply_edit(self) -> None:
        """Apply the files after the page has changed one. Missing voices are not downloaded."""
        old = self._settings

        def read() -> Settings:
            with collector_paused():
                return with_default(self._store, self._read_settings(), old.speech.default_voice)

        new = await asyncio.to_thread(read)
        self._use(new)
        try:
            await self._warm()
        except UtterdError:
            # A default that was already broken must not block the edits that would mend things.
            if new.speech.default_voice != old.speech.default_voice:
                self._use(old)
                raise
        _log.info("Reloaded the settings.")

    def _use(self, settings: Settings) -> None:
        self._settings, self._workload.limits = settings, settings.limits
        self._pipeline.configure(settings.speech)
        applied_options.publish(settings.screen_reader)
        self._server.program_name = settings.config.program_name
        self._requests.show(settings.config.debug)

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
            "counts": self._requests.counts,
            "failed_installs": self._failed_installs,
            "listening": [uri_of(s) for s in self._listeners if s.family != socket.AF_UNIX],
            "listen_set_by": self._at_start.overridden.get("listen"),
            "http": list(map(url_of, self._http_listeners)),
            "zeroconf": self._at_start.config.zeroconf,
            "announced": self._announcer.announced,
        }
