"""Runs a Mimi decoder that `convert.blocks.mimi` built, a few frames at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from utterd.audio.samples import Samples
from utterd.engines.resident import ResidentState
from utterd.engines.runtime import Graph, Tensors
from utterd.engines.transformer.ring import ring_for

Frames = NDArray[np.float32]

# The first frames go out singly, for latency. Later ones share the cost of reading the weights.
CHUNK_FRAMES = (1, 1, 2, 4)


class MimiDecoder:
    def __init__(self, graph: Graph, window: int, rotary_base: float, fixed_shapes: bool) -> None:
        self._graph = graph
        self._steps: int = graph.facts["steps"]
        capacity = -(-(window + self._steps * max(CHUNK_FRAMES)) // 8) * 8
        self._ring = ring_for(graph, capacity, rotary_base, window)
        self._shared: ResidentState | None = None
        if fixed_shapes:
            zeros = graph.initial_state(capacity)
            # Stale rows in the caches are masked, so only the convolutions need clearing.
            self._tails = {name: tail.copy() for name, tail in zeros.items() if tail.ndim == 2}
            self._shared = ResidentState(graph, zeros)
            size = graph.input_shape("latents")[1]
            for count in range(1, max(CHUNK_FRAMES) + 1):
                self._shared.warm(self._feeds(np.zeros((count, size), np.float32), 0))

    def decode(self, frames: Iterable[Frames]) -> Iterator[Samples]:
        if state := self._shared:
            state.write(self._tails)
        else:
            state = ResidentState(self._graph, self._graph.initial_state(self._ring.capacity))
        done = 0
        for chunk in in_chunks(frames, CHUNK_FRAMES):
            yield state.step(self._feeds(chunk, done))["audio"]
            done += len(chunk)

    def _feeds(self, frames: Frames, done: int) -> Tensors:
        positions = np.arange(done * self._steps, (done + len(frames)) * self._steps)
        return {"latents": frames, **self._ring.address(positions)}


def in_chunks(frames: Iterable[NDArray[Any]], sizes: Sequence[int]) -> Iterator[NDArray[Any]]:
    """The last size holds from then on."""
    waiting = []
    for frame in frames:
        waiting.append(frame)
        if len(waiting) == sizes[0]:
            yield np.concatenate(waiting)
            sizes, waiting = sizes[1:] or sizes, []
    if waiting:
        yield np.concatenate(waiting)
