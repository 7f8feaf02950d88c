"""The daemon's end of one worker process."""

import asyncio
import contextlib
import itertools
import os
import socket
import subprocess
import sys
import time
from collections.abc import AsyncGenerator, Callable

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.protocol import Timing, Utterance
from utterd.errors import UtterdError
from utterd.speech import messages
from utterd.speech.messages import (
    Begin,
    Command,
    Continue,
    Drop,
    Failed,
    Load,
    Loading,
    Ready,
    Reply,
    Step,
)
from utterd.speech.read_ahead import read_ahead
from utterd.speech.scheduler import Listener, Turns
from utterd.voices.store import InstalledVoice

Pieces = AsyncGenerator[Samples | Timing, None]

_LOAD_SECONDS = 300.0
_READ_BUFFER_BYTES = 1 << 20
# numpy's threads would fight the model's.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1"}


class Worker:
    """Once the process dies or hangs, every call fails. `WorkerPool` starts another."""

    ready: Ready

    def __init__(self, step_seconds: float) -> None:
        self.failure: str | None = None
        self.device: str | None = None
        self.last_sound = 0.0
        self._step_seconds = step_seconds
        self._turns = Turns()
        self._job_numbers = itertools.count(messages.LOAD_JOB + 1)
        self._awaited: dict[int, asyncio.Future[Reply]] = {}
        self._open_jobs = 0
        self._unanswered = 0
        self._last_active = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def on_gpu(self) -> bool:
        return self.device not in (None, "cpu")

    @property
    def unanswered_seconds(self) -> float:
        return time.monotonic() - self._last_active if self._unanswered else 0.0

    @property
    def idle_seconds(self) -> float:
        busy = self._unanswered or self._open_jobs
        return 0.0 if busy else time.monotonic() - self._last_active

    async def start(self, load: Load) -> None:
        ours, theirs = socket.socketpair()
        reader, self._writer = await asyncio.open_connection(sock=ours, limit=_READ_BUFFER_BYTES)
        with theirs:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "utterd.speech.host", str(theirs.fileno())),
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                env=_ENVIRONMENT | dict(os.environ),
            )
        self._listening = asyncio.create_task(self._listen(reader))
        try:
            reply = await self._ask(messages.LOAD_JOB, load)
        except BaseException:
            await self.stop()
            raise
        assert isinstance(reply, Ready)
        self.ready = reply

    async def stop(self) -> None:
        self._fail("The voice was unloaded.")
        await self._process.wait()
        await self._listening

    def speak(
        self, voice: InstalledVoice, speaker: str | None, utterance: Utterance, listener: Listener
    ) -> Pieces:
        """Yield an utterance's chunks. Closing the generator cancels the work."""
        version = " ".join(voice.record.checksums.values())
        begin = Begin(next(self._job_numbers), str(voice.folder), version, speaker, utterance)
        if self.ready.traits.pausable:
            return self._steps(begin, lambda: self._turns.turn(listener))
        # Such a model runs to the end of the sentence, so that a stalled reader cannot hold it.
        return read_ahead(self._in_one_turn(begin, listener))

    async def _in_one_turn(self, begin: Begin, listener: Listener) -> Pieces:
        steps = self._steps(begin, contextlib.nullcontext)
        async with self._turns.turn(listener), contextlib.aclosing(steps):
            async for piece in steps:
                yield piece

    async def _steps(
        self, begin: Begin, turn: Callable[[], contextlib.AbstractAsyncContextManager[None]]
    ) -> Pieces:
        command: Command = begin
        finished = False
        self._open_jobs += 1
        try:
            while not finished:
                async with turn():
                    step = await self._ask(begin.job, command)
                assert isinstance(step, Step)
                command, finished = Continue(begin.job), step.finished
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
        """The timer outlives a cancelled request, or a frozen worker would never be noticed."""
        self._last_active = time.monotonic()
        if self._timer:
            self._timer.cancel()
        if self._unanswered:
            reason = f"The voice's worker hung for {seconds:g} s."
            self._timer = asyncio.get_running_loop().call_later(seconds, self._fail, reason)

    async def _ask(self, job: int, command: Command) -> Reply:
        if self.failure:
            raise UtterdError(self.failure)
        self._awaited[job] = asyncio.get_running_loop().create_future()
        self._send(command)
        try:
            reply = await self._awaited[job]
        finally:
            del self._awaited[job]
        if isinstance(reply, Failed):
            if self.on_gpu:  # after an error, a GPU's context cannot be trusted
                self._fail(reply.reason)
            raise UtterdError(reply.reason)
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

    def _answer(self, job: int, reply: Reply) -> None:
        awaited = self._awaited.get(job)  # a cancelled job's late chunk finds nobody
        if awaited and not awaited.done():
            awaited.set_result(reply)

    def _fail(self, reason: str) -> None:
        if self.failure:
            return
        self.failure = reason
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
        self._writer.transport.abort()
        for job in self._awaited:
            self._answer(job, Failed(job, reason))
