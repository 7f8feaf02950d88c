"""Gathers text into whole words, so that nothing later can tell how it was cut into chunks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from utterd.text.items import Mark

MAX_WORD_CHARS = 400

_PIECE = re.compile(r"[ \n]+|[^ \n。！？]*[。！？]?")
_UNSPACED_ENDS = tuple("。！？")


@dataclass(frozen=True)
class Word:
    text: str
    marks: tuple[Mark, ...] = ()
    """Those that come just before it."""
    newlines: int = 0
    """How many come just before it."""


class WordSplitter:
    def __init__(self) -> None:
        self.partial = ""
        self.newlines = 1
        self._marks: list[Mark] = []
        self._marks_for_next: list[Mark] = []

    def feed(self, text: str) -> Iterator[Word]:
        for piece in filter(None, _PIECE.findall(text)):
            if piece[0] in " \n":
                yield from self.flush()
                self.newlines += piece.count("\n")
                continue
            self.partial += piece
            while len(self.partial) > MAX_WORD_CHARS:
                self.partial, rest = self.partial[:MAX_WORD_CHARS], self.partial[MAX_WORD_CHARS:]
                yield from self.flush()
                self.partial = rest
            if self.partial.endswith(_UNSPACED_ENDS):
                yield from self.flush()

    def mark(self, mark: Mark) -> None:
        (self._marks_for_next if self.partial else self._marks).append(mark)

    def flush(self) -> Iterator[Word]:
        """Take the word in progress as complete."""
        if self.partial:
            word = Word(self.partial, tuple(self._marks), self.newlines)
            self._marks, self._marks_for_next = self._marks_for_next, []
            self.partial, self.newlines = "", 0
            yield word

    def take_marks(self) -> list[Mark]:
        """Give up the marks that no word has followed."""
        marks, self._marks = self._marks, []
        return marks
