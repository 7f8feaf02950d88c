"""The type of mono float audio, and the interface of a stage that transforms it."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

_FULL_SCALE = 32768


class Stage(Protocol):
    def push(self, samples: Samples) -> Samples:
        """Take more input, and return the output that later input can no longer change."""

    def flush(self) -> Samples:
        """End the input, and return the rest."""

    def locate(self, position: float) -> float:
        """Return where a position in the input lies in the output, both counted in samples.

        The answer is final once the output has passed it. It is infinite while it is unknown.
        """


class Chain:
    """Runs several stages one after another, and acts as a single stage."""

    def __init__(self, *stages: Stage) -> None:
        self._stages = stages

    def push(self, samples: Samples) -> Samples:
        for stage in self._stages:
            samples = stage.push(samples)
        return samples

    def flush(self) -> Samples:
        samples = silence(0)
        for stage in self._stages:
            samples = np.concatenate([stage.push(samples), stage.flush()])
        return samples

    def locate(self, position: float) -> float:
        for stage in self._stages:
            position = stage.locate(position)
        return position


def silence(length: int) -> Samples:
    return np.zeros(length, np.float32)


def to_pcm(samples: Samples) -> bytes:
    """Encode as 16-bit little-endian PCM."""
    scaled = np.rint(samples * _FULL_SCALE)
    return bytes(np.clip(scaled, -_FULL_SCALE, _FULL_SCALE - 1).astype("<i2").tobytes())


def from_pcm(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(_FULL_SCALE)
