"""Times a screen reader's voice on a sentence that nobody hears. `Timeliness` says when and why."""

import asyncio
import contextlib
import logging
import time

import numpy as np

from utterd.audio.loudness import gain_to_target
from utterd.audio.trim import THRESHOLD
from utterd.engines.protocol import Timing, Utterance
from utterd.errors import UtterdError
from utterd.speech.request import Priority
from utterd.speech.selection import SelectedVoice
from utterd.speech.workers.scheduler import PlaybackClock
from utterd.speech.workers.worker import Preempted, Worker
from utterd.tasks import cancel_all

_log = logging.getLogger(__name__)


class Trials:
    """Runs each worker's trials in the background, at the lowest priority."""

    def __init__(self) -> None:
        self._running: dict[Worker, asyncio.Task[None]] = {}

    def review(self, selected: SelectedVoice, worker: Worker) -> None:
        """Start, move or end a worker's trials, after its `timeliness` has changed."""
        if task := self._running.pop(worker, None):
            task.cancel()
        self.keep_going(selected, worker)

    def keep_going(self, selected: SelectedVoice, worker: Worker) -> None:
        """Start a worker's trials, if it needs some and they have not started."""
        self._running = {w: task for w, task in self._running.items() if not task.done()}
        is_due = worker.timeliness.seconds_to_next_trial(time.monotonic()) is not None
        if is_due and worker not in self._running:
            self._running[worker] = asyncio.create_task(_run(selected, worker))

    async def close(self) -> None:
        await cancel_all(self._running.values())


async def _run(selected: SelectedVoice, worker: Worker) -> None:
    timeliness = worker.timeliness
    with contextlib.suppress(UtterdError):  # a request that meets the same fault will report it
        while (pause := timeliness.seconds_to_next_trial(time.monotonic())) is not None:
            await asyncio.sleep(pause)
            with contextlib.suppress(Preempted):
                seconds, if_idle = await _seconds_to_first_sound(selected, worker)
                was_suspended = timeliness.is_suspended
                timeliness.note_trial(seconds, if_idle, time.monotonic())
                if was_suspended and not timeliness.is_suspended:
                    _log.info("%s is quick enough for screen readers again.", selected.voice.name)


async def _seconds_to_first_sound(selected: SelectedVoice, worker: Worker) -> tuple[float, float]:
    """Return how long it took, and about how long it would have on an idle machine."""
    voice = selected.voice
    utterance = Utterance(voice.test_sentence, options=selected.options)
    audible = THRESHOLD / gain_to_target(voice.record.level_db)
    async with worker.idle_work:
        clock = PlaybackClock(Priority.IDLE, time.monotonic())
        earlier_work = worker.work_seconds
        pieces = worker.speak(voice, selected.speaker, utterance, clock)
        async with contextlib.aclosing(pieces):
            async for piece in pieces:
                if not isinstance(piece, Timing) and (np.abs(piece) > audible).any():
                    break
        seconds = time.monotonic() - clock.arrived
    work = worker.work_seconds - earlier_work
    return seconds, seconds if worker.on_gpu else min(seconds, work)
