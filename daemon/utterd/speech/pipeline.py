"""The way of a request.

1. `casting` chooses a voice, and `Started` announces its sample rate.
2. `sentences` turns the text stream into sentences as the text arrives.
3. `phrasing` makes an utterance of each, and the `synthesizer` gets its chunks: from the cache,
   or from the model's `worker`, taking turns as the `scheduler` decides.
4. `render` trims, stretches and levels them, and puts in the marks.
5. `read_ahead` hands them to the front end.

A `Performance` ties steps 2 to 4 together. All of it runs on the event loop, and each step pulls
from the one before. So a reader that stalls, or a text that pauses, holds no worker, and closing
the events cancels everything.
"""

import asyncio
import contextlib
import logging
import statistics
import time
from collections import deque
from collections.abc import AsyncGenerator, Iterable
from dataclasses import dataclass
from typing import Self

from utterd.engines.protocol import Utterance
from utterd.errors import UtterdError
from utterd.speech.casting import Casting
from utterd.speech.options import SpeechOptions
from utterd.speech.performance import Performance
from utterd.speech.pool import WorkerPool
from utterd.speech.read_ahead import read_ahead
from utterd.speech.request import PCM_WIDTH, Audio, Delivery, Priority, Request, SpeechEvent
from utterd.speech.scheduler import Listener
from utterd.speech.synthesizer import Synthesizer
from utterd.text.reader import ReadingOptions, read_whole
from utterd.voices.builtin import ESPEAK, espeak_voice
from utterd.voices.store import InstalledVoice, Store

_log = logging.getLogger(__name__)
_REMEMBERED_REQUESTS = 50


@dataclass(frozen=True)
class Status:
    models: list[str]
    requests: int
    rehearsing: bool
    first_audio_ms: float | None
    """The median over recent requests."""


class Pipeline:
    def __init__(self, store: Store, options: SpeechOptions | None = None) -> None:
        self._store = store
        self.configure(options or SpeechOptions())
        self.pool = WorkerPool(self.options.workers)
        self._synthesizer = Synthesizer(self.pool)
        self._open_requests = 0
        self._first_audio_seconds: deque[float] = deque(maxlen=_REMEMBERED_REQUESTS)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self._synthesizer.close()

    def configure(self, options: SpeechOptions) -> None:
        """Apply to later requests. The workers' options stay as they were at the start."""
        self.options = options
        self.casting = Casting(self._store, options)

    def voices(self) -> list[InstalledVoice]:
        return self.casting.voices()

    def status(self) -> Status:
        recent = self._first_audio_seconds
        return Status(
            self.pool.descriptions(),
            self._open_requests,
            self._synthesizer.is_rehearsing,
            round(1000 * statistics.median(recent), 1) if recent else None,
        )

    async def warm(self, name: str) -> None:
        """Load a voice and run it once, so that its first request is as quick as any other."""
        role = self.casting.find(name)
        if not role:
            raise UtterdError(f"{name} is not installed. Run: utterd voices install {name}")
        reading = ReadingOptions(self.options.lexicon)
        await asyncio.gather(
            self._synthesizer.warm(role),
            asyncio.to_thread(read_whole, "", role.voice.language, reading),  # compiles the rules
        )

    async def is_alive(self, within_seconds: float) -> bool:
        """Say whether the default voice has lately made sound, and if not, have it make some."""
        try:
            role = self.casting.cast(Delivery())
            worker = await self.pool.worker(role.voice)
            if time.monotonic() - worker.last_sound > within_seconds:
                listener = Listener(Priority.BACKGROUND, time.monotonic())
                probe = Utterance(role.voice.model.info.test_sentence[:12])
                async with contextlib.aclosing(
                    self._synthesizer.pieces(role, probe, listener)
                ) as p:
                    await anext(p, None)
        except UtterdError as error:
            _log.warning("The default voice does not speak. %s", error)
            return False
        return True

    async def unload_idle(self, seconds: float, kept: Iterable[str]) -> None:
        """The understudy stays too: it is small, and needed at no notice."""
        models = {ESPEAK}
        for name in kept:
            with contextlib.suppress(UtterdError):
                models.update(role.voice.record.model for role in [self.casting.find(name)] if role)
        await self.pool.unload_idle(seconds, models)

    async def speak(self, request: Request) -> AsyncGenerator[SpeechEvent, None]:
        """Yield `Started`, then audio and marks. Close the generator to cancel."""
        role = self.casting.cast(request.delivery)
        if request.delivery.priority is Priority.INTERACTIVE and role.voice.model.engine != ESPEAK:
            self.pool.load(espeak_voice(None))
            self._synthesizer.rehearse(role)
        performance = Performance(request, role, self._synthesizer, self.options)
        rate = performance.sample_rate * PCM_WIDTH
        ahead = read_ahead(performance.events(), _size, lambda: performance.lead_seconds * rate)
        self._open_requests += 1
        try:
            async with contextlib.aclosing(ahead) as events:
                async for event in events:
                    yield event
        finally:
            self._open_requests -= 1
            listener = performance.listener
            if listener.first_heard and request.text.first_put:
                began = max(listener.arrived, request.text.first_put)
                self._first_audio_seconds.append(max(0.0, listener.first_heard - began))


def _size(event: SpeechEvent) -> int:
    return len(event.pcm) if isinstance(event, Audio) else 1
