"""One worker per model: started when needed, and replaced when it dies."""

import asyncio
import logging
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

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
    device: str = "auto"
    voice_devices: Mapping[str, str] = field(default_factory=dict)
    """Exceptions to `device`, by the voice's name in lower case."""
    threads: int | None = None
    step_seconds: float = 30.0
    """How long one chunk may take before the worker counts as hung."""


@dataclass
class _Slot:
    starting: asyncio.Task[Worker]
    started_at: float
    backoff_seconds: float

    @property
    def worker(self) -> Worker | None:
        loaded = self.starting.done() and not self.starting.exception()
        return self.starting.result() if loaded else None

    @property
    def broken(self) -> bool:
        return self.starting.done() and not (self.worker and not self.worker.failure)


class WorkerPool:
    def __init__(self, options: WorkerOptions) -> None:
        self._options = options
        self._slots: dict[tuple[str, str], _Slot] = {}
        self._failed_on_gpu: set[str] = set()

    async def worker(self, voice: InstalledVoice) -> Worker:
        """Wait until the voice's model is loaded. Giving up does not stop the load."""
        device = self._options.voice_devices.get(voice.name.casefold(), self._options.device)
        key = voice.record.model, device
        slot = self._slots.get(key)
        if slot is None or slot.broken:
            if device == "auto" and slot and slot.worker and slot.worker.on_gpu:
                self._leave_gpu(voice, slot.worker)
            slot = self._slots[key] = self._replace(slot, voice, device)
        return await asyncio.shield(slot.starting)

    async def close(self) -> None:
        starts = [slot.starting for slot in self._slots.values()]
        self._slots.clear()
        for start in starts:
            start.cancel()
        for outcome in await asyncio.gather(*starts, return_exceptions=True):
            if isinstance(outcome, Worker):
                await outcome.stop()

    def _replace(self, old: _Slot | None, voice: InstalledVoice, device: str) -> _Slot:
        now = time.monotonic()
        start, backoff = now, _FIRST_BACKOFF_SECONDS
        if old and now - old.started_at < _STABLE_SECONDS:
            start = max(now, old.started_at + old.backoff_seconds)
            backoff = min(2 * old.backoff_seconds, _MAX_BACKOFF_SECONDS)
        return _Slot(asyncio.create_task(self._start(voice, device, start - now)), start, backoff)

    async def _start(self, voice: InstalledVoice, device: str, delay: float) -> Worker:
        await asyncio.sleep(delay)
        model = voice.record.model
        if device == "auto" and model in self._failed_on_gpu:
            device = "cpu"
        worker = Worker(self._options.step_seconds)
        try:
            await worker.start(
                Load(voice.model.engine, str(voice.model_folder), self._options.threads, device)
            )
        except UtterdError as error:
            if device == "auto" and worker.on_gpu:
                self._leave_gpu(voice, worker)
                return await self._start(voice, device, 0)
            if worker.device != "cpu":  # the fault is not likely to be in the voice's files
                raise
            reason = str(error).rstrip(". \n")
            raise UtterdError(f"{voice.name} did not load. {reason}. {cure(voice.name)}") from None
        _log.info("Loaded %s on %s.", voice.name, worker.device)
        return worker

    def _leave_gpu(self, voice: InstalledVoice, worker: Worker) -> None:
        self._failed_on_gpu.add(voice.record.model)
        _log.warning(
            "%s failed on %s, and moves to the CPU: %s", voice.name, worker.device, worker.failure
        )
