"""For graphs of `convert.blocks.attention`, whose caches have a fixed size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from utterd.engines.addressing import Ring
from utterd.engines.resident import ResidentState
from utterd.engines.runtime import Graph, Tensors
from utterd.engines.transformer import Prompt, Rows


def ring_for(graph: Graph, capacity: int, rotary_base: float, window: int | None = None) -> Ring:
    return Ring(graph.facts["heads"], graph.facts["head_size"], capacity, rotary_base, window)


@dataclass
class RingContext:
    ring: Ring
    state: ResidentState
    position: int
    buckets: Sequence[int]

    def feed(self, rows: Rows, **others: NDArray[Any]) -> Tensors:
        most = self.buckets[-1] if self.buckets else len(rows)
        for start in range(0, len(rows), most):
            part = rows[start : start + most]
            size = next((size for size in self.buckets if size >= len(part)), len(part))
            # Pad by repeating the first row, which writes the same to the same slot.
            order = np.maximum(np.arange(len(part) - size, len(part)), 0)
            addresses = self.ring.address(self.position + order)
            results = self.state.step({"rows": part[order], **others, **addresses})
            self.position += len(part)
        return results


class RingTransformer:
    """On a CPU each utterance gets caches of the size it needs. A GPU has one set, of full size."""

    def __init__(
        self, graph: Graph, full: Ring, buckets: Sequence[int], **blanks: NDArray[Any]
    ) -> None:
        """`buckets` are the numbers of rows that a GPU is fed, and none for a CPU.

        `blanks` stand in for the graph's other inputs where its result is not wanted.
        """
        self._graph, self._full, self._buckets, self._blanks = graph, full, buckets, blanks
        self._shared: ResidentState | None = None
        self._shared_prompt: Prompt | None = None
        if buckets:
            self._shared = ResidentState(graph, graph.initial_state(full.capacity))
            for count in buckets:
                rows = np.zeros((count, graph.input_shape("rows")[1]), np.float32)
                self._shared.warm({"rows": rows, **blanks, **full.address(np.arange(count))})

    def prefill(self, rows: Rows) -> Prompt:
        caches = self._graph.initial_state(len(rows))
        if len(rows):
            addresses = replace(self._full, capacity=len(rows)).address(np.arange(len(rows)))
            self._graph.step({"rows": rows, **self._blanks, **addresses}, caches)
        return Prompt(len(rows), caches)

    def start(self, prompt: Prompt, room: int) -> RingContext:
        if not self._shared:
            ring = replace(self._full, capacity=prompt.length + room)
            state = ResidentState(self._graph, prompt.padded(ring.capacity))
            return RingContext(ring, state, prompt.length, ())
        if self._shared_prompt is not prompt:  # no utterance overwrites its prompt's slots
            self._shared.write(prompt.padded(self._full.capacity))
            self._shared_prompt = prompt
        return RingContext(self._full, self._shared, prompt.length, self._buckets)
