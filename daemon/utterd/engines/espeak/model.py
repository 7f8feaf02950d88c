"""Speaks an utterance with eSpeak NG's own synthesiser."""

import re
from dataclasses import dataclass
from pathlib import Path

from utterd.audio.samples import from_pcm
from utterd.engines.espeak.library import espeak
from utterd.engines.protocol import VOICE_TYPES, Synthesis, Timing, Traits, Utterance
from utterd.engines.splitting import in_parts

_WORDS_PER_MINUTE = 175
_CHUNK_SAMPLES = 8192
_MAX_PHONEMES = 500
_VARIANTS = dict(zip(VOICE_TYPES, ["", "m2", "m3", "f2", "f3", "f4", "m7", "f5"], strict=True))


class EspeakModel:
    traits = Traits(max_chars=300, pausable=True, slowest=0.5, fastest=2.5)

    def voice(self, folder: Path, speaker: str | None) -> "EspeakVoice":
        """Return a language's voice. The folder does not exist: its name is the language's tag."""
        return EspeakVoice(folder.name, _VARIANTS.get(speaker or "", ""))


@dataclass(frozen=True)
class EspeakVoice:
    language: str
    variant: str = ""

    def speak(self, utterance: Utterance) -> Synthesis:
        text = re.sub(r"[\0-\x1f]", " ", utterance.text)  # control characters are its commands
        return in_parts(text, self._fits, lambda part: self._speak(part, utterance))

    def _fits(self, text: str) -> bool:
        """Say whether a part is short enough. Each is made in one call, which must stay quick."""
        espeak().set_language(self.language, self.variant)
        clauses = espeak().clauses(text, ipa=True, separator="\0")
        return sum(len(phonemes) for phonemes, _ in clauses) <= _MAX_PHONEMES

    def _speak(self, text: str, utterance: Utterance) -> Synthesis:
        espeak().set_language(self.language, self.variant)
        pcm, words = espeak().synthesize(text, round(_WORDS_PER_MINUTE * utterance.speed))
        samples = from_pcm(pcm)
        if utterance.timed:
            starts = (word.start() for word in re.finditer(r"[^ ]+", text))
            yield Timing(
                tuple(next((at for char, at in words if char >= s), len(samples)) for s in starts)
            )
        for start in range(0, len(samples), _CHUNK_SAMPLES):
            yield samples[start : start + _CHUNK_SAMPLES]
