"""The interface for running a transformer with attention caches.

A row is the input vector for one position. A voice's rows are run once, which gives a `Prompt`.
Each utterance starts a `Context` from that prompt and feeds it more rows. `ring` implements this
for the graphs that we build, `growing` for published graphs, and `llm.fused` with CUDA kernels.
"""

from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from utterd.engines.runtime.sessions import Tensors
from utterd.engines.runtime.slots import Slots

Rows = NDArray[np.float32]
_State = TypeVar("_State")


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


@dataclass
class PromptSlot(Generic[_State]):
    """Caches on a device, and the prompt that they start with. Utterances write only after it."""

    state: _State
    prompt: Prompt | None = None


class Context(Protocol):
    def feed(self, rows: Rows) -> Tensors:
        """Add the rows, and return the graph's outputs for the last of them, as float32."""


class Transformer(Protocol):
    @property
    def slots(self) -> Slots[Any] | None:
        """The pool that each context takes its caches from, if there is one."""

    def prefill(self, rows: Rows) -> Prompt:
        """Run a voice's rows, which may be empty, and return the prompt."""

    def start(self, prompt: Prompt, room: int) -> Context:
        """Begin an utterance after the prompt. At most `room` rows will be fed to it."""
