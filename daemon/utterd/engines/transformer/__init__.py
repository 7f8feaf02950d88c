"""Runs a transformer over its attention caches.

A voice's rows are prefilled once into a `Prompt`. Each utterance starts a `Context` from that, and
feeds it rows. `ring` does this for the graphs that we build, and `growing` for published ones.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from utterd.engines.runtime import Tensors

Rows = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Prompt:
    """The attention caches after a voice's rows. They depend on nothing else."""

    length: int
    caches: Tensors

    def padded(self, capacity: int) -> Tensors:
        padded = {}
        for name, cache in self.caches.items():
            padded[name] = np.zeros((cache.shape[0], capacity, cache.shape[2]), cache.dtype)
            padded[name][:, : self.length] = cache
        return padded


class Context(Protocol):
    def feed(self, rows: Rows) -> Tensors:
        """Add the rows, and return the graph's outputs for the last of them, as float32."""


class Transformer(Protocol):
    def prefill(self, rows: Rows) -> Prompt:
        """There may be no rows."""

    def start(self, prompt: Prompt, room: int) -> Context:
        """`room` is the most rows that will be fed."""
