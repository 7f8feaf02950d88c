"""Reads a text character by character, as key echo does."""

import unicodedata
from collections.abc import Iterable, Iterator

from utterd.text.items import Boundary, Item, Mark, Passage, Pause, Sentence
from utterd.text.languages import find_language
from utterd.text.scan.markup import MarkupScanner
from utterd.text.scan.ssml import SsmlInterpreter
from utterd.text.verbosity import CAPITAL, Capitals, character_name, naming_language


class Speller:
    """Names each character. It has the methods of a `Reader`, but never waits."""

    patience: float | None = None

    def __init__(self, language: str, capitals: Capitals, markup: bool = True) -> None:
        self._language = find_language(language)
        self._capitals = capitals
        self._scanner = MarkupScanner(markup, ssml_only=True)
        self._ssml = SsmlInterpreter(lambda text, kind, form: text)

    def feed(self, item: Item) -> list[Passage]:
        return list(self._read(item, final=False)) if isinstance(item, str) else [item]

    def release(self) -> list[Passage]:
        return []

    def finish(self) -> list[Passage]:
        return [*self._read("", final=True), *self._spell("".join(self._ssml.flush()))]

    def read(self, items: Iterable[Item]) -> Iterator[Passage]:
        for item in items:
            yield from self.feed(item)
        yield from self.finish()

    def _read(self, text: str, final: bool) -> Iterator[Passage]:
        for token in self._scanner.feed(text, final=final):
            for directive in self._ssml.feed(token):
                if isinstance(directive, str):
                    yield from self._spell(directive)
                elif isinstance(directive, Mark | Pause):
                    yield directive

    def _spell(self, text: str) -> Iterator[Passage]:
        for char in unicodedata.normalize("NFC", text):
            if char.isupper() and self._capitals == "mark":
                yield CAPITAL
            elif char.isupper() and self._capitals == "spell":
                capital = naming_language(self._language).phrases.capital
                yield Sentence(f"{capital}.", boundary=Boundary.CLAUSE)
            yield Sentence(f"{character_name(char, self._language)}.", boundary=Boundary.CLAUSE)
