"""Turns an engine's chunks into what is heard, with marks in their places."""

from collections import deque

from utterd.audio.limiter import Limiter
from utterd.audio.loudness import Gain
from utterd.audio.resample import Resampler
from utterd.audio.samples import Chain, Samples, Stage, silence
from utterd.audio.stretch import Stretcher
from utterd.audio.trim import Trimmer
from utterd.audio.upsample import prompt_resampler
from utterd.engines.protocol import Timing
from utterd.speech.phrasing import Phrasing
from utterd.text.items import Mark, Sentence

_SECONDS_PER_CHAR = 0.06  # on the quick side, so that an estimated mark is not held to the end


def finishing(voice_rate: int, sample_rate: int, gain: float, phrasing: Phrasing) -> Stage:
    """Return the stages from an engine's samples to what is heard.

    To raise the pitch, the sound is stretched and then played faster by the same factor.
    """
    stages: list[Stage] = [Gain(gain), Trimmer(voice_rate)]
    if phrasing.stretch != phrasing.pitch:
        stages.append(Stretcher(voice_rate, phrasing.stretch / phrasing.pitch))
    if voice_rate * phrasing.pitch != sample_rate:
        stages.append(prompt_resampler(voice_rate * phrasing.pitch, sample_rate))
    return Chain(*stages, Gain(phrasing.volume), Limiter(sample_rate))


def converting(voice_rate: int, sample_rate: int) -> Stage:
    """Return a stage that changes nothing but the sample rate."""
    return Chain() if voice_rate == sample_rate else Resampler(voice_rate, sample_rate)


class SentenceRenderer:
    """Runs one sentence's audio through a stage, and gives each mark once, in order."""

    def __init__(self, sentence: Sentence, sample_rate: int, speed: float, stage: Stage) -> None:
        self._stage = stage
        self._anchors = deque(sentence.anchors)
        self._position = 0
        self._word_starts = [0]
        for word in sentence.text.split(" ")[:-1]:
            length = round((len(word) + 1) * _SECONDS_PER_CHAR * sample_rate / speed)
            self._word_starts.append(self._word_starts[-1] + length)

    def push(self, piece: Samples | Timing) -> list[Samples | Mark]:
        if isinstance(piece, Timing):
            self._word_starts = list(piece.word_starts)
            return []
        heard: list[Samples | Mark] = []
        while self._anchors and self._anchors[0].word < len(self._word_starts):
            distance = max(0, self._word_starts[self._anchors[0].word] - self._position)
            if distance >= len(piece):
                break
            heard += [self._advance(piece[:distance]), self._anchors.popleft().mark]
            piece = piece[distance:]
        return [*heard, self._advance(piece)]

    def flush(self) -> list[Samples | Mark]:
        return [self._stage.flush(), *(anchor.mark for anchor in self._anchors)]

    def _advance(self, samples: Samples) -> Samples:
        self._position += len(samples)
        return self._stage.push(samples) if len(samples) else silence(0)
