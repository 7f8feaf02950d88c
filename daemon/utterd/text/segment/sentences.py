"""Groups words into sentences as they were written, before any is rewritten."""

import itertools
import re
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from utterd.text.items import Boundary, Mark
from utterd.text.languages import Language
from utterd.text.rules.markdown import is_inside_struck_text
from utterd.text.scan.characters import NO_BREAK_SPACE
from utterd.text.scan.words import Word
from utterd.text.segment.endings import Ending, ending_of, ends_before
from utterd.text.segment.splitting import PlacedMark, best_cut
from utterd.text.spans import Text

_NO_BREAK_AFTER_STOP = re.compile(r"(?<=[.!?])\xa0(?=[¿¡]?[^\W\d_])")
_DOTTED_NUMBER = re.compile(r"\d{1,3}\.")


class Segment(NamedTuple):
    text: Text
    marks: list[PlacedMark]
    boundary: Boundary
    """The one after the text."""
    words: list[Word]
    """What it was made from."""


class Segmenter:
    def __init__(
        self,
        language: Language | None,
        max_chars: int,
        joins: Callable[[str, str], bool] = lambda *_: False,
    ) -> None:
        """`joins` can keep two words in one sentence, whatever the first ends with."""
        self._joins = joins
        self._language = language
        self._max_chars = max_chars
        self._words: list[Word] = []
        self._chars = 0
        self._stray_marks: list[Mark] = []
        self._ending = Ending.NONE

    @property
    def pending(self) -> list[Word]:
        """Return the words that are in no segment yet, and then any marks that follow them."""
        return [*self._words, Word(Text(), tuple(self._stray_marks))]

    @property
    def last_word(self) -> str:
        return self._words[-1].text if self._words else ""

    def ending_with(self, word: str) -> Ending:
        """Return how the sentence would end with this word added, or as it is for none."""
        return ending_of(word, self._leading_word(), self._language) if word else self._ending

    def _leading_word(self) -> str:
        """Return the word that leads up to the next. In "im 1. und 2.", "im" leads up to both."""
        language, words = self._language, [word.text for word in self._words[-3:]]
        if language and len(words) == 3:
            is_joined = words[2] in language.cues.between_ordinals
            if is_joined and _DOTTED_NUMBER.fullmatch(words[1]):
                return words[0].lower()
        # The capital of a sentence's first word says nothing about it.
        return self.last_word if len(self._words) > 1 else self.last_word.lower()

    def feed(self, word: Word) -> Iterator[Segment]:
        if NO_BREAK_SPACE not in word.text:
            yield from self._add(word)
        else:
            first, *rest = self._parts(word.source)
            for part in (Word(first, word.marks), *map(Word, rest)):
                yield from self._add(part)
        if word.ends_sentence and not self._is_struck():
            yield from self.flush(Boundary.SENTENCE)

    def _parts(self, word: Text) -> list[Text]:
        """Cut a word at each no-break space that may end a sentence, as an ordinal's does not."""
        language, cuts = self._language, [-1]
        spaces = [space.start() for space in _NO_BREAK_AFTER_STOP.finditer(word.string)]
        for space, following in itertools.pairwise([*spaces, len(word)]):
            before, after = word.string[cuts[-1] + 1 : space], word.string[space + 1 : following]
            may_be_ordinal = _DOTTED_NUMBER.fullmatch(before) and (
                not language or (language.dotted_ordinals and not language.opens_sentences(after))
            )
            if not (may_be_ordinal or after[0].islower()):
                cuts.append(space)
        return [word[cut + 1 : end] for cut, end in itertools.pairwise([*cuts, len(word)])]

    def _add(self, word: Word) -> Iterator[Segment]:
        self._stray_marks += word.marks
        if not word.text:
            return
        marks, self._stray_marks = tuple(self._stray_marks), []
        ends = ends_before(self._ending, self.last_word, word.text, self._language)
        if ends and not (self._joins(self.last_word, word.text) or self._is_struck()):
            yield from self.flush(Boundary.SENTENCE)
        self._ending = self.ending_with(word.text)
        self._words.append(word._replace(marks=marks))
        self._chars += len(word.text) + 1
        while self._chars > self._max_chars + 1 and len(self._words) > 1:
            texts = [word.text for word in self._words]
            yield self._take(*best_cut(texts, self._max_chars, self._language))

    def _is_struck(self) -> bool:
        """Say whether struck text is open. The rule that leaves it out must see both its ends."""
        return is_inside_struck_text(" ".join(word.text for word in self._words))

    def flush(self, boundary: Boundary) -> Iterator[Segment]:
        segment = self._take(len(self._words), boundary)
        segment.marks.extend((sys.maxsize, mark) for mark in self._stray_marks)
        segment.words.append(Word(Text(), tuple(self._stray_marks)))
        self._stray_marks, self._ending = [], Ending.NONE
        yield segment

    def _take(self, count: int, boundary: Boundary) -> Segment:
        taken, self._words = self._words[:count], self._words[count:]
        self._chars -= sum(len(word.source) + 1 for word in taken)
        marks = [(word.source.origins[0].start, mark) for word in taken for mark in word.marks]
        return Segment(
            Text.join(word.source.then(" ") for word in taken)[:-1], marks, boundary, taken
        )
