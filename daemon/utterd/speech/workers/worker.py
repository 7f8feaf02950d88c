"""The daemon's end of one worker process."""

import asyncio
import contextlib
import itertools
import os
import time
from collections.abc import AsyncGenerator
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines import FALLBACK
from utterd.engines.protocol import Timing, Utterance
from utterd.errors import UtterdError
from utterd.speech.read_ahead import read_ahead
from utterd.speech.request import Priority
from utterd.speech.workers import messages
from utterd.speech.workers.eviction import Usage
from utterd.speech.workers.launch import launch
from utterd.speech.workers.messages import (
    Begin,
    Command,
    Continue,
    Drop,
    Failed,
    Load,
    Loading,
    Phonemes,
    Prompt,
    Prompts,
    Ready,
    Reply,
    Step,
    Transcribe,
)
from utterd.speech.workers.scheduler import PlaybackClock, PriorityLock
from utterd.speech.workers.timeliness import Timeliness
from utterd.voices.store import InstalledVoice

Pieces = AsyncGenerator[Samples | Timing, None]

_LOAD_SECONDS = 300.0
_READ_BUFFER_BYTES = 1 << 20
# A nice value that gets a tenth of a busy core. At 19 a worker would get a seventieth, and be
# mistaken for hung.
_LOW_PRIORITY = 10


class CannotStart(UtterdError):
    """The system has no process or descriptor to spare. It is no fault of the voice."""


class Unloaded(UtterdError):
    """The worker was stopped on purpose, and a new one can continue its work."""


class Preempted(Exception):
    """A step of idle priority was interrupted for a screen reader. Request the utterance again."""


