"""Runs published Llama graphs, which take their caches as inputs and return longer ones."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from utterd.engines.llm.transformer import Prompt, Rows
from utterd.engines.runtime.sessions import Graph, Tensors

_ROWS, _MASK, _POSITION = "inputs_embeds", "attention_mask", "cache_position"


class GrowingTransformer:
    """The results are `logits`, and `hidden_states` if the graph has them."""

    slots = None

    def __init__(self, graph: Graph, head_size: int) -> None:
        self._graph = graph
        self._row_type = graph.input_type(_ROWS)
        self._one_row_a_run = graph.input_shape(_ROWS)[1] == 1 or _POSITION in graph.inputs
        self._pasts = [name for name in graph.inputs if name not in (_ROWS, _MASK, _POSITION)]
        self._presents = [name.replace("past_key_values", "present") for name in self._pasts]
        if set(self._presents) <= set(graph.outputs) and "logits" in graph.outputs:
            self._results = {n: n for n in graph.outputs if n not in self._presents}
        else:  # some exporters name nothing, but keep the order
            self._results, self._presents = {"logits": graph.outputs[0]}, graph.outputs[1:]
        self._empty = {
            name: np.zeros((1, graph.input_shape(name)[1], 0, head_size), graph.input_type(name))
            for name in self._pasts
        }

    def prefill(self, rows: Rows) -> Prompt:
        context = GrowingContext(self, self._empty, 0)
        if len(rows):
            context.feed(rows)
        return Prompt(len(rows), context.caches)

    def start(self, prompt: Prompt, room: int) -> "GrowingContext":
        return GrowingContext(self, prompt.caches, prompt.length)

    def advance(self, context: "GrowingContext", rows: Rows) -> Tensors:
        for part in np.split(rows, len(rows)) if self._one_row_a_run else [rows]:
            outputs = self._run(part, context.caches, context.position)
            context.caches = dict(zip(self._pasts, outputs[len(self._results) :], strict=True))
            context.position += len(part)
        results = zip(self._results, outputs, strict=False)
        return {name: value[0, -1:].astype(np.float32) for name, value in results}

    def _run(self, rows: Rows, caches: dict[str, Any], position: int) -> list[Any]:
        feeds = {
            _ROWS: rows[None].astype(self._row_type),
            _MASK: np.ones((1, position + len(rows)), np.int64),
            **caches,
        }
        if _POSITION in self._graph.inputs:
            feeds[_POSITION] = np.array([position], np.int64)
        return self._graph.run_keeping(feeds, list(self._results.values()), self._presents)


@dataclass
class GrowingContext:
    transformer: GrowingTransformer
    caches: dict[str, Any]
    position: int

    def feed(self, rows: Rows) -> Tensors:
        return self.transformer.advance(self, rows)
