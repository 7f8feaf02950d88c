"""Changes speed without changing pitch, by dropping or repeating whole pitch periods.

This is PICOLA, the method of the Sonic library. A phase vocoder would smear fast speech.
"""

import numpy as np

from utterd.audio.samples import Samples, silence

_LOWEST_HZ, _HIGHEST_HZ = 65, 400
_NEARLY_BEST = 0.9  # twice the period fits about as well, but makes a coarser cut


class Stretcher:
    def __init__(self, sample_rate: int, speed: float) -> None:
        self._speed = speed
        self._shortest = sample_rate // _HIGHEST_HZ
        self._longest = sample_rate // _LOWEST_HZ
        self._input = silence(0)
        self._taken = 0
        self._given = 0

    def push(self, samples: Samples) -> Samples:
        self._input = np.concatenate([self._input, samples])
        pieces = [silence(0)]
        while len(self._input) >= 2 * self._longest:
            piece, used = self._next_piece(self._input[: 2 * self._longest])
            pieces.append(piece)
            self._input = self._input[used:]
            self._taken += used
            self._given += len(piece)
        return np.concatenate(pieces)

    def flush(self) -> Samples:
        owed = max(0, round((self._taken + len(self._input)) / self._speed) - self._given)
        return self.push(silence(4 * self._longest))[:owed]

    def _next_piece(self, ahead: Samples) -> tuple[Samples, int]:
        """Return some output, and how much input it used."""
        speed = self._speed
        surplus = self._given - self._taken / speed
        if (1 < speed < 2 and surplus < 0) or (0.5 < speed <= 1 and surplus > 0):
            return ahead[: self._shortest], self._shortest
        period = self._period(ahead)
        if speed > 1:
            length = max(1, round(period / max(1, speed - 1)))
            return _crossfade(ahead[:length], ahead[period : period + length]), period + length
        length = max(1, round(period * min(1, speed / (1 - speed or 1))))
        again = _crossfade(ahead[period : period + length], ahead[:length])
        return np.concatenate([ahead[:period], again]), length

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
