"""The way of a request.

1. A voice is chosen, and `Started` announces its sample rate.
2. `sentences` turns the text stream into sentences as the text arrives.
3. The model's `worker` turns each into chunks, taking turns as the `scheduler` decides.
4. `render` trims and levels them, and puts in the gaps and marks.
5. `read_ahead` hands them to the front end.

All of this runs on the event loop, and each step pulls from the one before. So a reader that
stalls, or a text that pauses, holds no worker, and closing the events cancels everything.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace
from types import TracebackType
from typing import Self

import numpy as np

from utterd.audio.loudness import gain_to_target, speech_level_db
from utterd.audio.samples import PCM_WIDTH, Chain, Samples, silence, to_pcm
from utterd.engines.protocol import Timing, Utterance
from utterd.errors import UtterdError
from utterd.speech.pool import WorkerOptions, WorkerPool
from utterd.speech.read_ahead import read_ahead
from utterd.speech.render import Gaps, SentenceRenderer, finishing
from utterd.speech.request import Audio, Delivery, Priority, Request, SpeechEvent, Started
from utterd.speech.scheduler import Listener
from utterd.speech.sentences import read_passages, read_raw
from utterd.text.items import Mark, Pause, Sentence
from utterd.text.reader import Reader, ReadingOptions, read_whole
from utterd.voices import DEFAULT_VOICE
from utterd.voices.choice import best_for_language
from utterd.voices.store import InstalledVoice, Store

_log = logging.getLogger(__name__)
_READ_AHEAD_SECONDS = 3
_BLANK_SECONDS = 0.05  # players reject a file with no samples


@dataclass(frozen=True)
class SpeechOptions:
    default_voice: str = DEFAULT_VOICE
    reading: ReadingOptions = ReadingOptions()
    gaps: Gaps = Gaps()
    workers: WorkerOptions = WorkerOptions()


class Pipeline:
    def __init__(self, store: Store, options: SpeechOptions | None = None) -> None:
        self.options = options or SpeechOptions()
        self._store = store
        self._pool = WorkerPool(self.options.workers)
        self._speaker_levels: dict[tuple[str, str], float] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        await self._pool.close()

    def voices(self) -> list[InstalledVoice]:
        """Return the voices as they are on disk now, the default first."""
        return sorted(self._store.voices(), key=lambda v: v.name != self.options.default_voice)

    async def warm(self, name: str) -> None:
        """Load a voice and run it once, so that its first request is as quick as any other."""
        listener = Listener(Priority.BACKGROUND, time.monotonic())
        voice = self._choose(Delivery(voice=name))
        loading = asyncio.create_task(self._measure_level(voice, None, listener))
        # Compiling a language's rules takes a while too.
        compiling = asyncio.to_thread(read_whole, "", voice.language, self.options.reading)
        await asyncio.gather(loading, compiling)

    async def speak(self, request: Request) -> AsyncGenerator[SpeechEvent, None]:
        """Yield `Started`, then audio and marks. Close the generator to cancel."""
        voice = self._choose(request.delivery)
        sample_rate = voice.model.info.sample_rate
        limit = _READ_AHEAD_SECONDS * sample_rate * PCM_WIDTH
        events = read_ahead(self._events(request, voice), _size, limit)
        async with contextlib.aclosing(events):
            async for event in events:
                yield event

    def _choose(self, delivery: Delivery) -> InstalledVoice:
        if delivery.voice and (named := self._store.get(delivery.voice)):
            return named
        voices = self._store.voices()
        if not voices:
            raise UtterdError(f"No voice is installed. Run: utterd voices install {DEFAULT_VOICE}")
        # A stale name such as da_DK-talesyntese-medium still tells its language.
        language = delivery.language or delivery.voice
        voice = best_for_language(voices, language, self.options.default_voice)
        if delivery.voice:
            _log.warning("The voice %.80r is not installed; using %s.", delivery.voice, voice.name)
        return voice

    async def _events(
        self, request: Request, voice: InstalledVoice
    ) -> AsyncGenerator[SpeechEvent, None]:
        sample_rate = voice.model.info.sample_rate
        listener = Listener(request.delivery.priority, time.monotonic())
        yield Started(sample_rate, voice.name)
        async with contextlib.aclosing(self._sounds(request, voice, listener)) as sounds:
            async for sound in sounds:
                if isinstance(sound, Mark):
                    yield sound
                elif len(sound):
                    listener.hear(len(sound) / sample_rate, time.monotonic())
                    yield Audio(to_pcm(sound))
        if listener.runs_dry is None:
            yield Audio(to_pcm(silence(round(_BLANK_SECONDS * sample_rate))))

    async def _sounds(
        self, request: Request, voice: InstalledVoice, listener: Listener
    ) -> AsyncGenerator[Samples | Mark, None]:
        sample_rate = voice.model.info.sample_rate
        traits = (await self._pool.worker(voice)).ready.traits
        if request.delivery.raw:
            passages = read_raw(request.text)
        else:
            reading = self.options.reading
            if request.delivery.literal:
                reading = replace(reading, literal=True)
            passages = read_passages(
                request.text, Reader(voice.language, traits.max_chars, reading)
            )
        owes_gap = False
        async for passage in passages:
            if isinstance(passage, Mark):
                yield passage
            elif isinstance(passage, Pause):
                owes_gap = False
                yield silence(round(passage.seconds * sample_rate))
            else:
                if owes_gap:
                    yield silence(round(self.options.gaps.before(passage) * sample_rate))
                owes_gap = True
                sounds = self._say(passage, request.delivery, voice, listener)
                async with contextlib.aclosing(sounds):
                    async for sound in sounds:
                        yield sound

    async def _say(
        self, sentence: Sentence, delivery: Delivery, voice: InstalledVoice, listener: Listener
    ) -> AsyncGenerator[Samples | Mark, None]:
        info = voice.model.info
        speaker = delivery.speaker if delivery.speaker in info.speakers else None
        gain = gain_to_target(await self._level(voice, speaker, listener)) * sentence.prosody.volume
        stage = Chain() if delivery.raw else finishing(info.sample_rate, gain)
        renderer = SentenceRenderer(sentence, info.sample_rate, stage)
        worker = await self._pool.worker(voice)
        traits, rate = worker.ready.traits, (delivery.prosody * sentence.prosody).rate
        speed = min(max(rate, traits.slowest), traits.fastest)
        utterance = Utterance(
            sentence.text, delivery.seed, delivery.temperature, speed, bool(sentence.anchors)
        )
        async with contextlib.aclosing(worker.speak(voice, speaker, utterance, listener)) as pieces:
            async for piece in pieces:
                for sound in renderer.push(piece):
                    yield sound
        for sound in renderer.flush():
            yield sound

    async def _level(self, voice: InstalledVoice, speaker: str | None, listener: Listener) -> float:
        """Install measures the default speaker. A model may have hundreds more."""
        if speaker is None:
            return voice.record.level_db
        key = voice.record.model, speaker
        if key not in self._speaker_levels:
            self._speaker_levels[key] = await self._measure_level(voice, speaker, listener)
        return self._speaker_levels[key]

    async def _measure_level(
        self, voice: InstalledVoice, speaker: str | None, listener: Listener
    ) -> float:
        info = voice.model.info
        worker = await self._pool.worker(voice)
        pieces = worker.speak(voice, speaker, Utterance(info.test_sentence), listener)
        chunks = [piece async for piece in pieces if not isinstance(piece, Timing)]
        return speech_level_db(np.concatenate([silence(0), *chunks]), info.sample_rate)


def _size(event: SpeechEvent) -> int:
    return len(event.pcm) if isinstance(event, Audio) else 1
