"""Runs CSM: generates frames after a voice's prompt, decodes them, and stops runaway output."""

import itertools
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.csm import files
from utterd.engines.csm.codec import best_decoder
from utterd.engines.csm.config import CsmConfig, read_config
from utterd.engines.csm.rows import Codes, Embedder
from utterd.engines.csm.steps import FastSteps, PlainSteps, Steps
from utterd.engines.llm.fused import fused_or_none
from utterd.engines.llm.once import warn_of_length_limit
from utterd.engines.llm.sampling import Sampler
from utterd.engines.llm.transformer import Prompt
from utterd.engines.protocol import ENGLISH_TEST_SENTENCE, Synthesis, Traits, Utterance
from utterd.engines.runtime.pace import measure_pace
from utterd.engines.runtime.sessions import Runtime
from utterd.engines.runtime.slots import fill_slots
from utterd.engines.splitting import halved_to_fit

_TEMPERATURE = 0.9
_MAX_CHARS, _MAX_TOKENS = 250, 256
_FRAME_SECONDS = 0.08
# A sentence may take two seconds, plus more than twice the usual time for its characters.
_BUDGET_FRAMES, _BUDGET_FRAMES_PER_CHAR = 25, 2
_SILENT_PEAK, _MAX_SILENT_SECONDS = 0.003, 2.5
_TIMED_FRAMES = 8


class CsmModel:
    def __init__(self, folder: Path, runtime: Runtime, *, plain: bool = False) -> None:
        """`plain` runs the export's own graphs even where there are fast ones."""
        self.config = config = read_config(folder)
        self.embedder = Embedder(folder, config, runtime)
        make_steps = PlainSteps if plain else best_steps
        self.steps: Steps = make_steps(folder, config, self.embedder, runtime)
        self.decoder = best_decoder(folder, config, runtime)
        self.no_voice = self.steps.backbone.prefill(np.zeros((0, 0), np.float32))
        self.traits = Traits(
            _MAX_CHARS,
            pausable=True,
            pace=self._time_itself(runtime.device),
            chunk_seconds=self.decoder.chunk_frames * _FRAME_SECONDS,
            slots=fill_slots(runtime, self.steps.backbone.slots, self.decoder.slots),
        )

    def voice(self, folder: Path, speaker: str | None) -> "CsmVoice":
        transcript = (folder / files.TRANSCRIPT).read_bytes().decode()
        return CsmVoice(self, self.prompt(transcript, np.load(folder / files.CODES)))

    def prompt(self, transcript: str, codes: Codes) -> Prompt:
        return self.steps.backbone.prefill(self.embedder.turn(transcript, codes))

    def budget(self, text: str) -> int:
        return _BUDGET_FRAMES + _BUDGET_FRAMES_PER_CHAR * len(text)

    def frames(self, prompt: Prompt, utterance: Utterance) -> Generator[Codes, None, bool]:
        """Yield the frames before the stop frame. Return whether that came within the budget."""
        for codes in self._all_frames(prompt, utterance):
            if not codes[:, :-1].any():
                return True
            yield codes
        return False

    def speak(self, prompt: Prompt, utterance: Utterance) -> Synthesis:
        def fits(text: str) -> bool:
            return len(self.embedder.tokens(text)) <= _MAX_TOKENS

        def warning_frames(part: Utterance) -> Iterator[Codes]:
            if not (yield from self.frames(prompt, part)):
                warn_of_length_limit("CSM")

        for text in filter(None, halved_to_fit(" ".join(utterance.text.split()), fits)):
            audio = self.decoder.decode(warning_frames(replace(utterance, text=text)))
            yield from until_silent(audio, self.config.codec_config.sampling_rate)

    def _all_frames(self, prompt: Prompt, utterance: Utterance) -> Iterator[Codes]:
        config, rows = self.config, self.embedder.text(utterance.text)
        room = config.max_position_embeddings - prompt.length - len(rows)
        budget = min(self.budget(utterance.text), room)
        context = self.steps.backbone.start(prompt, len(rows) + budget)
        temperature = _TEMPERATURE if utterance.temperature is None else utterance.temperature
        sampler, random = Sampler(temperature, config.top_k), np.random.default_rng(utterance.seed)
        for _ in range(budget):
            noise = sampler.noise(random, config.num_codebooks)
            codes = self.steps.frame(context.feed(rows), sampler, noise)
            yield codes
            rows = self.embedder.frames(codes)

    def _time_itself(self, device: str) -> float:
        frames = self._all_frames(self.no_voice, Utterance(ENGLISH_TEST_SENTENCE))
        chunks = self.decoder.decode(itertools.islice(frames, _TIMED_FRAMES))
        return measure_pace(chunks, self.config.codec_config.sampling_rate, device)


@dataclass(frozen=True)
class CsmVoice:
    model: CsmModel
    prompt: Prompt

    def speak(self, utterance: Utterance) -> Synthesis:
        return self.model.speak(self.prompt, utterance)


def best_steps(folder: Path, config: CsmConfig, embedder: Embedder, runtime: Runtime) -> Steps:
    def fused() -> Steps:
        from utterd.engines.csm.fused import checked_steps

        return checked_steps(folder, config, embedder)

    if precision := runtime.best_precision(lambda each: files.fast_frame(folder, each)):
        return fused_or_none("CSM", runtime, fused) or FastSteps(folder, config, precision, runtime)
    return PlainSteps(folder, config, embedder, runtime)


def until_silent(chunks: Iterable[Samples], sample_rate: int) -> Iterator[Samples]:
    """Yield chunks until a long silence, which means that the model missed its stop frame."""
    silent = 0
    for chunk in chunks:
        yield chunk
        silent = silent + len(chunk) if np.abs(chunk).max() < _SILENT_PEAK else 0
        if silent >= _MAX_SILENT_SECONDS * sample_rate:
            return
