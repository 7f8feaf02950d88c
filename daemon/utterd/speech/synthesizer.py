"""Gets an engine's audio for an utterance: from the cache if it can, and else from a worker."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Hashable

import numpy as np

from utterd.audio.loudness import speech_level_db
from utterd.audio.samples import silence
from utterd.engines.protocol import Timing, Utterance, is_average
from utterd.errors import UtterdError
from utterd.speech.cache import PhraseCache, in_growing_slices
from utterd.speech.phrasing import Urgency, phrase
from utterd.speech.request import Delivery, Priority
from utterd.speech.selection import SelectedVoice
from utterd.speech.trials import Trials
from utterd.speech.workers.pool import WorkerPool
from utterd.speech.workers.scheduler import PlaybackClock
from utterd.speech.workers.worker import Pieces, Preempted, Unloaded, Worker, prompts_of
from utterd.tasks import cancel_all
from utterd.text.items import Sentence
from utterd.text.languages import find_language
from utterd.text.verbosity import echo_vocabulary

_log = logging.getLogger(__name__)
_PRERENDERED_VOICES = 3
_ECHO_BYTES = _PRERENDERED_VOICES * (16 << 20)
_RECENT_BYTES = 16 << 20
_LEVELS_KEPT = 1024
_SHORT_CHARS = 40
_AMPLE_SECONDS = 1.5
_KEY_ECHO = Delivery(priority=Priority.INTERACTIVE)


class Synthesizer:
    def __init__(self, pool: WorkerPool) -> None:
        self.pool = pool
        self.trials = Trials()
        # Two caches, so that a long reading cannot push the letters out.
        self._echoes, self._recent = PhraseCache(_ECHO_BYTES), PhraseCache(_RECENT_BYTES)
        self._levels: dict[Hashable, float] = {}
        self._prerenders: dict[Hashable, asyncio.Task[None]] = {}
        self._screen_readers_models: set[str] = set()

    def urgency(self, selected: SelectedVoice, clock: PlaybackClock) -> Urgency:
        """Say how a voice's next utterance is awaited, and note which models screen readers use."""
        awaited = clock.seconds_in_hand(time.monotonic()) < _AMPLE_SECONDS
        model, interactive = selected.voice.record.model, clock.priority is Priority.INTERACTIVE
        if interactive:
            self._screen_readers_models.add(model)
        return Urgency(awaited, yielding=not interactive and model in self._screen_readers_models)

    async def pieces(
        self, selected: SelectedVoice, utterance: Utterance, clock: PlaybackClock, worker: Worker
    ) -> Pieces:
        """Yield an utterance's chunks. Only what a screen reader asks for is cached."""
        cache = self._echoes if utterance.clear else self._recent
        key = _identity(selected), utterance
        short = clock.priority is not Priority.BACKGROUND and len(utterance.text) <= _SHORT_CHARS
        if short and (recording := cache.get(key)) is not None:
            for piece in in_growing_slices(recording):
                yield piece
                await asyncio.sleep(0)  # lets its audio leave before the next piece is processed
            return
        kept = []
        pieces = self._computed(selected, utterance, clock, worker)
        async with contextlib.aclosing(pieces):
            async for piece in pieces:
                if short:
                    kept.append(piece)
                yield piece
        if short:
            cache.put(key, kept)

    async def _computed(
        self, selected: SelectedVoice, utterance: Utterance, clock: PlaybackClock, worker: Worker
    ) -> Pieces:
        """Yield a worker's chunks, going on from the same sample if its model has to make room.

        That works because an utterance gives the same audio each time.
        """
        given = 0
        while True:
            if worker.failure:
                worker = await self.pool.worker(selected.voice, selected.alias)
            made = 0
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
        """Return a voice's loudness. If its record does not tell, it is measured at first use."""
        if _has_recorded_level(selected):
            return selected.voice.record.level_db
        identity, levels = _identity(selected), self._levels
        level = levels.pop(identity, None)
        levels[identity] = await self._measure_level(selected, priority) if level is None else level
        if len(levels) > _LEVELS_KEPT:
            del levels[next(iter(levels))]  # the least recently used
        return levels[identity]

    async def warm(self, selected: SelectedVoice) -> None:
        """Load a voice's model, and run it once."""
        await self.pool.worker(selected.voice, selected.alias)
        if not _has_recorded_level(selected):
            await self.level_db(selected, Priority.BACKGROUND)
        else:  # nobody needs the result, so a request that is already waiting goes first
            await self._measure_level(selected, Priority.IDLE)

    async def try_out(self, selected: SelectedVoice, text: str, priority: Priority) -> Pieces:
        """Yield the chunks of a text that the pipeline itself needs, at the voice's own rate."""
        worker = await self.pool.worker(selected.voice, selected.alias)
        clock = PlaybackClock(priority, time.monotonic())
        yielding = self.urgency(selected, clock).yielding
        utterance = Utterance(text, options=selected.options, yielding=yielding)
        async with contextlib.aclosing(self.pieces(selected, utterance, clock, worker)) as pieces:
            async for piece in pieces:
                yield piece

    async def _measure_level(self, selected: SelectedVoice, priority: Priority) -> float:
        voice = selected.voice
        pieces = self.try_out(selected, voice.test_sentence, priority)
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
        await self.trials.close()
        await self.pool.close()

    async def _prerender(self, selected: SelectedVoice) -> None:
        try:
            worker = await self.pool.worker(selected.voice, selected.alias)
            if not (traits := worker.ready.traits).keeps_up():
                return  # eSpeak speaks for this voice
            # Measured here, since each keystroke would cancel its own measuring and start over.
            await self.level_db(selected, Priority.INTERACTIVE)
            language = await asyncio.to_thread(find_language, selected.voice.language)
            for text in echo_vocabulary(language):
                clock = PlaybackClock(Priority.IDLE, time.monotonic())
                urgency = self.urgency(selected, clock)
                phrasing = phrase(Sentence.plain(text), selected, _KEY_ECHO, traits, urgency)
                async with worker.idle_work:
                    async for _ in self.pieces(selected, phrasing.utterance, clock, worker):
                        pass
        except Unloaded:
            self._prerenders.pop(_identity(selected), None)  # the next request starts it again
        except UtterdError as error:
            # This is also where a listener who is getting eSpeak can find out why.
            _log.warning("Letters and keys were not rendered ahead. %s", error)


def _has_recorded_level(selected: SelectedVoice) -> bool:
    """An install measures only the default speaker. A mix that subtracts can have any level."""
    parts = selected.voice.parts
    return selected.speaker is None and (not parts or is_average(share for _, share in parts))


def _identity(selected: SelectedVoice) -> Hashable:
    return selected.voice.record.model, prompts_of(selected.voice, selected.speaker)
