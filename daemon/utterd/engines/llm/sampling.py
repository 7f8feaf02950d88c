"""Chooses a token from logits.

The choice is the largest of logit plus Gumbel noise, which has the softmax's distribution. The
noise is drawn beforehand, so a graph can make the very same choice without leaving its device.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Logits = NDArray[np.float32]


@dataclass(frozen=True)
class Sampler:
    temperature: float
    top_k: int
    top_p: float = 1.0

    def noise(self, random: np.random.Generator, *shape: int) -> NDArray[np.float32]:
        """Draw the noise. Its last axis has a value for each of the `top_k` tokens, best first."""
        return (self.temperature * random.gumbel(size=(*shape, self.top_k))).astype(np.float32)

    def choose(self, logits: Logits, noise: NDArray[np.float32]) -> int:
        best = np.argpartition(logits, -self.top_k)[-self.top_k :]
        best = best[np.lexsort((best, -logits[best]))]
        if self.top_p < 1 and self.temperature:
            mass = np.cumsum(np.exp((logits[best] - logits[best[0]]) / self.temperature))
            best = best[: np.searchsorted(mass, self.top_p * mass[-1]) + 1]
        return int(best[np.argmax(logits[best] + noise[: len(best)])])
