"""Finds what is left to say of a sentence that was broken off."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from utterd.audio.samples import Samples
from utterd.engines.protocol import Timing
from utterd.text.items import Anchor, Mark, Sentence, SpokenWord


@dataclass
class SentenceProgress:
    """Follows one sentence from its engine to its listener."""

    sentence: Sentence
    spoken: tuple[SpokenWord, ...] = ()
    """The words that the engine was given, which may be fewer than the sentence has."""
    locate: Callable[[float], float] = float
    """Maps the engine's samples to those that are heard."""
    _word_starts: tuple[int, ...] = ()
    _computed: int = 0
    _sent: int = 0
    _marks_sent: int = 0

    def note_computed(self, piece: Samples | Timing) -> None:
        if isinstance(piece, Timing):
            self._word_starts = max(piece.word_starts, self._word_starts, key=len)
        else:
            self._computed += len(piece)

    def note_sent(self, sound: Samples | Mark) -> None:
        if isinstance(sound, Mark):
            self._marks_sent += 1
        else:
            self._sent += len(sound)

    def rest(self) -> Sentence:
        """Return the sentence from the last written word that began to sound, with the marks due.

        That word may have been cut short, so it is said again. If the engine has not said when its
        words start, the whole sentence is.
        """
        words, first = self.sentence.words, 0
        for word, start in zip(self.spoken, self._word_starts, strict=False):
            if start >= self._computed or self.locate(start) >= self._sent:
                break
            first = next(i for i, each in enumerate(words) if each.written == word.written)
        due = self.sentence.anchors[self._marks_sent :]
        anchors = tuple(Anchor(max(0, anchor.word - first), anchor.mark) for anchor in due)
        return replace(self.sentence, words=words[first:], anchors=anchors)
