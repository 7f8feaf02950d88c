"""Runs Plapre's Llama, which turns a voice and a text into Kanade codes, 25 for each second."""

from collections.abc import Generator
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples, silence
from utterd.engines.llm.once import warn_of_length_limit, warn_once
from utterd.engines.llm.sampling import Sampler
from utterd.engines.llm.tokens import read_tokenizer, special_ids, token_ids
from utterd.engines.llm.transformer import Prompt, Rows
from utterd.engines.plapre import files, stopping
from utterd.engines.plapre.llama import POSITIONS, ROWS_PER_TURN, open_llama
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime

_TOP_K, _TOP_P = 50, 0.95


class LanguageModel:
    def __init__(
        self, folder: Path, code_count: int, runtime: Runtime, *, plain: bool = False
    ) -> None:
        """`plain` runs the export's own graph even where there is a fast one."""
        self.precision = (
            runtime.best_precision(lambda p: folder / files.LANGUAGE_MODELS[p]) or "int8"
        )
        self.transformer = open_llama(folder, self.precision, runtime, plain=plain)
        self._projection = runtime.open(folder / files.KEPT["projection"], on_cpu=True)
        self._table = np.load(folder / files.KEPT["embeddings"], mmap_mode="r")
        self._tokenizer = read_tokenizer(folder / files.KEPT["tokenizer"])
        self._text, self._audio, self._first_code, end = special_ids(
            self._tokenizer, "<text>", "<audio>", "<audio_0>", "<eos>"
        )
        self._controls = self._tokenizer.get_added_tokens_decoder().keys()
        self._choices = np.append(self._first_code + np.arange(code_count), end)
        self.habits = stopping.NATURAL
        if files.unrepaired_mark(folder, self.precision).exists():
            self.habits = stopping.FORCED
            warn_once(
                "Plapre's rotary table was not found, so it could not be repaired. Sentences are "
                "forced to end, and may lose words. Try the export's int8 or fp32 graph."
            )

    def tokens(self, text: str) -> list[int]:
        """Tokenise the text.

        If it would give a control token, tokenise each character separately.
        """
        ids = token_ids(self._tokenizer, text)
        if any(token in self._controls for token in ids):
            return [token for char in text for token in token_ids(self._tokenizer, char)]
        return ids

    def prefill(self, vector: Rows) -> Prompt:
        (voice,) = self._projection.run({self._projection.inputs[0]: vector[None]}).values()
        return self.transformer.prefill(np.concatenate([voice, self._rows([self._text])]))

    def codes(self, prompt: Prompt, utterance: Utterance) -> Generator[Samples, None, list[int]]:
        """Return the codes. Meanwhile yield empty chunks, at which the work can be paused."""
        habits, text = self.habits.with_options(utterance.options), self.tokens(utterance.text)
        budget = min(stopping.code_budget(utterance.text), POSITIONS - prompt.length - len(text))
        temperature = habits.temperature if utterance.temperature is None else utterance.temperature
        sampler = Sampler(temperature, _TOP_K, _TOP_P)
        random = np.random.default_rng(utterance.seed)
        context = self.transformer.start(prompt, len(text) + budget)
        for start in range(0, len(text), ROWS_PER_TURN):
            context.feed(self._rows(text[start : start + ROWS_PER_TURN]))
            yield silence(0)
        codes: list[int] = []
        token = self._audio
        while len(codes) < budget:
            logits = context.feed(self._rows([token]))["logits"][0, self._choices]
            habits.adjust(logits, codes, len(text))
            code = sampler.choose(logits, sampler.noise(random))
            if code == len(logits) - 1:
                return codes
            codes.append(code)
            if repeats := habits.looping_codes(codes):
                return codes[:-repeats]
            token = self._first_code + code
            if len(codes) % ROWS_PER_TURN == 0:
                yield silence(0)
        warn_of_length_limit("Plapre")
        return codes

    def _rows(self, tokens: list[int]) -> Rows:
        return np.asarray(self._table[tokens], np.float32)
