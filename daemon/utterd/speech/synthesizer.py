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
from utterd.speech.casting import Role
from utterd.speech.phrasing import echo_utterance
from utterd.speech.pool import WorkerPool
from utterd.speech.request import Priority
from utterd.speech.scheduler import Listener
from utterd.speech.worker import Pieces
from utterd.tasks import cancel_all
from utterd.text.languages import find_language
from utterd.text.verbosity import echo_vocabulary

_log = logging.getLogger(__name__)
_ECHO_BYTES = 48 << 20  # about three voices' worth
_RECENT_BYTES = 16 << 20
_SHORT_CHARS = 40
_AMPLE_SECONDS = 1.5


class Synthesizer:
    def __init__(self, pool: WorkerPool) -> None:
        self.pool = pool
        # Apart, so that an afternoon of reading cannot push the letters out.
        self._echoes, self._recent = PhraseCache(_ECHO_BYTES), PhraseCache(_RECENT_BYTES)
        self._levels: dict[Hashable, asyncio.Task[float]] = {}
        self._rehearsals: dict[Hashable, asyncio.Task[None]] = {}
        self._screen_readers_models: set[str] = set()

    async def pieces(self, role: Role, utterance: Utterance, listener: Listener) -> Pieces:
        awaited = listener.seconds_in_hand(time.monotonic()) < _AMPLE_SECONDS
        model, interactive = role.voice.record.model, listener.priority is Priority.INTERACTIVE
        if interactive:
            self._screen_readers_models.add(model)
        yielding = not interactive and model in self._screen_readers_models
        utterance = replace(utterance, steering=role.steering, awaited=awaited, yielding=yielding)
        cache = self._echoes if utterance.clear else self._recent
        key = _identity(role), utterance
        short = listener.priority is not Priority.BACKGROUND and len(utterance.text) <= _SHORT_CHARS
        if short and (recording := cache.get(key)) is not None:
            for piece in recording:
                yield piece
            return
        kept = []
        worker = await self.pool.worker(role.voice)
        speaking = worker.speak(role.voice, role.speaker, utterance, listener)
        async with contextlib.aclosing(speaking):
            async for piece in speaking:
                if short:
                    kept.append(piece)
                yield piece
        if short:
            cache.put(key, kept)

    async def level_db(self, role: Role, priority: Priority) -> float:
        """Install measures the default speaker. A model may have hundreds more."""
        if role.speaker is None:
            return role.voice.record.level_db
        measuring = self._levels.get(_identity(role))
        if not measuring or (measuring.done() and measuring.exception()):
            measuring = asyncio.create_task(self._measure_level(role, priority))
            self._levels[_identity(role)] = measuring
        return await asyncio.shield(measuring)  # the next keystroke must not start it over

    async def warm(self, role: Role) -> None:
        await self.pool.worker(role.voice)
        if role.speaker:
            await self.level_db(role, Priority.BACKGROUND)
        else:  # nobody needs the result, so a request that is already waiting goes first
            await self._measure_level(role, Priority.IDLE)

    async def _measure_level(self, role: Role, priority: Priority) -> float:
        info = role.voice.model.info
        pieces = self.pieces(
            role, Utterance(info.test_sentence), Listener(priority, time.monotonic())
        )
        chunks = [piece async for piece in pieces if not isinstance(piece, Timing)]
        return speech_level_db(np.concatenate([silence(0), *chunks]), info.sample_rate)

    def rehearse(self, role: Role) -> None:
        """Render a voice's letters, keys and roles ahead, whenever its model has nothing to do."""
        if _identity(role) not in self._rehearsals:
            self._rehearsals[_identity(role)] = asyncio.create_task(self._rehearse(role))

    @property
    def is_rehearsing(self) -> bool:
        return not all(task.done() for task in self._rehearsals.values())

    async def close(self) -> None:
        tasks = [*self._rehearsals.values(), *self._levels.values()]
        await cancel_all(tasks)
        await self.pool.close()

    async def _rehearse(self, role: Role) -> None:
        try:
            if not (await self.pool.worker(role.voice)).ready.traits.keeps_up():
                return  # its understudy does the talking
            for text in echo_vocabulary(find_language(role.voice.language)):
                listener = Listener(Priority.IDLE, time.monotonic())
                async for _ in self.pieces(role, echo_utterance(text), listener):
                    pass
        except UtterdError as error:
            # This is also where a listener who is getting eSpeak can find out why.
            _log.warning("Letters and keys were not rendered ahead. %s", error)


def _identity(role: Role) -> Hashable:
    record = role.voice.record
    return role.voice.folder, record.model, tuple(record.checksums.values()), role.speaker
