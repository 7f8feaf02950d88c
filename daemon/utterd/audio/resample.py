"""Changes the sample rate. Playing the result at the old rate changes the pitch."""

import numpy as np
import soxr

from utterd.audio.samples import Samples, silence


class Resampler:
    def __init__(self, from_rate: float, to_rate: float) -> None:
        self._stream = soxr.ResampleStream(from_rate, to_rate, 1, quality="MQ")
        self._ratio = to_rate / from_rate

    def push(self, samples: Samples) -> Samples:
        return np.asarray(self._stream.resample_chunk(samples), np.float32)

    def flush(self) -> Samples:
        return np.asarray(self._stream.resample_chunk(silence(0), last=True), np.float32)

    def locate(self, position: float) -> float:
        return position * self._ratio
