"""The main program of a worker process. It loads one model and runs the steps it is sent.

The main thread computes. A second thread reads commands, so that a `Drop` can stop the step that is
running, and so that the process ends with the daemon even while it is busy.
"""

import contextlib
import functools
import importlib
import logging
import os
import queue
import signal
import socket
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NoReturn, cast

import numpy as np

from utterd.child import die_with_parent
from utterd.engines import find_engine, manifest
from utterd.engines.protocol import Mixer, Synthesis, Timing, Transcriber, Voice
from utterd.errors import describe
from utterd.speech.workers import messages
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

if TYPE_CHECKING:
    from utterd.engines.runtime.sessions import Runtime

_VOICES_KEPT = 64


class Host:
    def __init__(self, channel: socket.socket) -> None:
        self._channel = channel
        self._inbox: queue.SimpleQueue[Command] = queue.SimpleQueue()
        self._jobs: dict[int, Synthesis] = {}
        self._lock = threading.Lock()  # guards the three below
        self._runtime: Runtime | None = None
        self._running: int | None = None
        self._dropped: set[int] = set()
        self._prepared = functools.lru_cache(_VOICES_KEPT)(self._prepare_voice)

    def serve(self) -> NoReturn:
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            command = self._inbox.get()
            reply: Reply
            try:
                reply = self._obey(command)
            except Exception as error:
                job = messages.LOAD_JOB if isinstance(command, Load) else command.job
                self._jobs.pop(job, None)
                reply = Failed(job, describe(error), isinstance(error, OSError | EOFError))
            self._send(reply)

    def _send(self, reply: Reply) -> None:
        with contextlib.suppress(OSError):  # the daemon is gone, as _listen will find
            self._channel.sendall(messages.encode(reply))

    def _obey(self, command: Command) -> Ready | Step | Phonemes:
        match command:
            case Load(engine, folder, threads, device):
                module = find_engine(engine)
                if manifest(engine).uses_runtime:
                    from utterd.engines.runtime.sessions import Runtime

                    self._runtime = Runtime(threads, device)
                self._send(Loading(self._runtime.device if self._runtime else "cpu"))
                self._model = module.load(Path(folder), cast("Runtime", self._runtime))
                return Ready(self._model.traits)
            case Begin(job, prompts, utterance):
                self._enter(None)  # later requests share the voice, so no Drop may interrupt it
                self._jobs[job] = self._voice(prompts).speak(utterance)
                return self._step(job)
            case Transcribe(job, prompts, utterance):
                self._enter(None)
                voice = cast(Transcriber, self._voice(prompts))
                return Phonemes(job, voice.transcribe(utterance))
            case Continue(job):
                return self._step(job)
            case Drop(job):
                if synthesis := self._jobs.pop(job, None):
                    synthesis.close()
                with self._lock:
                    self._dropped.discard(job)
                return Step(job, finished=True)

    def _voice(self, prompts: Prompts) -> Voice:
        """Return a voice or a mix. Only the parts are kept, since there is no end of mixes."""
        parts = [(self._prepared(prompt), share) for prompt, share in prompts]
        if [share for _, share in parts] == [1]:
            return parts[0][0]
        return cast(Mixer, self._model).mix(parts)

    def _prepare_voice(self, prompt: Prompt) -> Voice:
        return self._model.voice(Path(prompt.folder), prompt.speaker)

    def _step(self, job: int) -> Step:
        if not self._enter(job):
            return Step(job, finished=True)
        timing, began = None, (time.thread_time(), time.process_time())
        for piece in self._jobs[job]:
            if isinstance(piece, Timing):
                timing = piece
            else:
                samples = piece.astype(np.float32, copy=False).tobytes()
                return Step(job, samples, timing, work_seconds=self._work_since(*began))
        del self._jobs[job]
        return Step(job, finished=True)

    def _work_since(self, thread_time: float, process_time: float) -> float:
        """Estimate how long the work would have taken on an idle machine, from its CPU time."""
        threads = self._runtime.threads if self._runtime else 1
        return max(time.thread_time() - thread_time, (time.process_time() - process_time) / threads)

    def _enter(self, job: int | None) -> bool:
        with self._lock:
            self._running = job
            if self._runtime:
                self._runtime.resume()
            return job not in self._dropped

    def _listen(self) -> NoReturn:
        stream = self._channel.makefile("rb")
        while command := _read_command(stream):
            if isinstance(command, Drop):
                with self._lock:
                    self._dropped.add(command.job)
                    if self._runtime and self._running == command.job:
                        self._runtime.interrupt()
            self._inbox.put(command)
        os._exit(0)


def _read_command(stream: BinaryIO) -> Command | None:
    try:
        (length,) = messages.LENGTH.unpack(stream.read(messages.LENGTH.size))
        return messages.commands.decode(stream.read(length))
    except Exception:  # cut off in any way: the daemon is gone
        return None


if __name__ == "__main__":
    # Ctrl-C and systemd signal the whole group. The daemon has requests to close first.
    for ignored in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ignored, signal.SIG_IGN)
    # Even a stopped process must not outlive the daemon, and only the kernel can see to that.
    die_with_parent()
    logging.basicConfig(format="Warning: %(message)s")
    if "--runtime" in sys.argv:
        with contextlib.suppress(Exception):  # the load will report it
            importlib.import_module("utterd.engines.runtime.sessions")
    Host(socket.socket(fileno=int(sys.argv[1]))).serve()
