"""Finds when the words of one sentence are heard.

A word starts where the engine says, and ends where its sound does. The words of an engine that has
no durations share the sentence's sound by their lengths, once all of it is known.
"""

import bisect
import itertools
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from utterd.audio.samples import Samples
from utterd.audio.trim import THRESHOLD
from utterd.engines.protocol import Timing
from utterd.text.items import Sentence, SpokenWord, WrittenWord

_PAUSE_SECONDS = 0.12  # a shorter silence may be part of a word, as before a "t"
_PUNCTUATION_PULL = 4  # how much farther a pause reaches for a comma than for a plain space

_Run = tuple[int, int]
"""Where a stretch of sound between two pauses starts and ends, in the engine's samples."""


@dataclass(frozen=True)
class TimedWord:
    """What one sentence says of a written word, in samples from the start of the request."""

    written: WrittenWord
    start: int
    end: int
    last_spoken: str | None = None
    """The sentence's last spoken word, if it belongs to this one."""


class WordTimer:
    """Gives each written word of a sentence once, when the output has passed its end."""

    def __init__(
        self,
        sentence: Sentence,
        sample_rate: int,
        gain: float,
        locate: Callable[[float], float],
        offset: int,
    ) -> None:
        """`locate` maps the engine's samples to the output, which starts at `offset`."""
        self._words, self._locate, self._offset = sentence.words, locate, offset
        self._threshold, self._pause = THRESHOLD / gain, _PAUSE_SECONDS * sample_rate
        self._runs: list[_Run] = []
        self._taken = self._last_end = 0
        groups = itertools.groupby(range(len(self._words)), lambda i: self._words[i].written)
        self._waiting = deque(list(indices) for _, indices in groups)

    def listen(self, samples: Samples) -> None:
        """Note where the engine's next samples have sound."""
        loud = np.flatnonzero(np.abs(samples) > self._threshold) + self._taken
        self._taken += len(samples)
        if not loud.size:
            return
        for run in np.split(loud, np.flatnonzero(np.diff(loud) > self._pause) + 1):
            start = int(run[0])
            if self._runs and start - self._runs[-1][1] < self._pause:
                start = self._runs.pop()[0]
            self._runs.append((start, int(run[-1]) + 1))

    def ended(self, timing: Timing, given: int) -> list[TimedWord]:
        """Return the words that are over, now that the output is `given` samples long."""
        starts, words = timing.word_starts, []
        while self._waiting and (following := self._waiting[0][-1] + 1) < len(starts):
            if self._locate(starts[following]) >= given or starts[following] > self._taken:
                break
            words.append(self._next_word(starts, timing.word_ends, given))
        return words

    def rest(self, timing: Timing, given: int) -> list[TimedWord]:
        """Return the remaining words, at the end of the sentence."""
        starts, ends = list(timing.word_starts), timing.word_ends
        if len(starts) < len(self._words):
            begin = starts.pop() if starts else 0
            runs = [(max(start, begin), end) for start, end in self._runs if end > begin]
            ends = ends[: len(starts)]
            starts += _estimated_starts(self._words[len(starts) :], runs or [(begin, begin)])
        return [self._next_word(starts, ends, given) for _ in range(len(self._waiting))]

    def _next_word(self, starts: Sequence[int], ends: Sequence[int], given: int) -> TimedWord:
        indices = self._waiting.popleft()
        last = indices[-1]
        limit = min([self._taken, *starts[last + 1 : last + 2], *ends[last : last + 1]])
        runs_before = bisect.bisect_left(self._runs, (limit, 0))
        sound_end = min(limit, self._runs[runs_before - 1][1]) if runs_before else 0
        start = max(self._last_end, int(min(self._locate(starts[indices[0]]), given)))
        self._last_end = max(start, int(min(self._locate(sound_end), given)))
        word, offset = self._words[last], self._offset
        last_spoken = None if self._waiting else word.text
        return TimedWord(word.written, offset + start, offset + self._last_end, last_spoken)


def _estimated_starts(words: Sequence[SpokenWord], runs: Sequence[_Run]) -> list[int]:
    """Share the sound among the words by their lengths, with each pause between two words."""
    sound = np.cumsum([0, *(end - start for start, end in runs)])
    letters = np.cumsum([0, *(1 + sum(map(str.isalnum, word.shown)) for word in words)])
    pull = [1 if word.text[-1:].isalnum() else _PUNCTUATION_PULL for word in words]
    fixed = {0: 0, len(words): sound[-1]}
    previous = 0
    for pause in sound[1:-1]:
        if candidates := range(previous + 1, len(words)):
            even = np.interp(letters, letters[[previous, -1]], [fixed[previous], sound[-1]])
            _, previous = min((abs(even[i] - pause) / pull[i - 1], i) for i in candidates)
            fixed[previous] = pause
    known = sorted(fixed)
    places = np.rint(np.interp(letters[:-1], letters[known], [fixed[index] for index in known]))
    within = np.searchsorted(sound[:-1], places, side="right") - 1
    return [int(runs[run][0] + at - sound[run]) for run, at in zip(within, places, strict=True)]