class Worker:
    """Sends one process its commands, and watches that it answers.

    Once the process dies or hangs, every call fails. `WorkerPool` starts another.
    """

    ready: Ready

    def __init__(self, step_seconds: float) -> None:
        self.failure: str | None = None
        self.device: str | None = None
        self.last_sound = 0.0
        self.work_seconds = 0.0
        """The total of `Step.work_seconds`."""
        self.timeliness = Timeliness()
        self.idle_work = asyncio.Lock()
        """Held for each utterance that nobody hears, so that one does not lengthen a trial."""
        self._failure_kind = UtterdError
        self._step_seconds = step_seconds
        self._job_numbers = itertools.count(messages.LOAD_JOB + 1)
        self._awaited: dict[int, asyncio.Future[Reply]] = {}
        self._idle_step: asyncio.Future[Reply] | None = None
        self._open_jobs = 0
        self._unanswered = 0
        self._last_active = self._loaded_at = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def on_gpu(self) -> bool:
        return self.device not in (None, "cpu")

    @property
    def unanswered_seconds(self) -> float:
        """Return how long a step has been running, unless it is one that can be cut short."""
        is_stuck = self._unanswered and (not self._idle_step or self._idle_step.done())
        return time.monotonic() - self._last_active if is_stuck else 0.0

    @property
    def is_busy(self) -> bool:
        return bool(self._unanswered or self._open_jobs)

    @property
    def idle_seconds(self) -> float:
        return 0.0 if self.is_busy else time.monotonic() - self._last_active

    @property
    def usage(self) -> Usage:
        now = time.monotonic()
        unused = 0.0 if self._unanswered else now - self._last_active
        return Usage(now - self._loaded_at, unused, in_mid_sentence=bool(self._open_jobs))

    async def start(self, load: Load) -> None:
        try:
            self._process, channel = launch(uses_runtime=load.engine != FALLBACK)
        except OSError as error:
            raise CannotStart(
                f"A worker process could not start: {error.strerror}. Raise utterd's limits on "
                "open files, processes and memory, or lower `limits.connections`."
            ) from None
        reader, self._writer = await asyncio.open_connection(sock=channel, limit=_READ_BUFFER_BYTES)
        self._listening = asyncio.create_task(self._listen(reader))
        try:
            reply = await self._ask(messages.LOAD_JOB, load)
        except BaseException:
            await self.stop()
            raise
        assert isinstance(reply, Ready)
        self.ready, self._loaded_at = reply, time.monotonic()
        self._turns = PriorityLock(on_gpu=self.on_gpu)
        self._slots = PriorityLock(reply.traits.slots or 1)
        self._background_slots = PriorityLock(reply.traits.most_at_once() or 1)

    async def stop(self) -> None:
        if not self.failure:
            self._failure_kind = Unloaded
        self._fail("The voice was unloaded.")
        await asyncio.shield(self._listening)

    def lower_priority(self) -> None:
        """Lower the process's CPU priority for good, as raising it again takes privileges."""
        with contextlib.suppress(OSError):  # it has just died, or is lower already
            for thread in Path(f"/proc/{self._process.pid}/task").iterdir():  # each has its own
                os.setpriority(os.PRIO_PROCESS, int(thread.name), _LOW_PRIORITY)

    def speak(
        self, voice: InstalledVoice, speaker: str | None, utterance: Utterance, clock: PlaybackClock
    ) -> Pieces:
        """Yield an utterance's chunks. Closing the generator cancels the work."""
        begin = Begin(next(self._job_numbers), prompts_of(voice, speaker), utterance)
        if clock.priority is Priority.INTERACTIVE and (idle := self._idle_step):
            self._idle_step = None
            if not idle.done():
                idle.set_exception(Preempted())
        if self.ready.traits.most_at_once() is None:
            return self._steps(begin, clock)
        return self._run_to_the_end(begin, clock, voice.model.info.sample_rate)

    async def transcribe(self, voice: InstalledVoice, utterance: Utterance) -> list[str]:
        """Return the phonemes from a voice that is a `Transcriber`."""
        command = Transcribe(next(self._job_numbers), prompts_of(voice, None), utterance)
        async with self._turns.turn(PlaybackClock(Priority.BACKGROUND, time.monotonic())):
            reply = await self._ask(command.job, command)
        assert isinstance(reply, Phonemes)
        return reply.pieces

    async def _run_to_the_end(self, begin: Begin, clock: PlaybackClock, rate: int) -> Pieces:
        """Compute the whole sentence at once, so that a slow reader cannot occupy a model slot."""
        try:
            async with contextlib.aclosing(
                read_ahead(self._in_a_slot(begin, clock, rate))
            ) as pieces:
                async for piece in pieces:
                    clock.unread_seconds = max(0, clock.unread_seconds - _seconds(piece, rate))
                    yield piece
        finally:
            clock.unread_seconds = 0

    async def _in_a_slot(self, begin: Begin, clock: PlaybackClock, rate: int) -> Pieces:
        async with contextlib.AsyncExitStack() as stack:
            if clock.priority is not Priority.INTERACTIVE:
                await stack.enter_async_context(self._background_slots.turn(clock))
            await stack.enter_async_context(self._slots.turn(clock))
            async with contextlib.aclosing(self._steps(begin, clock)) as steps:
                async for piece in steps:
                    clock.unread_seconds += _seconds(piece, rate)
                    yield piece

    async def _steps(self, begin: Begin, clock: PlaybackClock) -> Pieces:
        command: Command = begin
        finished = False
        self._open_jobs += 1
        try:
            while not finished:
                async with self._turns.turn(clock):
                    step = await self._ask(begin.job, command, clock.priority is Priority.IDLE)
                assert isinstance(step, Step)
                command, finished = Continue(begin.job), step.finished
                self.work_seconds += step.work_seconds
                if step.timing:
                    yield step.timing
                if step.samples:
                    self.last_sound = time.monotonic()
                    yield np.frombuffer(step.samples, np.float32)
        finally:
            self._open_jobs -= 1
            if not finished and not self.failure:
                self._send(Drop(begin.job))

    def _send(self, command: Command) -> None:
        self._writer.write(messages.encode(command))
        self._unanswered += 1
        if self._unanswered == 1:
            self._watch(_LOAD_SECONDS if isinstance(command, Load) else self._step_seconds)

    def _watch(self, seconds: float) -> None:
        """Set a timeout on the next reply, even a cancelled job's, to detect a frozen worker."""
        self._last_active = time.monotonic()
        if self._timer:
            self._timer.cancel()
        if self._unanswered:
            reason = f"The voice's worker hung for {seconds:g} s."
            self._timer = asyncio.get_running_loop().call_later(seconds, self._fail, reason)

    async def _ask(self, job: int, command: Command, is_idle: bool = False) -> Reply:
        if self.failure:
            raise self._failure_kind(self.failure)
        self._awaited[job] = asyncio.get_running_loop().create_future()
        self._idle_step = self._awaited[job] if is_idle else None
        self._send(command)
        try:
            reply = await self._awaited[job]
        finally:
            del self._awaited[job]
        if isinstance(reply, Failed):
            if self.on_gpu and not reply.in_a_file:  # the GPU's context may now be corrupt
                self._fail(reply.reason)
            raise self._failure_kind(reply.reason)
        return reply

    async def _listen(self, reader: asyncio.StreamReader) -> None:
        with contextlib.suppress(asyncio.IncompleteReadError, OSError):
            while True:
                (length,) = messages.LENGTH.unpack(await reader.readexactly(messages.LENGTH.size))
                reply = messages.replies.decode(await reader.readexactly(length))
                if isinstance(reply, Loading):
                    self.device = reply.device
                else:
                    self._unanswered -= 1
                    self._watch(self._step_seconds)
                    self._answer(
                        messages.LOAD_JOB if isinstance(reply, Ready) else reply.job, reply
                    )
        self._fail("The voice's worker process died.")
        await asyncio.to_thread(self._process.wait)

    def _answer(self, job: int, reply: Reply) -> None:
        awaited = self._awaited.get(job)  # None for a late chunk of a cancelled job
        if awaited and not awaited.done():
            awaited.set_result(reply)

    def _fail(self, reason: str) -> None:
        if self.failure:
            return
        self.failure = reason
        self._process.kill()
        self._writer.transport.abort()
        for job in self._awaited:
            self._answer(job, Failed(job, reason))


def prompts_of(voice: InstalledVoice, speaker: str | None) -> Prompts:
    return tuple(
        (Prompt(str(part.folder), " ".join(part.record.checksums.values()), speaker), share)
        for part, share in voice.parts or [(voice, 1.0)]
    )


def _seconds(piece: Samples | Timing, sample_rate: int) -> float:
    return 0.0 if isinstance(piece, Timing) else len(piece) / sample_rate
