"""Shortens speech by a plan that says when each part of it is to be heard, and keeps its pitch.

This is WSOLA. The output is made of short overlapping windows. Each is taken from near the place
that the plan gives, at the offset where it best continues the wave before it. Unlike `Stretcher`,
it needs the plan in advance, and it keeps to it within a few milliseconds.
"""

from collections.abc import Sequence

import numpy as np

from utterd.audio.samples import Samples, silence

_HOP_SECONDS = 0.005
_REACH_SECONDS = 0.007  # half the period of a deep voice
_FARTHEST_PENALTY = 0.2  # so that the nearest of several pitch periods is taken


class Warper:
    def __init__(self, sample_rate: int, taken: Sequence[float], given: Sequence[float]) -> None:
        """Input sample `taken[i]` is heard at output sample `given[i]`. Both rise from 0."""
        self._taken, self._given = np.array(taken), np.array(given)
        self._hop = hop = round(_HOP_SECONDS * sample_rate)
        self._reach = reach = round(_REACH_SECONDS * sample_rate)
        self._margin = 2 * hop + reach
        middles = np.interp(np.arange(0, given[-1] + hop, hop), given, taken)
        self._middles = np.rint(middles).astype(int) + self._margin
        self._input = silence(round(taken[-1]) + 2 * self._margin)
        self._filled = self._previous = self._margin
        self._windows_done = 1
        self._rise = np.hanning(2 * hop + 1)[:hop].astype(np.float32)
        self._penalty = _FARTHEST_PENALTY * np.abs(np.linspace(-1, 1, 2 * reach + 1))

    def push(self, samples: Samples) -> Samples:
        """Take more input. Any that lies past the plan's end is dropped."""
        samples = samples[: len(self._input) - self._margin - self._filled]
        self._input[self._filled : self._filled + len(samples)] = samples
        self._filled += len(samples)
        return self._windows(self._filled)

    def flush(self) -> Samples:
        return self._windows(len(self._input))

    def locate(self, position: float) -> float:
        return float(np.interp(position, self._taken, self._given))

    def _windows(self, available: int) -> Samples:
        """Return the output from each window's middle to the next, as far as there is input."""
        hop, pieces = self._hop, [silence(0)]
        ready = int(np.searchsorted(self._middles, available - self._margin, side="right"))
        for planned in self._middles[self._windows_done : ready]:
            middle = self._best_near(planned)
            leaving = self._input[self._previous : self._previous + hop]
            pieces.append(leaving + (self._input[middle - hop : middle] - leaving) * self._rise)
            self._previous = middle
            self._windows_done += 1
        return np.concatenate(pieces)

    def _best_near(self, planned: int) -> int:
        width, first = 2 * self._hop, planned - self._reach - self._hop
        continuation = self._input[self._previous : self._previous + width]
        candidates = self._input[first : first + 2 * self._reach + width]
        sums = np.concatenate([[0], np.cumsum(np.square(candidates, dtype=np.float64))])
        energies = (sums[width:] - sums[:-width]) * np.dot(continuation, continuation)
        likeness = np.correlate(candidates, continuation) / np.sqrt(np.maximum(energies, 1e-12))
        return first + self._hop + int(np.argmax(likeness - self._penalty))
