"""Gathers text into whole words, so that nothing later can tell how it was cut into chunks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from utterd.text.items import Mark
from utterd.text.spans import Text

MAX_WORD_CHARS = 400

_PIECE = re.compile(r"[ \n]+|[^ \n。！？]*[。！？]?")
_UNSPACED_ENDS = tuple("。！？")


class Word(NamedTuple):
    source: Text
    marks: tuple[Mark, ...] = ()
    """Those that come just before it."""
    newlines: int = 0
    """How many come just before it."""
    is_indented: bool = False

    @property
    def text(self) -> str:
        return self.source.string


class WordSplitter:
    def __init__(self) -> None:
        self._partial = Text()
        self.newlines = 1
        self._is_indented = False
        self._marks: list[Mark] = []
        self._marks_for_next: list[Mark] = []

    @property
    def partial(self) -> str:
        """Return the word in progress."""
        return self._partial.string

    def feed(self, text: Text) -> Iterator[Word]:
        for piece in _PIECE.finditer(text.string):
            if piece[0].startswith((" ", "\n")):
                yield from self.flush()
                self.newlines += piece[0].count("\n")
                self._is_indented = bool(self.newlines) and piece[0].endswith(" ")
                continue
            more = text[piece.start() : piece.end()]
            self._partial = self._partial + more if self._partial.string else more
            while len(whole := self._partial) > MAX_WORD_CHARS:
                self._partial = whole[:MAX_WORD_CHARS]
                yield from self.flush()
                self._partial = whole[MAX_WORD_CHARS:]
            if self.partial.endswith(_UNSPACED_ENDS):
                yield from self.flush()

    def mark(self, mark: Mark) -> None:
        (self._marks_for_next if self.partial else self._marks).append(mark)

    def flush(self) -> Iterator[Word]:
        """Take the word in progress as complete."""
        if self.partial:
            word = Word(self._partial, tuple(self._marks), self.newlines, self._is_indented)
            self._marks, self._marks_for_next = self._marks_for_next, []
            self._partial, self.newlines, self._is_indented = Text(), 0, False
            yield word

    def take_marks(self) -> list[Mark]:
        """Give up the marks that no word has followed."""
        marks, self._marks = self._marks, []
        return marks
