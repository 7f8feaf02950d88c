"""Phonon's language model: a voice, a text and the frames so far in; the next frame out."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from utterd.engines.addressing import Ring
from utterd.engines.phonon.config import PhononConfig
from utterd.engines.phonon.tokens import MAX_TOKENS
from utterd.engines.resident import ResidentState
from utterd.engines.runtime import Graph, Tensors

Rows = NDArray[np.float32]

MAX_PROMPT_ROWS = 250
_ROW_BUCKETS = (1, 16, 32, 64, 128, MAX_TOKENS + 1)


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


@dataclass(frozen=True)
class Frame:
    latent: Rows
    end_logit: float


class Generator:
    """On a CPU each utterance gets caches of the size it needs. A GPU has one set, of full size."""

    def __init__(
        self, graph: Graph, tables: Mapping[str, Rows], config: PhononConfig, fixed_shapes: bool
    ) -> None:
        self._graph = graph
        self._tables = tables
        self._config = config
        self.latent_size = len(tables["start"])
        self._no_noise = np.zeros((1, self.latent_size), np.float32)
        self._shared: ResidentState | None = None
        self._shared_prompt: Prompt | None = None
        self._full = self._ring(MAX_PROMPT_ROWS + MAX_TOKENS + self.frame_budget(MAX_TOKENS))
        if fixed_shapes:
            self._shared = ResidentState(graph, graph.initial_state(self._full.capacity))
            for count in _ROW_BUCKETS:
                rows = np.zeros((count, tables["text"].shape[1]), np.float32)
                self._shared.warm(self._feeds(self._full, rows, 0, self._no_noise))

    def frame_budget(self, tokens: int) -> int:
        return math.ceil((tokens / 3 + 2) * self._config.mimi.frame_rate)

    def prefill(self, rows: Rows) -> Prompt:
        ring, caches = self._ring(len(rows)), self._graph.initial_state(len(rows))
        addresses = ring.address(np.arange(len(rows)))
        self._graph.step({"rows": rows, "noise": self._no_noise, **addresses}, caches)
        return Prompt(len(rows), caches)

    def frames(
        self, prompt: Prompt, ids: list[int], speed: float, noise: Iterator[Rows]
    ) -> Iterator[Frame]:
        """Yield frames until the budget is spent. The first comes with the text's own step."""
        budget = self.frame_budget(len(ids))
        ring, state = self._start(prompt, prompt.length + len(ids) + budget)
        condition = self._condition(speed)
        position, latent = prompt.length, self._tables["start"][None]
        text = self._tables["text"][ids]
        for _ in range(budget):
            rows = np.concatenate([text, latent @ self._tables["latent"].T + condition])
            result = state.step(self._feeds(ring, rows, position, next(noise)))
            position, latent, text = position + len(rows), result["latent"], text[:0]
            yield Frame(latent, result["end"].item())

    def _start(self, prompt: Prompt, capacity: int) -> tuple[Ring, ResidentState]:
        if not self._shared:
            return self._ring(capacity), ResidentState(self._graph, prompt.padded(capacity))
        if self._shared_prompt is not prompt:  # no utterance overwrites its prompt's slots
            self._shared.write(prompt.padded(self._full.capacity))
            self._shared_prompt = prompt
        return self._full, self._shared

    def _feeds(self, ring: Ring, rows: Rows, position: int, noise: Rows) -> Tensors:
        order = np.arange(len(rows))
        if self._shared:  # pad by repeating the first row, which writes the same to the same slot
            bucket = next(size for size in _ROW_BUCKETS if size >= len(rows))
            order = np.maximum(np.arange(len(rows) - bucket, len(rows)), 0)
        return {"rows": rows[order], "noise": noise, **ring.address(position + order)}

    def _ring(self, capacity: int) -> Ring:
        facts = self._graph.facts
        return Ring(facts["heads"], facts["head_size"], capacity, self._config.flow_lm.max_period)

    def _condition(self, speed: float) -> Rows:
        """The model's duration control: speech is about exp(-delta / 2) times as fast."""
        sinusoid, matrix = self._config.duration, self._tables["duration"]
        delta = np.float32(-2 * math.log(speed))
        count = matrix.shape[1] // 2
        periods = np.float32(sinusoid.max_period) ** (
            np.arange(count, dtype=np.float32) / (count - 1)
        )
        phases = np.float32(sinusoid.scale_factor) * delta / periods
        waves = np.concatenate([np.cos(phases), np.sin(phases)])
        return np.asarray(self._tables["speakers"] + matrix @ waves, np.float32)
