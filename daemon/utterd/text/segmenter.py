"""Groups words into sentences as they were written, before any is rewritten."""

from collections.abc import Iterator

from utterd.text.endings import Ending, ending_of, ends_before
from utterd.text.items import Boundary, Mark
from utterd.text.languages import Language
from utterd.text.marked import MarkedText
from utterd.text.splitting import best_cut
from utterd.text.words import Word

Segment = tuple[MarkedText, Boundary]
"""Some text, and the boundary after it."""


class Segmenter:
    def __init__(self, language: Language | None, max_chars: int) -> None:
        self._language = language
        self._max_chars = max_chars
        self._words: list[Word] = []
        self._chars = 0
        self._stray_marks: list[Mark] = []
        self._ending = Ending.NONE

    @property
    def last_word(self) -> str:
        return self._words[-1].text if self._words else ""

    def ending_with(self, word: str) -> Ending:
        """Return how the sentence would end with this word added, or as it is for none."""
        # The capital of a sentence's first word says nothing about it.
        previous = self.last_word if len(self._words) > 1 else self.last_word.lower()
        return ending_of(word, previous, self._language) if word else self._ending

    def feed(self, word: Word) -> Iterator[Segment]:
        self._stray_marks += word.marks
        if not word.text:
            return
        marks, self._stray_marks = tuple(self._stray_marks), []
        if ends_before(self._ending, self.last_word, word.text, self._language):
            yield from self.flush(Boundary.SENTENCE)
        self._ending = self.ending_with(word.text)
        self._words.append(Word(word.text, marks))
        self._chars += len(word.text) + 1
        while self._chars > self._max_chars + 1 and len(self._words) > 1:
            texts = [word.text for word in self._words]
            yield self._take(*best_cut(texts, self._max_chars, self._language))

    def flush(self, boundary: Boundary) -> Iterator[Segment]:
        segment = self._take(len(self._words), boundary)
        segment[0].marks += [(len(segment[0].text), mark) for mark in self._stray_marks]
        self._stray_marks, self._ending = [], Ending.NONE
        yield segment

    def _take(self, count: int, boundary: Boundary) -> Segment:
        taken, self._words = self._words[:count], self._words[count:]
        marks, offset = [], 0
        for word in taken:
            marks += [(offset, mark) for mark in word.marks]
            offset += len(word.text) + 1
        self._chars -= offset
        return MarkedText(" ".join(word.text for word in taken), marks), boundary
