"""Handles the tags whose meaning depends on what they enclose.

`<lang>` around a few words borrows them, but around a passage it changes the voice. `<s>` is SSML's
sentence, but also HTML's struck text. So the content is held back until it is clear which.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator

from utterd.text.scan.tokens import SSML_TAGS, Tag, Token
from utterd.text.sounds import Borrowed, Hint
from utterd.text.spans import Text
from utterd.text.tags import canonical_tag

_MAX_TAGS = 30
_INLINE_TAGS = frozenset(["mark", "emphasis", "w", "token", "b", "i", "em", "strong", "span", "a"])
_STOP = r"""[.!?。！？]["')\s]*$"""
_A_SENTENCE = re.compile(rf"\S\s.*{_STOP}|[.!?]\s+\S|\n\s*\n", re.S)


class _Phrases(ABC):
    """Holds an element of up to `max_chars`. A longer one, or one left open, is passed on as is."""

    max_chars: int

    def __init__(self) -> None:
        self._opening: Tag | None = None
        self._held: list[Token] = []

    def feed(self, token: Token) -> Iterator[Token]:
        if opening := self._opening:
            if isinstance(token, Tag) and token.name == opening.name and not token.opens:
                if (phrase := self._rewrite(opening, self._held, token)) is not None:
                    self._opening, self._held = None, []
                    yield from phrase
                    return
            elif isinstance(token, Text) or token.name in _INLINE_TAGS:
                self._held.append(token)
                tags = sum(isinstance(each, Tag) for each in self._held)
                if tags > _MAX_TAGS or len(_string(self._held)) > self.max_chars:
                    yield from self.flush()
                return
            yield from self.flush()
        if isinstance(token, Tag) and token.opens and not token.closes and self._holds(token):
            self._opening = token
        else:
            yield token

    def flush(self) -> Iterator[Token]:
        held = [self._opening, *self._held] if self._opening else []
        self._opening, self._held = None, []
        yield from held

    @abstractmethod
    def _holds(self, opening: Tag) -> bool:
        """Say whether the element that this tag opens is to be held."""

    @abstractmethod
    def _rewrite(self, opening: Tag, enclosed: list[Token], closing: Tag) -> list[Token] | None:
        """Return what takes the element's place, or None to leave it."""


class BorrowedWords(_Phrases):
    """Replaces the `<lang>` tags around a few words by a hint, so that the sentence stays whole."""

    max_chars = 60

    def _holds(self, opening: Tag) -> bool:
        return opening.name == "lang"

    def _rewrite(self, opening: Tag, enclosed: list[Token], closing: Tag) -> list[Token] | None:
        language, string = canonical_tag(opening.attributes.get("xml:lang", "")), _string(enclosed)
        starts_small = string.lstrip("\"'( \n")[:1].islower()
        if not language or (_A_SENTENCE.search(string) and not starts_small):
            return None
        hint = Hint(Borrowed(language))
        return [t.hinted_where_free(hint) if isinstance(t, Text) else t for t in enclosed]


class StruckText(_Phrases):
    """Rewrites HTML's struck text as Markdown's, which a reading rule then leaves out."""

    max_chars = 200

    def __init__(self) -> None:
        super().__init__()
        self._in_ssml = self._in_html = self._in_a_sentence = False

    def feed(self, token: Token) -> Iterator[Token]:
        for passed in super().feed(token):
            if isinstance(passed, Text):
                last = passed.string.rstrip(" ")[-1:]
                self._in_a_sentence = last not in ".!?\n" if last else self._in_a_sentence
            elif passed.name in ("speak", "p", "s"):
                self._in_ssml = passed.opens if passed.name == "speak" else self._in_ssml
                self._in_a_sentence = False
            else:
                self._in_html |= passed.name not in SSML_TAGS
            yield passed

    def _holds(self, opening: Tag) -> bool:
        if opening.name != "s":
            return opening.name in ("del", "strike")
        is_ssml = self._in_ssml or "xml:lang" in opening.attributes
        return not is_ssml and (self._in_html or self._in_a_sentence)

    def _rewrite(self, opening: Tag, enclosed: list[Token], closing: Tag) -> list[Token] | None:
        if opening.name == "s" and not self._in_html and re.search(_STOP, _string(enclosed)):
            return None
        marks = [token for token in enclosed if isinstance(token, Tag) and token.name == "mark"]
        words = Text.join(token for token in enclosed if isinstance(token, Text))
        words = words.on_one_line().stripped()
        before, after = opening.source.replaced(" ~~", ""), closing.source.replaced("~~ ", "")
        return [*marks, before + words + after] if words else [*marks]


def _string(tokens: list[Token]) -> str:
    return "".join(token.string for token in tokens if isinstance(token, Text))
