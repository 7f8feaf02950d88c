"""Keeps one worker per model: starts it on demand, replaces it if it dies, and unloads it."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from utterd.engines import FALLBACK
from utterd.errors import UtterdError
from utterd.speech.options import WorkerOptions
from utterd.speech.workers.eviction import model_to_unload
from utterd.speech.workers.messages import Load
from utterd.speech.workers.worker import CannotStart, Worker
from utterd.tasks import cancel_all
from utterd.voices.store import InstalledVoice, cure

_log = logging.getLogger(__name__)
_FIRST_BACKOFF_SECONDS = 0.25
_MAX_BACKOFF_SECONDS = 8.0
_STABLE_SECONDS = 60.0
_GPU_FAILURES, _GPU_FAILURE_SECONDS = 3, 600.0
_ROOM_POLL_SECONDS = 0.05

_Key = tuple[str, str]
"""A model, and the device that was asked for."""


@dataclass
class _Slot:
    """One attempt to have a model loaded."""

    voice: InstalledVoice
    started_at: float
    backoff_seconds: float
    starting: asyncio.Task[Worker] = field(init=False)
    has_room: bool = False
    waiters: int = 0

    @property
    def worker(self) -> Worker | None:
        task = self.starting
        return task.result() if task.done() and not (task.cancelled() or task.exception()) else None

    @property
    def live_worker(self) -> Worker | None:
        return self.worker if self.worker and not self.worker.failure else None

    @property
    def is_over(self) -> bool:
        return self.starting.done() and not self.live_worker


class WorkerPool:
    """Keeps at most `max_models` loaded.

    The fallback engine does not count, because it is small and must be ready at any moment.
    """

    def __init__(self, options: WorkerOptions) -> None:
        self.kept_models: Collection[str] = ()
        """These are never unloaded to make room. If they fill the limit, one more may load."""
        self._options = options
        self._slots: dict[_Key, _Slot] = {}
        self._waiting_for_room = asyncio.Lock()
        self._gpu_failures: defaultdict[str, list[float]] = defaultdict(list)
        self._left_gpu: set[str] = set()

    def load(self, voice: InstalledVoice, alias: str | None = None) -> Worker | None:
        """Return the voice's worker if its model is loaded, and otherwise have it loaded."""
        slot = self._slot(voice, alias)
        # Never decremented, so the load is never cancelled.
        slot.waiters += not slot.starting.done()
        return slot.live_worker

    async def worker(self, voice: InstalledVoice, alias: str | None = None) -> Worker:
        """Wait until the voice's model is loaded. Cancelling does not stop a load in progress."""
        slot = self._slot(voice, alias)
        slot.waiters += 1
        try:
            return await asyncio.shield(slot.starting)
        finally:
            slot.waiters -= 1
            if not (slot.waiters or slot.has_room) and slot.starting.cancel():
                self._slots = {key: kept for key, kept in self._slots.items() if kept is not slot}

    def share_cpu(self, starting: Worker) -> None:
        """Lower the CPU priority of slower-than-real-time models, if a faster one is speaking too.

        This is not done when they load, because they would then also wait for every other program.
        """
        live = [worker for slot in self._slots.values() if (worker := slot.live_worker)]
        busy = [worker for worker in live if worker is starting or worker.is_busy]
        slow = [worker for worker in busy if not worker.ready.traits.keeps_up()]
        if len(slow) < len(busy):
            for worker in slow:
                worker.lower_priority()

    def descriptions(self) -> list[str]:
        live = [(slot.voice, slot.live_worker) for slot in self._slots.values()]
        return [f"{voice.name} on {worker.device}" for voice, worker in live if worker]

    def paces(self) -> dict[str, tuple[str, float]]:
        """Return the device and `Traits.pace` of each loaded model, by the model's ID."""
        live = [(slot.voice.record.model, slot.live_worker) for slot in self._slots.values()]
        return {id_: (each.device or "cpu", each.ready.traits.pace) for id_, each in live if each}

    async def unload_idle(self, seconds: float, kept_models: Collection[str]) -> None:
        for key, slot in self._counted().items():
            worker = slot.live_worker
            if worker and worker.idle_seconds > seconds and key[0] not in kept_models:
                await self._unload(key, "which was idle")

    async def close(self) -> None:
        starts = [slot.starting for slot in self._slots.values()]
        self._slots.clear()
        for outcome in await cancel_all(starts):
            if isinstance(outcome, Worker):
                await outcome.stop()

    def _slot(self, voice: InstalledVoice, alias: str | None) -> _Slot:
        voice = voice.parts[0][0] if voice.parts else voice  # messages name an installed voice
        devices = self._options.voice_devices
        named = devices.get((alias or "").casefold()) or devices.get(voice.name.casefold())
        key = voice.record.model, (device := named or self._options.device)
        old = self._slots.get(key)
        if old and not old.is_over:
            return old
        if device == "auto" and old and old.worker and old.worker.on_gpu:
            self._count_gpu_failure(voice, old.worker)
        now = time.monotonic()
        slot = self._slots[key] = _Slot(voice, now, _FIRST_BACKOFF_SECONDS)
        if old and now - old.started_at < _STABLE_SECONDS:
            slot.started_at = max(now, old.started_at + old.backoff_seconds)
            slot.backoff_seconds = min(2 * old.backoff_seconds, _MAX_BACKOFF_SECONDS)
        slot.starting = asyncio.create_task(self._start_in_turn(slot, device))
        return slot

    def _counted(self) -> dict[_Key, _Slot]:
        """Return the models that are loaded or loading, and count towards the limit."""
        return {
            key: slot
            for key, slot in self._slots.items()
            if slot.has_room and not slot.is_over and slot.voice.model.engine != FALLBACK
        }

    async def _start_in_turn(self, slot: _Slot, device: str) -> Worker:
        await asyncio.sleep(slot.started_at - time.monotonic())
        voice = slot.voice
        if voice.model.engine != FALLBACK and voice.record.model not in self.kept_models:
            async with self._waiting_for_room:
                await self._make_room()
        slot.has_room = True
        return await self._start(voice, device)

    async def _make_room(self) -> None:
        began = time.monotonic()
        while True:
            counted = self._counted()
            movable = {key: slot for key, slot in counted.items() if key[0] not in self.kept_models}
            if len(counted) < self._options.max_models or not movable:
                return
            usages = {key: w.usage for key, slot in movable.items() if (w := slot.live_worker)}
            if key := model_to_unload(usages, time.monotonic() - began):
                await self._unload(key, "to make room for another model")
            else:
                await asyncio.sleep(_ROOM_POLL_SECONDS)

    async def _unload(self, key: _Key, reason: str) -> None:
        slot = self._slots.pop(key)
        _log.info("Unloaded %s, %s.", slot.voice.name, reason)
        await slot.starting.result().stop()

    async def _start(self, voice: InstalledVoice, device: str) -> Worker:
        if device == "auto" and voice.record.model in self._left_gpu:
            device = "cpu"
        worker = Worker(self._options.step_seconds)
        try:
            await worker.start(
                Load(voice.model.engine, str(voice.model_folder), self._options.threads, device)
            )
        except CannotStart:
            raise
        except UtterdError as error:
            if device == "auto" and worker.on_gpu:
                self._leave_gpu(voice, worker)
                return await self._start(voice, device)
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

    def _count_gpu_failure(self, voice: InstalledVoice, worker: Worker) -> None:
        """Move a model to the CPU after repeated failures. One may be caused by its sentence."""
        failures = self._gpu_failures[voice.record.model]
        failures[:] = [*failures, time.monotonic()][-_GPU_FAILURES:]
        if len(failures) == _GPU_FAILURES and failures[-1] - failures[0] < _GPU_FAILURE_SECONDS:
            self._leave_gpu(voice, worker)

    def _leave_gpu(self, voice: InstalledVoice, worker: Worker) -> None:
        self._left_gpu.add(voice.record.model)
        _log.warning(
            "%s failed on %s, and moves to the CPU: %s", voice.name, worker.device, worker.failure
        )
