"""Gathers text into whole words, so that nothing later can tell how it was cut into chunks.

Chinese and Japanese have no spaces, so there a "word" is a whole sentence, or some clauses of a
long one. The next word is then far off, so a word that ends its sentence says so itself.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from utterd.text.items import Mark
from utterd.text.scan import unspaced
from utterd.text.spans import Text

MAX_WORD_CHARS = 400
_ENOUGH_CLAUSE_CHARS = 80

_PIECE = re.compile(r"[ \n]+|[^ \n]+")
_OPENERS = unspaced.OPENERS + "(（“‘"
_CLOSERS = unspaced.CLOSERS + ")）”’"
_AFTER_A_STOP = unspaced.STOPS + unspaced.CLOSERS + "!?.)\"'*_`~"


class Word(NamedTuple):
    source: Text
    marks: tuple[Mark, ...] = ()
    """Those that come just before it."""
    newlines: int = 0
    """How many come just before it."""
    is_indented: bool = False
    ends_sentence: bool = False
    """Whether that is known without the next word."""

    @property
    def text(self) -> str:
        return self.source.string


class WordSplitter:
    def __init__(self) -> None:
        self._partial = Text()
        self.newlines = 1
        self._is_indented = False
        self._has_unspaced = False
        self._open_quotes = 0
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
                if self.newlines:
                    self._open_quotes = 0
                continue
            more = text[piece.start() : piece.end()]
            if self._has_unspaced or max(piece[0]) >= "、":
                for at in range(len(more)):
                    yield from self._add_unspaced(more[at : at + 1])
            else:
                yield from self._add(more)

    def _add(self, more: Text) -> Iterator[Word]:
        self._partial = self._partial + more if self._partial.string else more
        while len(whole := self._partial) > MAX_WORD_CHARS:
            self._partial = whole[:MAX_WORD_CHARS]
            yield from self.flush()
            self._partial = whole[MAX_WORD_CHARS:]

    def _add_unspaced(self, char: Text) -> Iterator[Word]:
        """Add one character to a word that has Chinese or Japanese in it, or is about to."""
        if self._has_unspaced and self._has_ended(char):
            yield from self.flush(ends_sentence=True)
        elif self._has_unspaced and self._may_cut_before(char.string):
            yield from self.flush()
        yield from self._add(char)
        is_first = not self._has_unspaced and unspaced.needs_no_space(char.string)
        if is_first:
            for at in range(len(self._partial) - 1):
                self._count_quote(self._partial[at : at + 1])
        self._has_unspaced |= is_first
        if self._has_unspaced:
            self._count_quote(char)
        if char.string == "。" and not self._open_quotes:
            yield from self.flush(ends_sentence=True)

    def _count_quote(self, char: Text) -> None:
        written = _as_written(char)
        if written in _OPENERS or (written == '"' and not self._open_quotes):
            self._open_quotes += 1
        elif written in _CLOSERS or written == '"':
            self._open_quotes = max(0, self._open_quotes - 1)

    def _has_ended(self, following: Text) -> bool:
        """Say whether the next character shows that the word in progress ended a sentence."""
        body, char = self.partial.rstrip(_AFTER_A_STOP), following.string
        tail, written = self.partial[len(body) :], _as_written(following)
        opens = written in _OPENERS or (written == '"' and not self._open_quotes)
        if not tail or char in unspaced.COMMAS + "," or (char in _AFTER_A_STOP and not opens):
            return False
        is_quoted = any(closer in tail for closer in _CLOSERS + "\"'")
        if is_quoted and (unspaced.is_hiragana(char) or char == "的"):
            return False  # 「はい。」と言った
        if any(stop in tail for stop in unspaced.STOPS):
            return True
        if not (unspaced.is_unspaced(body[-1:]) and (opens or unspaced.is_unspaced(char))):
            return False
        is_full_stop = tail.count(".") == 1 and unspaced.is_hiragana(body[-1])
        return "!" in tail or "?" in tail or is_full_stop

    def _may_cut_before(self, char: str) -> bool:
        """Say whether a word can end here for a mark's sake, or because it is getting long."""
        word = self.partial
        if not char.isalnum():
            return False
        if self._marks_for_next:
            return unspaced.is_unspaced(word[-1]) or word[-1] in unspaced.COMMAS
        is_in_a_number = word[-2:-1].isdigit() and char.isdigit()
        is_long = len(word) >= _ENOUGH_CLAUSE_CHARS
        return is_long and word[-1] in unspaced.COMMAS + "," and not is_in_a_number

    def mark(self, mark: Mark) -> None:
        (self._marks_for_next if self.partial else self._marks).append(mark)

    def flush(self, *, ends_sentence: bool = False) -> Iterator[Word]:
        """Take the word in progress as complete."""
        if self.partial:
            marks = tuple(self._marks)
            word = Word(self._partial, marks, self.newlines, self._is_indented, ends_sentence)
            self._marks, self._marks_for_next = self._marks_for_next, []
            self._partial, self.newlines, self._is_indented = Text(), 0, False
            self._has_unspaced = False
            yield word

    def take_marks(self) -> list[Mark]:
        """Give up the marks that no word has followed."""
        marks, self._marks = self._marks, []
        return marks


def _as_written(char: Text) -> str:
    """Return a curly quote as it was written, since its shape tells whether it opens or closes."""
    written = char.origins[0].written
    return written if written in ("“", "”", "‘", "’") else char.string
