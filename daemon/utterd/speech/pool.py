"""One worker per model: started when needed, replaced when it dies, and stopped when idle."""

import asyncio
import logging
import time
from collections.abc import Collection
from dataclasses import dataclass

from utterd.errors import UtterdError
from utterd.speech.messages import Load
from utterd.speech.options import WorkerOptions
from utterd.speech.worker import Worker
from utterd.tasks import cancel_all
from utterd.voices.store import InstalledVoice, cure

_log = logging.getLogger(__name__)
_FIRST_BACKOFF_SECONDS = 0.25
_MAX_BACKOFF_SECONDS = 8.0
_STABLE_SECONDS = 60.0
_SLUGGISH_SECONDS = 0.5


@dataclass
class _Slot:
    voice: InstalledVoice
    starting: asyncio.Task[Worker]
    started_at: float
    backoff_seconds: float

    @property
    def worker(self) -> Worker | None:
        loaded = self.starting.done() and not self.starting.exception()
        return self.starting.result() if loaded else None

    @property
    def live_worker(self) -> Worker | None:
        return self.worker if self.worker and not self.worker.failure else None


class WorkerPool:
    def __init__(self, options: WorkerOptions) -> None:
        self._options = options
        self._slots: dict[tuple[str, str], _Slot] = {}
        self._failed_on_gpu: set[str] = set()

    def load(self, voice: InstalledVoice) -> _Slot:
        """Start loading the voice's model, unless it is loaded or on its way."""
        device = self._options.voice_devices.get(voice.name.casefold(), self._options.device)
        key = voice.record.model, device
        slot = self._slots.get(key)
        if slot is None or (slot.starting.done() and not slot.live_worker):
            if device == "auto" and slot and slot.worker and slot.worker.on_gpu:
                self._leave_gpu(voice, slot.worker)
            slot = self._slots[key] = self._replace(slot, voice, device)
        return slot

    async def worker(self, voice: InstalledVoice) -> Worker:
        """Wait until the voice's model is loaded. Giving up does not stop the load."""
        return await asyncio.shield(self.load(voice).starting)

    def is_prompt(self, voice: InstalledVoice) -> bool:
        """Say whether the voice could speak right now. If not, it is at least on its way."""
        worker = self.load(voice).live_worker
        return bool(
            worker
            and worker.ready.traits.keeps_up()
            and worker.unanswered_seconds < _SLUGGISH_SECONDS
        )

    def descriptions(self) -> list[str]:
        live = [(slot.voice, slot.live_worker) for slot in self._slots.values()]
        return [f"{voice.name} on {worker.device}" for voice, worker in live if worker]

    async def unload_idle(self, seconds: float, kept_models: Collection[str]) -> None:
        for key, slot in list(self._slots.items()):
            worker = slot.live_worker
            if worker and worker.idle_seconds >= seconds and key[0] not in kept_models:
                del self._slots[key]
                _log.info("Unloaded %s, which was idle.", slot.voice.name)
                await worker.stop()

    async def close(self) -> None:
        starts = [slot.starting for slot in self._slots.values()]
        self._slots.clear()
        for outcome in await cancel_all(starts):
            if isinstance(outcome, Worker):
                await outcome.stop()

    def _replace(self, old: _Slot | None, voice: InstalledVoice, device: str) -> _Slot:
        now = time.monotonic()
        start, backoff = now, _FIRST_BACKOFF_SECONDS
        if old and now - old.started_at < _STABLE_SECONDS:
            start = max(now, old.started_at + old.backoff_seconds)
            backoff = min(2 * old.backoff_seconds, _MAX_BACKOFF_SECONDS)
        return _Slot(
            voice, asyncio.create_task(self._start(voice, device, start - now)), start, backoff
        )

    async def _start(self, voice: InstalledVoice, device: str, delay: float) -> Worker:
        await asyncio.sleep(delay)
        if device == "auto" and voice.record.model in self._failed_on_gpu:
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
        fields = {"VOICE": voice.name, "ENGINE": voice.model.engine, "DEVICE": worker.device}
        _log.info("Loaded %s on %s.", voice.name, worker.device, extra=fields)
        if not (traits := worker.ready.traits).keeps_up():
            _log.warning(
                "%s is too slow to stream on %s, at %.2g times real time. Each sentence will be "
                "computed before it is spoken, and screen readers get eSpeak. For prompt speech, "
                "use a faster device or voice.",
                *(voice.name, worker.device, traits.pace),
            )
        return worker

    def _leave_gpu(self, voice: InstalledVoice, worker: Worker) -> None:
        self._failed_on_gpu.add(voice.record.model)
        _log.warning(
            "%s failed on %s, and moves to the CPU: %s", voice.name, worker.device, worker.failure
        )
