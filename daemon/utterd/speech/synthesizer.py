"""Gets an engine's audio for an utterance: from the cache if it can, and else from a worker."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from utterd.audio.loudness import speech_level_db
from utterd.audio.samples import silence
from utterd.engines.protocol import Timing, Utterance
from utterd.errors import UtterdError
from utterd.speech.cache import PhraseCache
from utterd.speech.phrasing import echo_utterance
from utterd.speech.request import Priority
from utterd.speech.selection import SelectedVoice
from utterd.speech.workers.pool import WorkerPool
from utterd.speech.workers.scheduler import PlaybackClock
from utterd.speech.workers.worker import Pieces, Preempted, Unloaded
from utterd.tasks import cancel_all
from utterd.text.languages import find_language
from utterd.text.verbosity import echo_vocabulary

_log = logging.getLogger(__name__)
_PRERENDERED_VOICES = 3
_ECHO_BYTES = _PRERENDERED_VOICES * (16 << 20)
_RECENT_BYTES = 16 << 20
_SHORT_CHARS = 40
_AMPLE_SECONDS = 1.5


class Synthesizer:
    def __init__(self, pool: WorkerPool) -> None:
        self.pool = pool
        # Apart, so that an afternoon of reading cannot push the letters out.
        self._echoes, self._recent = PhraseCache(_ECHO_BYTES), PhraseCache(_RECENT_BYTES)
        self._levels: dict[Hashable, float] = {}
        self._prerenders: dict[Hashable, asyncio.Task[None]] = {}
        self._screen_readers_models: set[str] = set()

    async def pieces(
        self, selected: SelectedVoice, utterance: Utterance, clock: PlaybackClock
    ) -> Pieces:
        """Yield an utterance's chunks. Only what a screen reader asks for is cached."""
        awaited = clock.seconds_in_hand(time.monotonic()) < _AMPLE_SECONDS
        model, interactive = selected.voice.record.model, clock.priority is Priority.INTERACTIVE
        if interactive:
            self._screen_readers_models.add(model)
        yielding = not interactive and model in self._screen_readers_models
        utterance = replace(utterance, options=selected.options, awaited=awaited, yielding=yielding)
        cache = self._echoes if utterance.clear else self._recent
        key = _identity(selected), utterance
        short = clock.priority is not Priority.BACKGROUND and len(utterance.text) <= _SHORT_CHARS
        if short and (recording := cache.get(key)) is not None:
            for piece in recording:
                yield piece
            return
        kept = []
        async with contextlib.aclosing(self._computed(selected, utterance, clock)) as pieces:
            async for piece in pieces:
                if short:
                    kept.append(piece)
                yield piece
        if short:
            cache.put(key, kept)

    async def _computed(
        self, selected: SelectedVoice, utterance: Utterance, clock: PlaybackClock
    ) -> Pieces:
        """Yield a worker's chunks, going on from the same sample if its model has to make room.

        That works because an utterance gives the same audio each time.
        """
        given = 0
        while True:
            worker, made = await self.pool.worker(selected.voice, selected.alias), 0
            if clock.priority is not Priority.IDLE:
                self.pool.share_cpu(worker)
            pieces = worker.speak(selected.voice, selected.speaker, utterance, clock)
            try:
                async with contextlib.aclosing(pieces):
                    async for piece in pieces:
                        if isinstance(piece, Timing):
                            yield piece
                        elif (made := made + len(piece)) > given:
                            fresh, given = piece[given - made :], made
                            yield fresh
                return
            except Preempted:
                continue
            except Unloaded:
                if clock.priority is Priority.IDLE:
                    raise

    async def level_db(self, selected: SelectedVoice, priority: Priority) -> float:
        """Return a speaker's loudness. Install measures only the default one of many hundreds."""
        if selected.speaker is None:
            return selected.voice.record.level_db
        if (identity := _identity(selected)) not in self._levels:
            self._levels[identity] = await self._measure_level(selected, priority)
        return self._levels[identity]

    async def warm(self, selected: SelectedVoice) -> None:
        """Load a voice's model, and run it once."""
        await self.pool.worker(selected.voice, selected.alias)
        if selected.speaker:
            await self.level_db(selected, Priority.BACKGROUND)
        else:  # nobody needs the result, so a request that is already waiting goes first
            await self._measure_level(selected, Priority.IDLE)

    async def _measure_level(self, selected: SelectedVoice, priority: Priority) -> float:
        voice, clock = selected.voice, PlaybackClock(priority, time.monotonic())
        pieces = self.pieces(selected, Utterance(voice.test_sentence), clock)
        chunks = [piece async for piece in pieces if not isinstance(piece, Timing)]
        return speech_level_db(np.concatenate([silence(0), *chunks]), voice.model.info.sample_rate)

    def prerender(self, selected: SelectedVoice) -> None:
        """Render a voice's letters, keys and roles ahead, whenever its model has nothing to do."""
        identity, prerenders = _identity(selected), self._prerenders
        task = prerenders.pop(identity, None) or asyncio.create_task(self._prerender(selected))
        prerenders[identity] = task
        if len(prerenders) > _PRERENDERED_VOICES:
            prerenders.pop(next(iter(prerenders))).cancel()

    @property
    def is_prerendering(self) -> bool:
        return not all(task.done() for task in self._prerenders.values())

    async def close(self) -> None:
        await cancel_all(self._prerenders.values())
        await self.pool.close()

    async def _prerender(self, selected: SelectedVoice) -> None:
        try:
            worker = await self.pool.worker(selected.voice, selected.alias)
            if not worker.ready.traits.keeps_up():
                return  # the fallback does the talking
            # Here, since each keystroke would cancel its own measuring and start over.
            await self.level_db(selected, Priority.INTERACTIVE)
            language = await asyncio.to_thread(find_language, selected.voice.language)
            for text in echo_vocabulary(language):
                clock = PlaybackClock(Priority.IDLE, time.monotonic())
                async for _ in self.pieces(selected, echo_utterance(text), clock):
                    pass
        except Unloaded:
            self._prerenders.pop(_identity(selected), None)  # the next request takes it up again
        except UtterdError as error:
            # This is also where a listener who is getting eSpeak can find out why.
            _log.warning("Letters and keys were not rendered ahead. %s", error)


def _identity(selected: SelectedVoice) -> Hashable:
    record = selected.voice.record
    return selected.voice.folder, record.model, tuple(record.checksums.values()), selected.speaker
