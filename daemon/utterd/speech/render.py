"""Turns an engine's chunks into what is heard, with marks and words in their places."""

from collections import deque

from utterd.audio.limiter import Limiter
from utterd.audio.loudness import Gain
from utterd.audio.resample import Resampler
from utterd.audio.samples import Chain, Samples, Stage
from utterd.audio.stretch import Stretcher
from utterd.audio.trim import Trimmer
from utterd.audio.upsample import prompt_resampler
from utterd.engines.protocol import Timing
from utterd.speech.phrasing import Phrasing
from utterd.speech.timing import TimedWord, WordTimer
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
    """Runs one sentence's audio through a stage, and gives each mark once, in order.

    A mark stands at the output sample where its word starts. If the engine has no durations that
    is a guess, since the sentence is heard before its length is known.
    """

    def __init__(
        self,
        sentence: Sentence,
        sample_rate: int,
        speed: float,
        stage: Stage,
        timer: WordTimer | None = None,
    ) -> None:
        self._stage, self._timer = stage, timer
        self._anchors = deque(sentence.anchors)
        self._given = 0
        self._timing = Timing(())
        self._guesses = [0]
        for word in sentence.words[:-1]:
            length = round((len(word.text) + 1) * _SECONDS_PER_CHAR * sample_rate / speed)
            self._guesses.append(self._guesses[-1] + length)

    def push(self, piece: Samples | Timing) -> list[Samples | Mark | TimedWord]:
        if isinstance(piece, Timing):
            # An utterance that was interrupted starts over, and sends its first timings again.
            self._timing = max(piece, self._timing, key=lambda timing: len(timing.word_starts))
            return []
        heard = self._with_marks(self._stage.push(piece))
        if not self._timer:
            return [*heard]
        self._timer.listen(piece)
        return [*heard, *self._timer.ended(self._timing, self._given)]

    def flush(self) -> list[Samples | Mark | TimedWord]:
        heard = self._with_marks(self._stage.flush())
        words = self._timer.rest(self._timing, self._given) if self._timer else []
        return [*heard, *words, *(anchor.mark for anchor in self._anchors)]

    def _with_marks(self, output: Samples) -> list[Samples | Mark]:
        starts = self._timing.word_starts or self._guesses
        heard: list[Samples | Mark] = []
        while self._anchors and (word := self._anchors[0].word) < len(starts):
            distance = max(0, self._stage.locate(starts[word]) - self._given) if word else 0
            if distance >= len(output):
                break
            cut = int(distance)
            heard += [output[:cut], self._anchors.popleft().mark]
            output, self._given = output[cut:], self._given + cut
        self._given += len(output)
        return [*heard, output]
