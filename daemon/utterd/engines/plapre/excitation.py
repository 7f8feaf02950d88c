"""The signal processing around HiFT's networks: its source signal and short-time spectra."""

import math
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
# Transforms this short are quicker as products, and einsum wakes no BLAS threads for them.
_WAVES = np.fft.rfft(np.diag(_WINDOW)).T
_ANALYSIS = np.concatenate([_WAVES.real, _WAVES.imag], dtype=np.float32)
_SYNTHESIS = (np.fft.irfft(np.kron([[1], [1j]], np.eye(_BINS))) * _WINDOW).astype(np.float32)
_PROGRESS = (np.arange(FRAME_SAMPLES, dtype=np.float32) + 0.5) / FRAME_SAMPLES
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
        """Return each harmonic's noise. Only their weighted sum is heard, so one draw serves."""
        return np.outer(self._draw(frame), self._gains / np.linalg.norm(self._gains))

    def samples(self, start: int, end: int) -> Samples:
        """Return these frames' samples."""
        # The phase runs straight from each frame's middle to the next one's.
        middles = np.take(self._cycles, np.arange(start - 1, end + 1), axis=0, mode="clip").T
        first, gained = (
            each.astype(np.float32)[..., None] for each in (middles[:, :-1] % 1, np.diff(middles))
        )
        cycles = first + gained * _PROGRESS
        sines = np.sin(np.float32(2 * np.pi) * (cycles - np.rint(cycles)))
        tone = np.einsum("h,hfs->fs", self._gains, sines).ravel()
        tone = tone[FRAME_SAMPLES // 2 : -FRAME_SAMPLES // 2].reshape(-1, FRAME_SAMPLES)
        noise = np.linalg.norm(self._gains) * np.array(list(map(self._draw, range(start, end))))
        voiced = self._voiced[start:end, None]
        mixed = np.where(voiced, _AMPLITUDE * tone + _VOICED_NOISE * noise, _AMPLITUDE / 3 * noise)
        return np.asarray(np.tanh(mixed + self._offset), np.float32).ravel()

    def _draw(self, frame: int) -> Samples:
        return np.random.default_rng([self._seed, frame]).standard_normal(FRAME_SAMPLES, np.float32)


def analyse(samples: Samples) -> Spectra:
    """Return the real parts above the imaginary ones."""
    steps = sliding_window_view(np.pad(samples, _SIZE // 2, "reflect"), _SIZE)[::_HOP]
    return np.asarray(np.einsum("bn,ns->bs", _ANALYSIS, np.ascontiguousarray(steps.T)))


def synthesise(spectra: Spectra) -> Samples:
    """Return audio.

    The rows of `spectra` are log magnitudes, then values whose sines are phases.
    """
    magnitudes = np.exp(np.minimum(spectra[:_BINS], math.log(100)))
    phases = np.sin(spectra[_BINS:])
    parts = np.concatenate([magnitudes * np.cos(phases), magnitudes * np.sin(phases)])
    steps = np.einsum("bn,bs->ns", _SYNTHESIS, parts)
    weight = _overlap_add(np.broadcast_to(_WINDOW[:, None] ** 2, steps.shape))
    return np.asarray(np.clip(_overlap_add(steps) / weight, -0.99, 0.99), np.float32)


def _overlap_add(steps: NDArray[Any]) -> Samples:
    overlap, count = _SIZE // _HOP, steps.shape[1]
    total = np.zeros((_HOP, count + overlap - 1), np.float32)
    for part in range(overlap):
        total[:, part : part + count] += steps[part * _HOP : (part + 1) * _HOP]
    return total.T.ravel()[_SIZE // 2 : -_SIZE // 2]
