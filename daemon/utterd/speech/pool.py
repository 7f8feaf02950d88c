"""One worker per model: started when needed, and replaced when it dies."""

import asyncio
import logging
import time
from dataclasses import dataclass

from utterd.errors import UtterdError
from utterd.speech.messages import Load
from utterd.speech.worker import Worker
from utterd.voices.store import InstalledVoice, cure

_log = logging.getLogger(__name__)
_FIRST_BACKOFF_SECONDS = 0.25
_MAX_BACKOFF_SECONDS = 8.0
_STABLE_SECONDS = 60.0


@dataclass(frozen=True)
class WorkerOptions:
    threads: int | None = None
    step_seconds: float = 30.0
    """How long one chunk may take before the worker counts as hung."""


@dataclass
class _Slot:
    starting: asyncio.Task[Worker]
    started_at: float
    backoff_seconds: float

    @property
    def broken(self) -> bool:
        if not self.starting.done():
            return False
        return bool(self.starting.exception() or self.starting.result().failure)


class WorkerPool:
    def __init__(self, options: WorkerOptions) -> None:
        self._options = options
        self._slots: dict[str, _Slot] = {}

    async def worker(self, voice: InstalledVoice) -> Worker:
        """Wait until the voice's model is loaded. Giving up does not stop the load."""
        slot = self._slots.get(voice.record.model)
        if slot is None or slot.broken:
            slot = self._slots[voice.record.model] = self._replace(slot, voice)
        return await asyncio.shield(slot.starting)

    async def close(self) -> None:
        starts = [slot.starting for slot in self._slots.values()]
        self._slots.clear()
        for start in starts:
            start.cancel()
        for outcome in await asyncio.gather(*starts, return_exceptions=True):
            if isinstance(outcome, Worker):
                await outcome.stop()

    def _replace(self, old: _Slot | None, voice: InstalledVoice) -> _Slot:
        now = time.monotonic()
        start, backoff = now, _FIRST_BACKOFF_SECONDS
        if old and now - old.started_at < _STABLE_SECONDS:
            start = max(now, old.started_at + old.backoff_seconds)
            backoff = min(2 * old.backoff_seconds, _MAX_BACKOFF_SECONDS)
        return _Slot(asyncio.create_task(self._start(voice, start - now)), start, backoff)

    async def _start(self, voice: InstalledVoice, delay: float) -> Worker:
        await asyncio.sleep(delay)
        worker = Worker(self._options.step_seconds)
        load = Load(voice.model.engine, str(voice.model_folder), self._options.threads)
        try:
            await worker.start(load)
        except UtterdError as error:
            reason = str(error).rstrip(". \n")
            raise UtterdError(f"{voice.name} did not load. {reason}. {cure(voice.name)}") from None
        _log.info("Loaded %s on %s.", voice.name, worker.ready.device)
        return worker
