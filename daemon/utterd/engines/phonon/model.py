"""Runs Phonon: generates frames until the model signals the end, and decodes them as they come."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from utterd.engines.llm.mimi import MimiDecoder
from utterd.engines.llm.once import warn_of_length_limit
from utterd.engines.llm.transformer import Prompt, Rows
from utterd.engines.phonon import files
from utterd.engines.phonon.config import read_config
from utterd.engines.phonon.generator import Generator
from utterd.engines.phonon.tokens import Phrase, PhraseCutter
from utterd.engines.protocol import Synthesis, Traits, Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.engines.runtime.slots import fill_slots

_TEMPERATURE = 0.3  # what the makers' own runtime uses; it ignores the configuration's


class PhononModel:
    def __init__(self, folder: Path, runtime: Runtime, precision: str | None = None) -> None:
        best = runtime.best_precision(lambda each: files.generator(folder, each))
        self.precision = precision or best or "fp32"
        self._config = config = read_config(folder / files.CONFIG)
        self._cutter = PhraseCutter(folder / files.TOKENIZER)
        fixed = runtime.wants_fixed_shapes
        with np.load(folder / files.TABLES) as tables:
            graph = runtime.open(files.generator(folder, self.precision), replayable=True)
            self.generator = Generator(graph, dict(tables), config, fixed)
        self.decoder = MimiDecoder(
            runtime.open(files.decoder(folder, self.precision), replayable=True),
            config.mimi.transformer_context,
            config.mimi.transformer_max_period,
            fixed,
        )
        slots = fill_slots(runtime, self.generator.slots, self.decoder.slots)
        self.traits = Traits(max_chars=300, pausable=True, slowest=0.8, fastest=1.3, slots=slots)

    def voice(self, folder: Path, speaker: str | None) -> "PhononVoice":
        return PhononVoice(self, self.generator.prefill(np.load(folder / files.PROMPT)))

    def speak(self, prompt: Prompt, text: str, speed: float, noise: Iterator[Rows]) -> Synthesis:
        for phrase in self._cutter.phrases(text):
            yield from self.decoder.decode(self._latents(prompt, phrase, speed, noise))

    def _latents(
        self, prompt: Prompt, phrase: Phrase, speed: float, noise: Iterator[Rows]
    ) -> Iterator[Rows]:
        frames = self.generator.frames(prompt, phrase.ids, speed, noise)
        for frame in frames:
            yield frame.latent
            if frame.end_logit > self._config.eos_threshold:
                yield from (f.latent for f in itertools.islice(frames, phrase.tail_frames))
                return
        warn_of_length_limit("Phonon")


@dataclass(frozen=True)
class PhononVoice:
    model: PhononModel
    prompt: Prompt

    def speak(self, utterance: Utterance) -> Synthesis:
        temperature = _TEMPERATURE if utterance.temperature is None else utterance.temperature
        temperature *= not utterance.clear
        noise = gaussian_noise(utterance.seed, temperature, self.model.generator.latent_size)
        return self.model.speak(self.prompt, utterance.text, utterance.speed, noise)


def gaussian_noise(seed: int, temperature: float, size: int) -> Iterator[Rows]:
    random = np.random.default_rng(seed)
    while True:
        yield random.normal(0, math.sqrt(temperature), (1, size)).astype(np.float32)
