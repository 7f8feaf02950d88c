"""The signal processing around HiFT's networks: its source, and short-time spectra. Pure."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from utterd.audio.samples import Samples

SAMPLE_RATE = 24000
FRAME_SAMPLES = 480

Spectra = NDArray[np.float32]
"""[2 * bins, steps]"""

_SIZE, _HOP = 16, 4
_BINS = _SIZE // 2 + 1
_WINDOW = np.hanning(_SIZE + 1)[:-1].astype(np.float32)
_LOWEST_VOICED_HZ = 10
_AMPLITUDE, _VOICED_NOISE = 0.1, 0.003


class Source:
    """Harmonics of the pitch, and noise. Any stretch of it is the same whenever it is asked for."""

    def __init__(
        self, pitch: NDArray[np.float32], harmonics: Sequence[float], offset: float, seed: int
    ) -> None:
        self._voiced = pitch > _LOWEST_VOICED_HZ
        self._gains, self._offset = np.array(harmonics, np.float32), np.float32(offset)
        multiples = pitch[:, None].astype(np.float64) * np.arange(1, len(harmonics) + 1)
        self._cycles = FRAME_SAMPLES * np.cumsum(multiples / SAMPLE_RATE % 1, axis=0)
        self._seed = seed

    def noise(self, frame: int) -> NDArray[np.float32]:
        random = np.random.default_rng([self._seed, frame])
        return random.standard_normal((FRAME_SAMPLES, len(self._gains)), np.float32)

    def samples(self, start: int, end: int) -> Samples:
        """Return these frames' samples."""
        times = (np.arange(start * FRAME_SAMPLES, end * FRAME_SAMPLES) + 0.5) / FRAME_SAMPLES - 0.5
        frames = np.arange(len(self._cycles))
        cycles = np.stack([np.interp(times, frames, each) for each in self._cycles.T], axis=1)
        sines = np.sin((2 * np.pi * (cycles - np.floor(cycles))).astype(np.float32))
        noise = np.concatenate([self.noise(frame) for frame in range(start, end)])
        voiced = np.repeat(self._voiced[start:end], FRAME_SAMPLES)[:, None]
        channels = np.where(
            voiced, _AMPLITUDE * sines + _VOICED_NOISE * noise, _AMPLITUDE / 3 * noise
        )
        return np.asarray(np.tanh(channels @ self._gains + self._offset), np.float32)


def analyse(samples: Samples) -> Spectra:
    """Return the real parts above the imaginary ones."""
    steps = sliding_window_view(np.pad(samples, _SIZE // 2, "reflect"), _SIZE)[::_HOP]
    bins = np.fft.rfft(steps * _WINDOW).T
    return np.concatenate([bins.real, bins.imag]).astype(np.float32)


def synthesise(spectra: Spectra) -> Samples:
    """Take log magnitudes above values whose sines are the phases."""
    magnitudes, phases = np.exp(np.minimum(spectra[:_BINS], np.log(100))), np.sin(spectra[_BINS:])
    steps = np.fft.irfft((magnitudes * (np.cos(phases) + 1j * np.sin(phases))).T, _SIZE) * _WINDOW
    audio, weight = _overlap_add(steps), _overlap_add(np.broadcast_to(_WINDOW**2, steps.shape))
    return np.asarray(np.clip(audio / weight, -0.99, 0.99), np.float32)


def _overlap_add(steps: NDArray[Any]) -> Samples:
    overlap = _SIZE // _HOP
    total = np.zeros((len(steps) + overlap - 1, _HOP), np.float32)
    for part in range(overlap):
        total[part : part + len(steps)] += steps[:, part * _HOP : (part + 1) * _HOP]
    return total.ravel()[_SIZE // 2 : -_SIZE // 2]
