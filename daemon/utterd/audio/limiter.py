"""Turns peaks down smoothly where they would clip."""

import numpy as np

from utterd.audio.samples import Samples, silence

CEILING = 0.97
_RAMP_SECONDS = 0.004


class Limiter:
    """Keeps every sample under `CEILING`, by lowering the gain gradually around a peak.

    Each sample first gets the lowest gain that any nearby sample needs. Those gains are then
    averaged over the same span. All of them are low enough for the middle sample, so the average is
    too.
    """

    def __init__(self, sample_rate: int) -> None:
        self._reach = round(_RAMP_SECONDS * sample_rate)
        self._context = silence(self._reach)

    def push(self, samples: Samples) -> Samples:
        reach = self._reach
        span = np.concatenate([self._context, samples])
        self._context = span[-2 * reach :]
        out = span[reach:-reach]
        if not out.size or np.abs(span).max() <= CEILING:
            return out
        needed = CEILING / np.maximum(np.abs(span), CEILING)
        sums = np.cumsum(_sliding_minimum(needed, reach + 1), dtype=np.float64)
        gain = (sums[reach:] - np.concatenate([[0], sums[: -reach - 1]])) / (reach + 1)
        return np.asarray(out * gain, np.float32)

    def flush(self) -> Samples:
        return self.push(silence(self._reach))

    def locate(self, position: float) -> float:
        return position


def _sliding_minimum(values: Samples, width: int) -> Samples:
    covered = 1
    while covered < width:
        step = min(covered, width - covered)
        values = np.minimum(values[:-step], values[step:])
        covered += step
    return values
