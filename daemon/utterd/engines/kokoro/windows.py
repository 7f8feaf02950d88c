"""Generates a sentence in windows, given the statistics of its norms."""

import functools
import math
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from utterd.audio.samples import Samples, silence
from utterd.engines.kokoro import pacing
from utterd.engines.kokoro.files import INT8_WINDOW, WINDOW
from utterd.engines.kokoro.spectrum import HOP, SIZE, QuickSpectrum, StockSpectrum
from utterd.engines.kokoro.stages import FRAME, SAMPLE_RATE, Stages
from utterd.engines.runtime.cores import Cores, even_edges
from utterd.engines.runtime.devices import usable_cores
from utterd.engines.runtime.resident import ResidentState
from utterd.engines.runtime.sessions import Runtime, Tensors

_COLUMNS = FRAME // HOP
_AUDIBLE = 0.005
_TIMED_FRAMES = 24
_GPU_FRAMES = (24, 192)


class Windows:
    """Generates on a CPU. Each core takes its own stretch, which beats sharing each convolution."""

    def __init__(self, folder: Path, stages: Stages, runtime: Runtime, name: str = WINDOW) -> None:
        self._graph = runtime.open(folder / name, replayable=True, threaded=False, frugal=True)
        self._run: Callable[[Tensors], Tensors] = self._graph.run
        self._source = stages.graph("source")
        self.spectrum: Callable[[Samples], Samples] = (
            QuickSpectrum(folder, stages) if name == INT8_WINDOW else StockSpectrum(stages)
        )
        self._margin: int = self._graph.facts["feature_margin"]
        self._spectrum_margin: int = self._graph.facts["spectrum_margin"]
        (self.statistics_count,) = self._graph.input_shape("means")
        self._cores = Cores(min(runtime.threads, usable_cores()))
        self._frame_work = pacing.FRAME_SECONDS

    @property
    def chunk_seconds(self) -> float:
        return self._cores.count * pacing.MOST_FRAMES * pacing.FRAME_SECONDS

    def measure_pace(self, sentence: Tensors) -> float:
        """Return seconds of audio per second. The sentence need only have the right shapes."""
        self._step(sentence, 0, self._cores.count)
        frames, start = _TIMED_FRAMES * self._cores.count, time.thread_time()
        self._step(sentence, 0, frames)
        seconds = time.thread_time() - start  # what goes to other programs says nothing of the CPU
        self._frame_work = seconds / (_TIMED_FRAMES + pacing.CONTEXT_FRAMES)
        return frames * pacing.FRAME_SECONDS / seconds

    def generate(
        self,
        sentence: Tensors,
        frames: range,
        runs_dry: float | None = math.inf,
        yielding: bool = False,
    ) -> Iterator[Samples]:
        """Yield the audio of those frames. It does not depend on where the stretches are cut.

        Stretches grow with the listener's buffered audio. `runs_dry` is the monotonic time at
        which that buffer runs out, or None if nothing is playing yet.
        """
        most = pacing.MOST_YIELDING_FRAMES if yielding else pacing.MOST_FRAMES
        start, held = frames.start, silence(0)
        while start < frames.stop:
            in_hand = _audible_seconds(held) if runs_dry is None else runs_dry - time.monotonic()
            size = pacing.stretch_frames(in_hand, self._frame_work, self._cores.count, most)
            if runs_dry is None and pacing.may_start(in_hand, size, self._frame_work):
                runs_dry = time.monotonic() + in_hand
            elif runs_dry is None:
                opening = pacing.opening_frames(in_hand, size, self._frame_work, self._cores.count)
                size = min(opening, most)
            if runs_dry is not None and len(held):
                yield held
                held = silence(0)
            elif start > frames.start:
                yield silence(0)
            end = min(start + size * self._cores.count, frames.stop)
            held = np.concatenate([held, self._timed_step(sentence, start, end)])
            if runs_dry is not None:
                runs_dry += (end - start) * pacing.FRAME_SECONDS
            start = end
        yield held

    def _timed_step(self, sentence: Tensors, start: int, end: int) -> Samples:
        began = time.monotonic()
        audio = self._step(sentence, start, end)
        work = (end - start) / self._cores.count + pacing.CONTEXT_FRAMES
        self._frame_work = (self._frame_work + (time.monotonic() - began) / work) / 2
        return audio

    def _step(self, sentence: Tensors, start: int, end: int) -> Samples:
        stretch = functools.partial(self._stretch, sentence, self._wave(sentence, end))
        edges = even_edges(start, end - start, min(self._cores.count, end - start))
        return np.concatenate(self._cores.share(stretch, edges))

    def _stretch(self, sentence: Tensors, wave: Samples, start: int, end: int) -> Samples:
        return self._run(self._feeds(sentence, wave, start, end))["audio"].ravel()

    def _feeds(self, sentence: Tensors, wave: Samples, start: int, end: int) -> Tensors:
        first, last = (
            start * _COLUMNS - self._spectrum_margin,
            end * _COLUMNS + self._spectrum_margin,
        )
        spectrum = self.spectrum(_part(wave, first * HOP, (last - 1) * HOP + SIZE))
        features = _part(sentence["features"], start - self._margin, end + self._margin)
        feeds = sentence | {"features": features[:, :, None], "spectrum": spectrum[:, :, None]}
        return {name: feeds[name] for name in self._graph.inputs}

    def _wave(self, sentence: Tensors, end: int) -> Samples:
        """Return the harmonic source, at least as far as a window that ends there needs it.

        Its phase is a running sum, so it is always made from the start, and further each time.
        """
        pitch = sentence["pitch"]
        needed = min(end + self._spectrum_margin // _COLUMNS + 3, pitch.shape[1])
        if "wave" not in sentence or sentence["wave"].shape[1] < needed * FRAME:
            sentence |= self._source.run({"pitch": pitch[:, : 2 * needed]})
        return sentence["wave"]


class FixedWindows(Windows):
    """Generates on a GPU, where each new shape is slow. It uses two lengths, which CUDA replays."""

    def __init__(self, folder: Path, stages: Stages, runtime: Runtime) -> None:
        super().__init__(folder, stages, runtime)
        self.spectrum, self._cores = QuickSpectrum(folder, stages), Cores(1)
        self._recorded = ResidentState(self._graph, {})
        self._run = self._recorded.step

    def measure_pace(self, sentence: Tensors) -> float:
        for frames in _GPU_FRAMES:
            self._recorded.warm(self._feeds(sentence, self._wave(sentence, frames), 0, frames))
        start = time.monotonic()
        self._step(sentence, 0, _GPU_FRAMES[-1])
        return _GPU_FRAMES[-1] * pacing.FRAME_SECONDS / (time.monotonic() - start)

    def generate(
        self,
        sentence: Tensors,
        frames: range,
        runs_dry: float | None = math.inf,
        yielding: bool = False,
    ) -> Iterator[Samples]:
        short, long = _GPU_FRAMES
        start = frames.start
        while start < frames.stop:
            is_early = runs_dry is None and start < frames.start + 3 * short
            size = short if is_early or frames.stop - start <= short else long
            yield self._step(sentence, start, start + size)[: (frames.stop - start) * FRAME]
            start += size


def _part(values: NDArray[np.float32], start: int, end: int) -> NDArray[np.float32]:
    """Cut the last axis. Past the sentence's ends, which are silent, its edge is repeated."""
    return np.take(values, np.arange(start, end), axis=-1, mode="clip")


def _audible_seconds(audio: Samples) -> float:
    """Return the length without the opening silence, which will be trimmed."""
    loud = np.flatnonzero(np.abs(audio) > _AUDIBLE)
    return (len(audio) - int(loud[0])) / SAMPLE_RATE if loud.size else 0.0
