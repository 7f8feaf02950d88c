"""Runs graphs made with `build.blocks.attention`, whose caches are fixed-size ring buffers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from utterd.engines.llm.transformer import Prompt, PromptSlot, Rows
from utterd.engines.llm.transformer.addressing import Ring
from utterd.engines.runtime.resident import ResidentState
from utterd.engines.runtime.sessions import Graph, Tensors
from utterd.engines.runtime.slots import Slots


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
    """On a CPU each utterance gets caches of the size it needs, and on a GPU a full-size slot."""

    def __init__(
        self, graph: Graph, full: Ring, buckets: Sequence[int], **blanks: NDArray[Any]
    ) -> None:
        """Wrap the graph. On a GPU, inputs are padded to a size in `buckets`. A CPU has none.

        `blanks` are dummy values for the graph's other inputs, used when its result is ignored.
        """
        self._graph, self._full, self._buckets, self._blanks = graph, full, buckets, blanks
        self.slots = Slots(self._new_slot) if buckets else None

    def prefill(self, rows: Rows) -> Prompt:
        # On a GPU, running the rows again is quicker than uploading their caches.
        if self.slots:
            return Prompt(len(rows), {"rows": rows})
        caches = self._graph.initial_state(len(rows))
        if len(rows):
            addresses = replace(self._full, capacity=len(rows)).address(np.arange(len(rows)))
            self._graph.step({"rows": rows, **self._blanks, **addresses}, caches)
        return Prompt(len(rows), caches)

    def start(self, prompt: Prompt, room: int) -> RingContext:
        if not self.slots:
            ring = replace(self._full, capacity=prompt.length + room)
            state = ResidentState(self._graph, prompt.padded(ring.capacity))
            return RingContext(ring, state, prompt.length, ())
        slot = self.slots.take(lambda each: each.prompt is prompt)
        context = RingContext(self._full, slot.state, prompt.length, self._buckets)
        self.slots.give_back_after(context, slot)
        if slot.prompt is not prompt and prompt.length:
            replace(context, position=0).feed(prompt.caches["rows"], **self._blanks)
        slot.prompt = prompt
        return context

    def _new_slot(self) -> PromptSlot[ResidentState]:
        state = ResidentState(self._graph, self._graph.initial_state(self._full.capacity))
        for count in self._buckets:
            rows = np.zeros((count, self._graph.input_shape("rows")[1]), np.float32)
            state.warm({"rows": rows, **self._blanks, **self._full.address(np.arange(count))})
        return PromptSlot(state)
