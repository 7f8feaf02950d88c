"""Turns hibari's spectra into audio, a stretch of frames at a time.

A frame's spectrum is the sum of three terms: a train of pulses at the pitch, through a filter;
shaped noise; and a free term. One inverse STFT gives the samples.
"""

import functools
import random
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from utterd.audio.samples import Samples

SAMPLE_RATE, FRAME, BINS = 24000, 300, 601
SPECTRA = ("lh", "theta", "ln", "lr", "phi")
"""The filter's log gain and its phase, the noise's log gain, and the free term's two likewise."""

_SIZE = 1200
_OVERLAP, _HALF = _SIZE - FRAME, _SIZE // 2
_HANN = np.hanning(_SIZE + 1)[:-1].astype(np.float32)
_ANALYSIS = _HANN * 4  # with the transform's 1 / size, a unit cosine peaks at 1
_SYNTHESIS = _HANN / np.float32(1.5)  # the squares of four overlapping windows add up to 1.5
_MOST_LOG_GAIN = 7.0
_LOWEST_PITCH, _HIGHEST_HARMONIC = 40.0, 11000.0
_NOISE_VALUES = 1 << 16
# How much of the previous, the present and the next frame's pitch each sample of a frame takes.
_OFFSETS = (np.arange(FRAME) + 0.5) / FRAME - 0.5
_BLEND = np.maximum(0, [-_OFFSETS, 1 - abs(_OFFSETS), _OFFSETS]).astype(np.float32)

Spectrum = NDArray[np.complex64]


class Excitation:
    """A sentence's pulses and noise. Any stretch can be shaped alone, on any thread."""

    def __init__(self, f0: Samples, seed: int) -> None:
        around = np.pad(f0, 1, mode="edge")[:, None]
        pitch = around[:-2] * _BLEND[0] + around[1:-1] * _BLEND[1] + around[2:] * _BLEND[2]
        self._pitch = np.maximum(pitch, _LOWEST_PITCH, out=pitch)
        totals = pitch.sum(axis=1, dtype=np.float64)
        self._pitch_before = np.cumsum(totals) - totals
        self._noise_places = (_uniform(seed, len(f0)) * (_NOISE_VALUES - BINS)).astype(int)

    def noise(self, start: int, end: int) -> Spectrum:
        """Take each frame's noise from a random place in a table, which is far quicker than new."""
        return np.asarray(_noise_rows()[self._noise_places[start:end]])

    def shaped(self, spectra: Samples, start: int) -> Samples:
        """Return the sum of the frames' windows, which reach past the stretch on both sides."""
        count = len(spectra)
        total = self._pulse_spectrum(start, start + count)
        total *= _polar(_gain(spectra[:, 0]), np.float32(np.pi) * np.tanh(spectra[:, 1]))
        total += self.noise(start, start + count) * _gain(spectra[:, 2])
        total += _polar(_gain(spectra[:, 3]), spectra[:, 4])
        windows = np.fft.irfft(total).reshape(count, -1, FRAME)
        windows *= _SYNTHESIS.reshape(-1, FRAME)
        audio = np.zeros((count + _OVERLAP // FRAME, FRAME), np.float32)
        for part in range(windows.shape[1]):
            audio[part : part + count] += windows[:, part]
        return audio.ravel()

    def _pulse_spectrum(self, start: int, end: int) -> Spectrum:
        reach = _HALF // FRAME
        first, last = max(0, start - reach), min(len(self._pitch), end + reach - 1)
        missing = (first - start + reach) * FRAME, (end + reach - 1 - last) * FRAME
        pulses = np.pad(self._pulses(first, last), missing, mode="reflect")
        windows = sliding_window_view(pulses, _SIZE)[::FRAME] * _ANALYSIS
        return np.asarray(np.fft.rfft(windows, norm="forward"), np.complex64)

    def _pulses(self, start: int, end: int) -> Samples:
        """Return the sum of equal cosines at every harmonic, by the Dirichlet kernel's formula."""
        pitch = self._pitch[start:end].ravel()
        cycles = (np.cumsum(pitch, dtype=np.float64) + self._pitch_before[start]) / SAMPLE_RATE
        angle = ((cycles - np.rint(cycles)) * (2 * np.pi)).astype(np.float32)
        peak = np.floor(_HIGHEST_HARMONIC / pitch) + 0.5
        divisor = 2 * np.sin(angle / 2)
        kernel = np.divide(np.sin(peak * angle), divisor, out=peak, where=divisor != 0)
        return np.asarray((kernel - 0.5) * (pitch > _LOWEST_PITCH), np.float32)


def overlapped(stretches: Iterable[Samples]) -> Iterator[Samples]:
    """Join what `shaped` gave for neighbouring stretches, and yield the samples that are final.

    The audio starts at the middle of the first frame's window, and has `FRAME` samples a frame.
    """
    tail, unwanted = np.zeros(_OVERLAP, np.float32), _HALF
    for audio in stretches:
        audio[:_OVERLAP] += tail
        tail = audio[-_OVERLAP:]
        yield audio[unwanted:-_OVERLAP]
        unwanted = max(0, unwanted - (len(audio) - _OVERLAP))
    yield tail[unwanted:_HALF]


def _gain(logarithm: Samples) -> Samples:
    return np.exp(np.minimum(logarithm, _MOST_LOG_GAIN), dtype=np.float32)


def _polar(size: Samples, angle: Samples) -> Spectrum:
    result = np.empty(size.shape, np.complex64)
    np.multiply(np.cos(angle), size, out=result.real)
    np.multiply(np.sin(angle), size, out=result.imag)
    return result


@functools.cache
def _noise_rows() -> Spectrum:
    """Return every run of `BINS` values in a table of normal noise (by Box and Muller)."""
    sizes, turns = _uniform(0, 2 * _NOISE_VALUES).reshape(2, -1)
    values = _polar(np.sqrt(-2 * np.log1p(-sizes)), turns * (2 * np.pi))
    return sliding_window_view(values, BINS)


def _uniform(seed: int, count: int) -> Samples:
    """Return random numbers from 0 to just under 1. Importing numpy.random would take 6 MB."""
    bits = np.frombuffer(random.Random(seed).randbytes(4 * count), "<u4") >> 8
    return np.asarray(bits / (1 << 24), np.float32)
