"""eSpeak NG: robotic, instant, and fluent in a hundred languages. It needs no installed files."""

import re
from dataclasses import dataclass
from pathlib import Path

from utterd.audio.samples import from_pcm
from utterd.engines.espeak.library import espeak
from utterd.engines.protocol import Synthesis, Timing, Traits, Utterance

USES_RUNTIME = False  # the last resort must work even if onnxruntime does not
_WORDS_PER_MINUTE = 175
_CHUNK_SAMPLES = 8192


def load(folder: Path, runtime: object) -> "EspeakModel":
    espeak()
    return EspeakModel()


class EspeakModel:
    traits = Traits(max_chars=300, pausable=True, slowest=0.5, fastest=2.5)

    def voice(self, folder: Path, speaker: str | None) -> "EspeakVoice":
        """The folder is only a name: the language."""
        return EspeakVoice(folder.name)


@dataclass(frozen=True)
class EspeakVoice:
    language: str

    def speak(self, utterance: Utterance) -> Synthesis:
        text = re.sub(r"[\0-\x1f]", " ", utterance.text)  # control characters are its commands
        espeak().set_language(self.language)
        pcm, words = espeak().synthesize(text, round(_WORDS_PER_MINUTE * utterance.speed))
        samples = from_pcm(pcm)
        if utterance.timed:
            starts = (word.start() for word in re.finditer(r"[^ ]+", text))
            yield Timing(
                tuple(next((at for char, at in words if char >= s), len(samples)) for s in starts)
            )
        for start in range(0, len(samples), _CHUNK_SAMPLES):
            yield samples[start : start + _CHUNK_SAMPLES]
