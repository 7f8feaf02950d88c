"""Speaks an utterance with eSpeak NG's own synthesiser."""

import bisect
import functools
import itertools
from dataclasses import dataclass
from pathlib import Path

from utterd.audio.samples import from_pcm
from utterd.engines.espeak.alignment import word_spans
from utterd.engines.espeak.ipa import transcribe
from utterd.engines.espeak.library import SEPARATOR, espeak
from utterd.engines.espeak.markup import PHONEME_INPUT, marked_up
from utterd.engines.espeak.phonemes import LANGUAGE_SWITCH, alone, plain_ipa
from utterd.engines.protocol import VOICE_TYPES, Synthesis, Timing, Traits, Utterance
from utterd.engines.splitting import in_parts
from utterd.text.tags import base_language

_WORDS_PER_MINUTE = 175
_CHUNK_SAMPLES = 8192
_MAX_PHONEMES = 500
_MAX_MARKED_UP_BYTES = 600
_SHORTEST_PAUSE_SECONDS = 0.08
_VARIANTS = dict(zip(VOICE_TYPES, ["", "m2", "m3", "f2", "f3", "f4", "m7", "f5"], strict=True))


class EspeakModel:
    traits = Traits(max_chars=300, pausable=True, slowest=0.5, fastest=2.5, takes_ipa=True)

    def voice(self, folder: Path, speaker: str | None) -> "EspeakVoice":
        """Return a language's voice. The folder does not exist: its name is the language's tag."""
        return EspeakVoice(folder.name, _VARIANTS.get(speaker or "", ""))


@dataclass(frozen=True)
class EspeakVoice:
    language: str
    variant: str = ""

    def speak(self, utterance: Utterance) -> Synthesis:
        words = functools.cache(self._words)
        return in_parts(
            self._readable(utterance),
            lambda part: self._fits(words(part)),
            lambda part: self._speak(words(part), part),
        )

    def transcribe(self, utterance: Utterance) -> list[str]:
        espeak().set_language(self.language, self.variant)
        pieces = transcribe(self._readable(utterance), plain_ipa)
        return [piece.replace(SEPARATOR, "") for piece in pieces]

    def _readable(self, utterance: Utterance) -> Utterance:
        if base_language(self.language) != "ja":
            return utterance
        from utterd.engines.espeak.kana import with_kana

        return with_kana(utterance)

    def _words(self, utterance: Utterance) -> list[str]:
        espeak().set_language(self.language, self.variant)
        return marked_up(utterance)

    def _fits(self, words: list[str]) -> bool:
        """Say whether a part is short enough. Each is made in one call, which must stay quick."""
        espeak().set_language(self.language, self.variant)
        text = " ".join(words)
        clauses = espeak().clauses(text, ipa=True, separator="\0")
        # eSpeak ends an overlong clause at any letter, and would then read mnemonics as text.
        is_overlong = PHONEME_INPUT in text and len(text.encode()) > _MAX_MARKED_UP_BYTES
        return not is_overlong and sum(len(phonemes) for phonemes, _ in clauses) <= _MAX_PHONEMES

    def _speak(self, words: list[str], utterance: Utterance) -> Synthesis:
        espeak().set_language(self.language, self.variant)
        rate = round(_WORDS_PER_MINUTE * utterance.speed)
        pcm, phonemes = espeak().synthesize(" ".join(words), rate, utterance.timed)
        samples = from_pcm(pcm)
        if utterance.timed:
            yield _timing(words, phonemes, len(samples), utterance.speed)
        for start in range(0, len(samples), _CHUNK_SAMPLES):
            yield samples[start : start + _CHUNK_SAMPLES]


def _timing(words: list[str], phonemes: list[tuple[str, int]], length: int, speed: float) -> Timing:
    """Find the words among the phonemes. eSpeak's word events leave out the "the" of "of the"."""
    names = [LANGUAGE_SWITCH.sub("", name) + SEPARATOR for name, _ in phonemes]
    offsets = list(itertools.accumulate(map(len, names), initial=0))
    times = [*(sample for _, sample in phonemes), length]
    spans = word_spans("".join(names), [alone(word) for word in words])
    starts = [times[bisect.bisect_left(offsets, start)] for start, _ in spans]
    ends = [times[bisect.bisect_left(offsets, end)] for _, end in spans]
    shortest_pause = _SHORTEST_PAUSE_SECONDS * espeak().sample_rate / speed
    for word, following in enumerate(starts[1:]):
        if starts[word] < ends[word] > following - shortest_pause:
            ends[word] = following
    return Timing(tuple(starts), tuple(ends))
