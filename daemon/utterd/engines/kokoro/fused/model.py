"""Speaks with the fused kernels, once they have been checked against the published graph."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.espeak.misaki import Phonemizer, read_vocabulary
from utterd.engines.kokoro import files, pacing, styles
from utterd.engines.kokoro.fused.layout import Values
from utterd.engines.kokoro.fused.network import Network
from utterd.engines.kokoro.model import FASTEST, MAX_CHARS, MAX_TOKENS, SLOWEST, timing_of
from utterd.engines.kokoro.phonemes import phonemizers
from utterd.engines.kokoro.spectrum import QuickSpectrum, StockSpectrum
from utterd.engines.kokoro.stages import SAMPLE_RATE, Stages, new_sentence
from utterd.engines.llm.fused import Disagreement
from utterd.engines.protocol import Synthesis, Traits, Utterance
from utterd.engines.runtime.sessions import Runtime, Tensors
from utterd.engines.splitting import in_phoneme_parts

_CHECKED_IDS = (0, 50, 83, 54, 156, 57, 135, 0)
_MOST_ERROR = 0.05


class FusedModel:
    def __init__(self, folder: Path) -> None:
        self._phonemizer_for = phonemizers(read_vocabulary(folder / files.TOKENIZER))
        on_cpu = Stages(folder, Runtime())
        self.network = Network(folder, QuickSpectrum(folder, on_cpu))
        word = new_sentence(_CHECKED_IDS, styles.neutral_table(), 1)
        for name, error in errors(self.network, on_cpu, word).items():
            if not error < _MOST_ERROR:
                raise Disagreement(f"their {name} differs from the graph's")
        start = time.perf_counter()
        seconds = len(self.network.generate(word)) / SAMPLE_RATE
        self.traits = Traits(
            max_chars=MAX_CHARS,
            pausable=True,
            slowest=SLOWEST,
            fastest=FASTEST,
            pace=seconds / (time.perf_counter() - start),
            takes_ipa=True,
        )

    def voice(self, folder: Path, speaker: str | None) -> "FusedVoice":
        phonemizer = self._phonemizer_for((folder / files.LOCALE).read_text())
        return FusedVoice(
            self.network, phonemizer, np.load(folder / files.STYLE), self._phonemizer_for
        )

    def mix(self, parts: Sequence[tuple["FusedVoice", float]]) -> "FusedVoice":
        table = styles.weighted_sum((voice.styles, share) for voice, share in parts)
        return replace(parts[0][0], styles=table)


@dataclass(frozen=True)
class FusedVoice:
    network: Network
    phonemizer: Phonemizer
    styles: Samples
    phonemizer_for: Callable[[str], Phonemizer]

    def speak(self, utterance: Utterance) -> Synthesis:
        if utterance.language:
            foreign = replace(self, phonemizer=self.phonemizer_for(utterance.language))
            return foreign.speak(replace(utterance, language=None))
        return in_phoneme_parts(utterance, self.phonemizer.signs, MAX_TOKENS, self._speak)

    def transcribe(self, utterance: Utterance) -> list[str]:
        language = utterance.language
        return (self.phonemizer_for(language) if language else self.phonemizer).pieces(utterance)

    def sentence(self, phonemes: str, speed: float) -> Tensors:
        return new_sentence(self.phonemizer.ids(phonemes), self.styles, speed)

    def _speak(self, utterance: Utterance, pieces: list[str]) -> Synthesis:
        phonemes = "".join(pieces)
        if not any(map(str.isalpha, phonemes)):
            return
        sentence = self.sentence(phonemes, utterance.speed)
        audio = self.network.generate(sentence)
        if utterance.timed:
            frames = pacing.sounding(sentence["energy"][0])
            yield timing_of(sentence, pieces, frames, skipped_frames=0)
        yield audio


def errors(network: Network, stages: Stages, sentence: Tensors) -> dict[str, float]:
    """Return the relative error of each of the network's results, beside the stages'.

    The stages' generator is given the network's spectrum. Rounding decides the phases of a bin that
    is nearly empty, and with other phases two right generators give different samples.
    """
    ours, theirs = dict(sentence), dict(sentence)
    ours["audio"] = network.generate(ours, with_spectrum=True)
    list(stages.encode(theirs))
    if not np.array_equal(ours["durations"], theirs["durations"]):
        return {"timing": np.inf}
    generator, given = stages.graph("generator"), theirs | {"spectrum": ours["spectrum"]}
    theirs["audio"] = generator.run({name: given[name] for name in generator.inputs})["audio"]
    wave = stages.graph("source").run({"pitch": ours["pitch"]})["wave"]
    ours["source"], theirs["source"] = map(
        _complex, (ours["spectrum"], StockSpectrum(stages)(wave))
    )
    return {
        name: float(np.linalg.norm(ours[name] - theirs[name]) / np.linalg.norm(theirs[name]))
        for name in ("pitch", "energy", "source", "audio")
    }


def _complex(spectrum: Values) -> Values:
    magnitudes, phases = np.split(spectrum[0], 2)
    return np.asarray(magnitudes * np.exp(1j * phases))
