"""Runs Plapre: text to codes, codes to a mel spectrogram, and that to audio."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from utterd.engines.llm.transformer import Prompt, Rows
from utterd.engines.plapre import files
from utterd.engines.plapre.excitation import SAMPLE_RATE
from utterd.engines.plapre.language_model import LanguageModel
from utterd.engines.plapre.mel import MelDecoder, without_silent_ends
from utterd.engines.plapre.vocoder import CHUNK_SECONDS, Vocoder
from utterd.engines.protocol import Synthesis, Traits, Utterance
from utterd.engines.runtime.pace import measure_pace
from utterd.engines.runtime.sessions import Runtime
from utterd.engines.runtime.slots import fill_slots
from utterd.engines.splitting import halved_to_fit

_MAX_CHARS = 160  # about 11 s, well inside the 20 s that the model has positions for
_MAX_TOKENS = 128
_TIMED_FRAMES = 304  # three whole chunks on any device


class PlapreModel:
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self.mel_decoder = MelDecoder(folder, runtime)
        self.language_model = LanguageModel(folder, self.mel_decoder.code_count, runtime)
        self.vocoder = Vocoder(folder, runtime)
        # Only the vocoder runs while its sentence plays.
        mel = np.full((_TIMED_FRAMES, self.vocoder.bands), np.float32(-5))
        chunks = itertools.islice(self.vocoder.vocode(mel, 0), 3)
        self.traits = Traits(
            _MAX_CHARS,
            pausable=True,
            pace=measure_pace(chunks, SAMPLE_RATE, runtime.device),
            by_sentence=True,
            chunk_seconds=CHUNK_SECONDS,
            slots=fill_slots(runtime, self.language_model.transformer.slots),
        )

    def voice(self, folder: Path, speaker: str | None) -> "PlapreVoice":
        vector = np.load(folder / files.VECTOR)
        return PlapreVoice(self, vector, self.language_model.prefill(vector))


@dataclass(frozen=True)
class PlapreVoice:
    model: PlapreModel
    vector: Rows
    prompt: Prompt

    def speak(self, utterance: Utterance) -> Synthesis:
        model, words = self.model, " ".join(utterance.text.split())

        def fits(text: str) -> bool:
            return len(text) <= _MAX_CHARS and len(model.language_model.tokens(text)) <= _MAX_TOKENS

        for text in filter(None, halved_to_fit(words, fits)):
            part = replace(utterance, text=text)
            if codes := (yield from model.language_model.codes(self.prompt, part)):
                mel = without_silent_ends(model.mel_decoder.decode(codes, self.vector))
                yield from model.vocoder.vocode(mel, utterance.seed)
