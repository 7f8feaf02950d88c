"""Changes speed without changing pitch, by dropping or repeating whole pitch periods.

This is PICOLA, the method of the Sonic library. A phase vocoder would smear fast speech.
Fast speech is compressed unevenly, as people do it: steady sounds give up more time than the
transitions, which carry the consonants.
"""

import bisect
import math

import numpy as np

from utterd.audio.samples import Samples, silence

_LOWEST_HZ, _HIGHEST_HZ = 65, 400
_NEARLY_BEST = 0.9  # twice the period fits about as well, but makes a coarser cut
_UNEVEN_FROM = 1.6
_BAND_STARTS_HZ = (0, 500, 1000, 1800, 2900, 4500, 7100)
_QUIET_POWER = 1e-3
_USUAL_CHANGE = 0.8
_MEMORY_PIECES = 40
_CATCH_UP_SECONDS = 0.12
_REMEMBERED_PIECES = 20_000  # over a minute of input


class Stretcher:
    def __init__(self, sample_rate: int, speed: float) -> None:
        self._speed = speed
        self._shortest = sample_rate // _HIGHEST_HZ
        self._longest = sample_rate // _LOWEST_HZ
        self._input = silence(0)
        self._taken = 0
        self._given = 0
        self._sample_rate = sample_rate
        self._window = np.hanning(self._longest)
        self._band_starts = [hz // _LOWEST_HZ for hz in _BAND_STARTS_HZ if hz < sample_rate / 2]
        self._usual_haste, self._hastes_seen = 1.0, 3
        self._joints = [(0, 0)]
        """The input taken and the output given after each recent piece."""

    def push(self, samples: Samples) -> Samples:
        self._input = np.concatenate([self._input, samples])
        pieces = [silence(0)]
        while len(self._input) >= 2 * self._longest:
            piece, used = self._next_piece(self._input[: 2 * self._longest])
            pieces.append(piece)
            self._input = self._input[used:]
            self._taken += used
            self._given += len(piece)
            self._joints.append((self._taken, self._given))
        if len(self._joints) > 2 * _REMEMBERED_PIECES:
            del self._joints[1:-_REMEMBERED_PIECES]
        return np.concatenate(pieces)

    def flush(self) -> Samples:
        owed = max(0, round((self._taken + len(self._input)) / self._speed) - self._given)
        rest = self.push(silence(4 * self._longest))[:owed]
        return rest * np.minimum(np.arange(len(rest), dtype=np.float32)[::-1] / self._shortest, 1)

    def locate(self, position: float) -> float:
        if position >= self._taken:
            return math.inf
        index = bisect.bisect_right(self._joints, (position, math.inf))
        (taken, given), (next_taken, next_given) = self._joints[index - 1 : index + 1]
        return given + (position - taken) * (next_given - given) / (next_taken - taken)

    def _next_piece(self, ahead: Samples) -> tuple[Samples, int]:
        """Return some output, and how much input it used."""
        surplus = self._given - self._taken / self._speed
        speed = self._speed
        if speed >= _UNEVEN_FROM:
            correction = 1 + surplus / self._sample_rate / _CATCH_UP_SECONDS
            speed = max(1.05, speed * self._haste(ahead) * correction)
        elif (speed > 1 and surplus < 0) or (0.5 < speed <= 1 and surplus > 0):
            return ahead[: self._shortest], self._shortest
        period = self._period(ahead)
        if speed <= 1:
            length = max(1, round(period * min(1, speed / (1 - speed or 1))))
            again = _crossfade(ahead[period : period + length], ahead[:length])
            return np.concatenate([ahead[:period], again]), length
        length = max(1, round(period / (speed - 1)))  # of output, for each period dropped
        length = min(length, len(ahead) - period if self._speed >= _UNEVEN_FROM else period)
        fade = min(length, period)
        joined = _crossfade(ahead[:fade], ahead[period : period + fade])
        return np.concatenate([joined, ahead[period + fade : period + length]]), period + length

    def _haste(self, ahead: Samples) -> float:
        """Return a factor around 1: high where the spectrum is steady, and low where it moves."""
        spectra = np.abs(np.fft.rfft(ahead.reshape(2, -1) * self._window)) ** 2
        bands = np.log(np.add.reduceat(spectra, self._band_starts, axis=1) + _QUIET_POWER)
        change = float(np.abs(bands[0] - bands[1]).mean())
        haste = min(max(1 + (_USUAL_CHANGE - change) / 1.2, 0.5), 1.5)
        self._hastes_seen += 1
        self._usual_haste += (haste - self._usual_haste) / min(self._hastes_seen, _MEMORY_PIECES)
        return haste / self._usual_haste

    def _period(self, ahead: Samples) -> int:
        width = self._longest * 2 // 3
        candidates = ahead[self._shortest : self._longest + width]
        sums = np.cumsum(np.square(candidates, dtype=np.float64))
        energy = sums[width - 1 :] - np.concatenate([[0], sums[:-width]])
        fit = np.correlate(candidates, ahead[:width]) / np.sqrt(np.maximum(energy, 1e-12))
        lag = int(np.argmax(fit >= _NEARLY_BEST * fit.max()))
        lag += int(np.argmax(fit[lag : lag + self._shortest // 2]))  # climb to that peak's top
        return self._shortest + lag


def _crossfade(leaving: Samples, coming: Samples) -> Samples:
    ramp = np.arange(len(leaving), dtype=np.float32) / np.float32(len(leaving))
    return np.asarray(leaving + (coming - leaving) * ramp)
