"""Reads a text character by character, as key echo does."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from utterd.text.items import (
    Boundary,
    Item,
    Mark,
    Passage,
    Pause,
    Sentence,
    SpokenWord,
    Turn,
    WrittenWord,
)
from utterd.text.languages import find_language
from utterd.text.scan.markup import MarkupScanner
from utterd.text.scan.ssml import SsmlInterpreter
from utterd.text.spans import Text
from utterd.text.verbosity import CAPITAL, Capitals, character_name, naming_language

_CLUSTER = re.compile(r"(?s).[^\0-\u02ff]+")
"""A character, and any after it that may combine with it."""


class Speller:
    """Names each character. It has the methods of a `Reader`, but never waits."""

    patience: float | None = None

    def __init__(self, language: str, capitals: Capitals, markup: bool = True) -> None:
        self._language = find_language(language)
        self._capitals = capitals
        self._offset = 0
        self._scanner = MarkupScanner(markup, ssml_only=True)
        self._ssml = SsmlInterpreter(lambda text, kind, form: text)

    def feed(self, item: Item) -> list[Passage]:
        if isinstance(item, Turn):
            return []  # one voice spells it all
        return list(self._read(item, final=False)) if isinstance(item, str) else [item]

    def release(self) -> list[Passage]:
        return []

    def finish(self) -> list[Passage]:
        return [*self._read("", final=True), *self._spell(Text.join(self._ssml.flush()))]

    def read(self, items: Iterable[Item]) -> Iterator[Passage]:
        for item in items:
            yield from self.feed(item)
        yield from self.finish()

    def _read(self, piece: str, final: bool) -> Iterator[Passage]:
        text = Text.at(self._offset, piece)
        self._offset += len(piece)
        for token in self._scanner.feed(text, final=final):
            for directive in self._ssml.feed(token):
                if isinstance(directive, Text):
                    yield from self._spell(directive)
                elif isinstance(directive, Mark | Pause):
                    yield directive

    def _spell(self, text: Text) -> Iterator[Passage]:
        text = text.sub(_CLUSTER, lambda cluster: unicodedata.normalize("NFC", cluster))
        for char, origin in zip(text.string, text.origins, strict=True):
            written = WrittenWord(char, origin.start, origin.end)
            if char.isupper() and self._capitals == "mark":
                yield CAPITAL
            elif char.isupper() and self._capitals == "spell":
                yield _clause(naming_language(self._language).phrases.capital, written)
            yield _clause(character_name(char, self._language), written)


def _clause(name: str, written: WrittenWord) -> Sentence:
    span = written.start, written.end
    words = tuple(SpokenWord(word, span, written) for word in f"{name}.".split(" "))
    return Sentence(words, boundary=Boundary.CLAUSE)
