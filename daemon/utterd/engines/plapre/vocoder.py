"""Runs HiFT in chunks. The pitch is found for the whole sentence, so the phase is continuous."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.plapre import files
from utterd.engines.plapre.excitation import FRAME_SAMPLES, SAMPLE_RATE, Source, analyse, synthesise
from utterd.engines.plapre.mel import Mel
from utterd.engines.runtime.sessions import Runtime

# A frame is 20 ms. The filter reaches 15 to either side, so with that context a chunk is exact.
# Its later stages reach less than 3.
_CONTEXT_FRAMES, _LATE_CONTEXT_FRAMES = 16, 3
_CHUNK_FRAMES = [32, 48, 80, 128, 160]
_GPU_WINDOW_FRAMES = 128
CHUNK_SECONDS = max(_CHUNK_FRAMES) * FRAME_SAMPLES / SAMPLE_RATE


class Vocoder:
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self._pitch = runtime.open(folder / files.PITCH)
        self._filter = runtime.open(folder / files.FILTER)
        self._window = _GPU_WINDOW_FRAMES * runtime.wants_fixed_shapes
        self.bands: int = self._pitch.input_shape("mel")[1]

    def source(self, mel: Mel, seed: int) -> Source:
        pitch, facts = self._pitch.run({"mel": mel})["pitch"].ravel(), self._pitch.facts
        return Source(pitch, facts["harmonics"], facts["offset"], seed)

    def vocode(self, mel: Mel, seed: int) -> Iterator[Samples]:
        """Yield the audio.

        On a GPU, a short sentence's last frame is repeated to fill the window.
        """
        frames = len(mel)
        mel = np.pad(mel, [(0, max(0, self._window - frames)), (0, 0)], "edge")
        source, start = self.source(mel, seed), 0
        sizes = [self._window - 2 * _CONTEXT_FRAMES] if self._window else _CHUNK_FRAMES
        while start < frames:
            end = min(start + sizes[0], frames)
            first, last = max(0, start - _CONTEXT_FRAMES), min(frames, end + _CONTEXT_FRAMES)
            kept = max(0, start - _LATE_CONTEXT_FRAMES), min(frames, end + _LATE_CONTEXT_FRAMES)
            if self._window:
                first = min(first, len(mel) - self._window)
                last = first + self._window
                kept = first, last
            samples = source.samples(first, last)
            audio = self.filter(mel[first:last], samples, kept[0] - first, kept[1] - first)
            yield audio[(start - kept[0]) * FRAME_SAMPLES : (end - kept[0]) * FRAME_SAMPLES]
            start, sizes = end, sizes[1:] or sizes

    def filter(self, mel: Mel, source: Samples, start: int, end: int) -> Samples:
        """Return the audio from frame `start` to frame `end`."""
        feeds = {"mel": mel.T, "source": analyse(source)}
        planes = {name: np.ascontiguousarray(rows)[None, :, None] for name, rows in feeds.items()}
        spectra = self._filter.run({**planes, "kept": np.array([[start], [end]])})["spectra"]
        return synthesise(spectra[0, :, 0])
