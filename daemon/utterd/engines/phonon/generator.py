"""Phonon's language model, which predicts each frame from the voice, text and earlier frames."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from utterd.engines.llm.transformer import Prompt, Rows
from utterd.engines.llm.transformer.ring import RingTransformer, ring_for
from utterd.engines.phonon.config import PhononConfig
from utterd.engines.phonon.tokens import MAX_TOKENS
from utterd.engines.runtime.sessions import Graph

MAX_PROMPT_ROWS = 250
_ROW_BUCKETS = (1, 16, 32, 64, 128, MAX_TOKENS + 1)


@dataclass(frozen=True)
class Frame:
    latent: Rows
    end_logit: float


class Generator:
    def __init__(
        self, graph: Graph, tables: Mapping[str, Rows], config: PhononConfig, fixed_shapes: bool
    ) -> None:
        self._tables = tables
        self._config = config
        self.latent_size = len(tables["start"])
        capacity = MAX_PROMPT_ROWS + MAX_TOKENS + self.frame_budget(MAX_TOKENS)
        self._transformer = RingTransformer(
            graph,
            ring_for(graph, capacity, config.flow_lm.max_period),
            _ROW_BUCKETS if fixed_shapes else (),
            noise=np.zeros((1, self.latent_size), np.float32),
        )
        self.slots = self._transformer.slots

    def frame_budget(self, tokens: int) -> int:
        return math.ceil((tokens / 3 + 2) * self._config.mimi.frame_rate)

    def prefill(self, rows: Rows) -> Prompt:
        return self._transformer.prefill(rows)

    def frames(
        self, prompt: Prompt, ids: list[int], speed: float, noise: Iterator[Rows]
    ) -> Iterator[Frame]:
        """Yield frames up to the length limit. The text is fed together with the first frame."""
        budget = self.frame_budget(len(ids))
        context = self._transformer.start(prompt, len(ids) + budget)
        condition = self._condition(speed)
        text, latent = self._tables["text"][ids], self._tables["start"][None]
        for _ in range(budget):
            rows = np.concatenate([text, latent @ self._tables["latent"].T + condition])
            result = context.feed(rows, noise=next(noise))
            text, latent = text[:0], result["latent"]
            yield Frame(latent, result["end"].item())

    def _condition(self, speed: float) -> Rows:
        """Return the vector that sets the speed, which is about exp(-delta / 2) for the model."""
        sinusoid, matrix = self._config.duration, self._tables["duration"]
        delta = np.float32(-2 * math.log(speed))
        count = matrix.shape[1] // 2
        periods = np.float32(sinusoid.max_period) ** (
            np.arange(count, dtype=np.float32) / (count - 1)
        )
        phases = np.float32(sinusoid.scale_factor) * delta / periods
        waves = np.concatenate([np.cos(phases), np.sin(phases)])
        return np.asarray(self._tables["speakers"] + matrix @ waves, np.float32)
