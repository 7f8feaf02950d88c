"""Gets speech from the daemon, or from an eSpeak of our own while the daemon cannot give it."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncGenerator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from utterd.errors import UtterdError
from utterd.frontends.wyoming.client import DaemonClient
from utterd.speech import (
    Audio,
    Delivery,
    Mark,
    Priority,
    Request,
    SpeechEvent,
    SpeechOptions,
    Store,
    TextStream,
    Verbosity,
    VoiceSelector,
    espeak_voice,
)

if TYPE_CHECKING:
    from utterd.speech import Pipeline

_log = logging.getLogger(__name__)
# Under socket activation, connecting succeeds even while the daemon is starting or hung.
_ANSWER_SECONDS = 0.4
_SILENCE_SECONDS = 3.0  # the daemon gives a voice up to 2 s before it uses eSpeak itself
_PROBE_SECONDS = 1.0


class SpeechSource:
    def __init__(self, socket_path: Path, store: Store, options: SpeechOptions) -> None:
        self._socket_path = socket_path
        self._store = store
        self._options = options
        self.selector = VoiceSelector(store, options)
        self._own: asyncio.Task[Pipeline] | None = None
        self._waiting_for_daemon: asyncio.Task[None] | None = None
        self._first_ping: asyncio.Task[bool] | None = None

    def start(self) -> None:
        self._own = asyncio.create_task(self._open_own_pipeline())
        self._first_ping = asyncio.create_task(self._ping())

    async def aclose(self) -> None:
        for task in (self._first_ping, self._waiting_for_daemon):
            if task:
                task.cancel()
        if self._own:
            await (await self._own).aclose()

    async def speak(self, markup: str, delivery: Delivery) -> AsyncGenerator[SpeechEvent, None]:
        """If the daemon fails in mid-message, eSpeak goes on from the last mark that it reached."""
        reached = 0
        if not self._waiting_for_daemon:
            try:
                async with contextlib.aclosing(self._from_daemon(markup, delivery)) as events:
                    async for event in events:
                        reached += isinstance(event, Mark)
                        yield event
                return
            except (UtterdError, TimeoutError) as error:
                _log.warning("Speaking through eSpeak. %s", str(error) or "The daemon is silent.")
                self._waiting_for_daemon = asyncio.create_task(self._wait_for_daemon())
        async with contextlib.aclosing(self._from_espeak(markup, delivery)) as events:
            async for event in events:
                if not reached or not isinstance(event, Mark | Audio):
                    yield event
                elif isinstance(event, Mark):
                    reached -= 1

    async def _from_daemon(
        self, markup: str, delivery: Delivery
    ) -> AsyncGenerator[SpeechEvent, None]:
        daemon = await DaemonClient.connect(self._socket_path)
        if not daemon:
            raise UtterdError("The daemon is not running.")
        timeout_seconds = _ANSWER_SECONDS
        async with contextlib.aclosing(
            daemon.speak(Request(TextStream.of(markup), delivery))
        ) as events:
            while True:
                async with asyncio.timeout(timeout_seconds):
                    event = await anext(events, None)
                if event is None:
                    return
                yield event
                timeout_seconds = _SILENCE_SECONDS

    async def _from_espeak(
        self, markup: str, delivery: Delivery
    ) -> AsyncGenerator[SpeechEvent, None]:
        self._own = self._own or asyncio.create_task(self._open_own_pipeline())
        pipeline = await asyncio.shield(self._own)
        language = (await pipeline.select(delivery)).voice.language
        delivery = replace(delivery, voice=espeak_voice(language).name)
        async with contextlib.aclosing(
            pipeline.speak(Request(TextStream.of(markup), delivery))
        ) as events:
            async for event in events:
                yield event

    async def _open_own_pipeline(self) -> "Pipeline":
        def build() -> "Pipeline":
            from utterd.speech import Pipeline  # numpy would delay the server's start

            return Pipeline(self._store, self._options)

        pipeline = await asyncio.to_thread(build)
        pipeline.pool.load(espeak_voice(None))
        return pipeline

    async def _ping(self) -> bool:
        """Send an empty interactive request, and say whether the daemon answered.

        The request starts a socket-activated daemon, and makes it precompute its key echoes and
        compile the rules of faithful reading, which the first line would otherwise wait for.
        """
        delivery = Delivery(priority=Priority.INTERACTIVE, verbosity=Verbosity(faithful=True))
        try:
            async for _ in self._from_daemon("", delivery):
                pass
        except (UtterdError, TimeoutError):
            return False
        return True

    async def _wait_for_daemon(self) -> None:
        while not await self._ping():  # noqa: ASYNC110 - there is nothing to be woken by
            await asyncio.sleep(_PROBE_SECONDS)
        self._waiting_for_daemon = None
