"""Runs a Mimi decoder that `build.blocks.mimi` built, a few frames at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from utterd.audio.samples import Samples
from utterd.engines.llm.transformer.ring import ring_for
from utterd.engines.runtime.resident import ResidentState
from utterd.engines.runtime.sessions import Graph, Tensors
from utterd.engines.runtime.slots import Slots

Frames = NDArray[np.float32]

# The first frames go out singly, for latency. Later ones share the cost of reading the weights.
CHUNK_FRAMES = (1, 1, 2, 4)


class MimiDecoder:
    def __init__(self, graph: Graph, window: int, rotary_base: float, fixed_shapes: bool) -> None:
        self._graph = graph
        self._steps: int = graph.facts["steps"]
        capacity = -(-(window + self._steps * max(CHUNK_FRAMES)) // 8) * 8
        self._ring = ring_for(graph, capacity, rotary_base, window)
        # Stale rows in a slot's caches are masked, so only its convolutions need clearing.
        self._tails = {name: tail for name, tail in graph.initial_state().items() if tail.ndim == 2}
        self.slots = Slots(self._warm_state) if fixed_shapes else None

    def decode(self, frames: Iterable[Frames]) -> Iterator[Samples]:
        state, done = self.slots.take() if self.slots else self._new_state(), 0
        try:
            for chunk in in_chunks(frames, CHUNK_FRAMES):
                yield state.step(self._feeds(chunk, done))["audio"]
                done += len(chunk)
        finally:
            if self.slots:
                state.write(self._tails)  # now, when no first sound waits for it
                self.slots.give_back(state)

    def _new_state(self) -> ResidentState:
        return ResidentState(self._graph, self._graph.initial_state(self._ring.capacity))

    def _warm_state(self) -> ResidentState:
        state, size = self._new_state(), self._graph.input_shape("latents")[1]
        for count in range(1, max(CHUNK_FRAMES) + 1):
            state.warm(self._feeds(np.zeros((count, size), np.float32), 0))
        state.write(self._tails)
        return state

    def _feeds(self, frames: Frames, done: int) -> Tensors:
        positions = np.arange(done * self._steps, (done + len(frames)) * self._steps)
        return {"latents": frames, **self._ring.address(positions)}


def in_chunks(frames: Iterable[NDArray[Any]], sizes: Sequence[int]) -> Iterator[NDArray[Any]]:
    """Group frames into chunks of these sizes. The last size repeats."""
    waiting = []
    for frame in frames:
        waiting.append(frame)
        if len(waiting) == sizes[0]:
            yield np.concatenate(waiting)
            sizes, waiting = sizes[1:] or sizes, []
    if waiting:
        yield np.concatenate(waiting)
