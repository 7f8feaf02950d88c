"""Raises the sample rate a little, as from 22,050 to 24,000 Hz, with a delay of only 2 ms.

soxr works in blocks of about 40 ms. A sentence's first chunk is often shorter than that, and so
would not be heard until the second had been computed.
"""

import functools
import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from utterd.audio.resample import Resampler
from utterd.audio.samples import Samples, Stage, silence

# A Kaiser-windowed sinc: flat up to nine tenths of the old band, and 80 dB down beyond its end.
_REACH, _CUTOFF, _BETA = 48, 0.945, 8.0
_MAX_PHASES = 640


def prompt_resampler(from_rate: float, to_rate: int) -> Stage:
    """Return an `Upsampler` if the rates suit one, and otherwise soxr's."""
    is_slight = from_rate == int(from_rate) and from_rate < to_rate <= 2 * from_rate
    if is_slight and to_rate // math.gcd(int(from_rate), to_rate) <= _MAX_PHASES:
        return Upsampler(int(from_rate), to_rate)
    return Resampler(from_rate, to_rate)


class Upsampler:
    """A polyphase filter. Each output sample is a weighted sum of the input on either side."""

    def __init__(self, from_rate: int, to_rate: int) -> None:
        shared = math.gcd(from_rate, to_rate)
        self._step, self._phases = from_rate // shared, to_rate // shared
        self._input = silence(_REACH - 1)
        self._place = 0
        """Where the next output's window starts in `_input`, counted in phases."""

    def push(self, samples: Samples) -> Samples:
        self._input = np.concatenate([self._input, samples])
        end = (len(self._input) - 2 * _REACH + 1) * self._phases
        if end <= self._place:
            return silence(0)
        places = np.arange(self._place, end, self._step)
        starts, phases = np.divmod(places, self._phases)
        windows = sliding_window_view(self._input, 2 * _REACH)[starts]
        used, self._place = divmod(int(places[-1]) + self._step, self._phases)
        self._input = self._input[used:]
        return np.asarray(
            np.einsum("ij,ij->i", windows, _weights(self._phases)[phases]), np.float32
        )

    def flush(self) -> Samples:
        return self.push(silence(_REACH))

    def locate(self, position: float) -> float:
        return position * self._phases / self._step


@functools.lru_cache(8)
def _weights(phases: int) -> Samples:
    distances = np.arange(1 - _REACH, _REACH + 1) - np.arange(phases)[:, None] / phases
    window = np.i0(_BETA * np.sqrt(1 - (distances / _REACH) ** 2))
    weights = np.sinc(_CUTOFF * distances) * window
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)
