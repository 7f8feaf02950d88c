"""A `Transformer` that runs the fused kernels. All utterances share its CUDA recordings."""

import functools
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from utterd.engines.build.blocks.llama import Llama
from utterd.engines.llm.fused import device
from utterd.engines.llm.fused.device import Array
from utterd.engines.llm.fused.step import Product, Step, cursor_at
from utterd.engines.llm.transformer import Prompt, PromptSlot, Rows
from utterd.engines.runtime.sessions import Tensors
from utterd.engines.runtime.slots import Slots

_MOST_ROWS = 16


class FusedTransformer:
    def __init__(
        self,
        llama: Llama,
        rotary_table: NDArray[np.float32],
        result: Literal["hidden_states", "logits"],
    ) -> None:
        self._step = Step(llama, rotary_table, _MOST_ROWS)
        self._gain, self._epsilon = llama.norms[-1].astype(np.float32), llama.epsilon
        self._head = Product(llama, [llama.head], self._gain) if result == "logits" else None
        self._logits = device.empty(1, len(llama.head))
        self._cursor = device.empty(2, dtype=np.uint64)
        self._replays = {
            count: device.record(functools.partial(self._launch, count))
            for count in range(1, _MOST_ROWS + 1)
        }
        self.slots = Slots(lambda: PromptSlot(self._step.new_cache(rotary_table.shape[1])))

    def prefill(self, rows: Rows) -> Prompt:
        """Compute a prompt's caches. They are kept on the host, so voices use no GPU memory."""
        if not len(rows):
            return Prompt(0, {})
        slot = self.slots.take()
        try:
            slot.prompt = None
            self.advance(slot.state, 0, rows)
            slot.prompt = Prompt(len(rows), {"all": device.read(slot.state[: len(rows)])})
            return slot.prompt
        finally:
            self.slots.give_back(slot)

    def start(self, prompt: Prompt, room: int) -> "FusedContext":
        slot = self.slots.take(lambda each: each.prompt is prompt)
        context = FusedContext(self, slot.state, prompt.length)
        self.slots.give_back_after(context, slot)
        if slot.prompt is not prompt and prompt.length:
            device.write(slot.state[: prompt.length], prompt.caches["all"])
        slot.prompt = prompt
        return context

    def advance(self, cache: Array, position: int, rows: Rows) -> Tensors:
        if position + len(rows) > len(cache):
            raise ValueError("The rows do not fit the cache.")
        for start in range(0, len(rows), _MOST_ROWS):
            count = len(part := rows[start : start + _MOST_ROWS])
            device.write(self._cursor, cursor_at(cache, position + start))
            device.write(self._step.rows[:count], part.astype(np.float32, copy=False))
            self._replays[count]()
        if self._head:
            return {"logits": device.read(self._logits)}
        last = device.read(self._step.rows[count - 1 : count])
        return {"hidden_states": last * self._gain / np.sqrt(np.mean(last**2) + self._epsilon)}

    def _launch(self, count: int) -> None:
        self._step.launch(count, self._cursor)
        if self._head:
            self._head.project(self._step.rows[count - 1], self._logits)


@dataclass(eq=False)
class FusedContext:
    transformer: FusedTransformer
    cache: Array
    position: int

    def feed(self, rows: Rows) -> Tensors:
        results = self.transformer.advance(self.cache, self.position, rows)
        self.position += len(rows)
        return results
