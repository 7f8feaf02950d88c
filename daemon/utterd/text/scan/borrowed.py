"""Tells a few borrowed words in a `<lang>` tag from a passage in another language.

Borrowed words stay in their sentence and its voice, so their tags are replaced by a hint. A passage
keeps its tags, which change the voice. The tag's content is held back until it is clear which.
"""

import re
from collections.abc import Iterator

from utterd.text.scan.markup import Tag, Token
from utterd.text.sounds import Borrowed, Hint
from utterd.text.spans import Text
from utterd.text.tags import canonical_tag

MAX_CHARS = 60
_MAX_TAGS = 30
_INLINE_TAGS = frozenset(["mark", "emphasis", "w", "token", "b", "i", "em", "strong", "span"])
_SEVERAL_WORDS_AND_A_STOP = re.compile(r"""\S\s.*[.!?。！？]["')\s]*$|[.!?]\s+\S|\n\s*\n""", re.S)


class BorrowedWords:
    """A stage before the SSML interpreter."""

    def __init__(self) -> None:
        self._held: list[Token] = []
        self._language = ""

    def feed(self, token: Token) -> Iterator[Token]:
        if isinstance(token, Tag) and token.name == "lang":
            if self._held and not token.opens and not _is_a_sentence(self._enclosed()):
                yield from self._as_borrowed()
                return
            yield from self.flush()
            language = canonical_tag(token.attributes.get("xml:lang", ""))
            if language and not token.closes:
                self._held, self._language = [token], language
            else:
                yield token
        elif self._held:
            self._held.append(token)
            ends_a_phrase = isinstance(token, Tag) and token.name not in _INLINE_TAGS
            tags = sum(isinstance(each, Tag) for each in self._held)
            if ends_a_phrase or tags > _MAX_TAGS or len(self._enclosed()) > MAX_CHARS:
                yield from self.flush()
        else:
            yield token

    def flush(self) -> Iterator[Token]:
        """Pass on what is held, as a passage."""
        held, self._held = self._held, []
        yield from held

    def _enclosed(self) -> str:
        return "".join(token.string for token in self._held if isinstance(token, Text))

    def _as_borrowed(self) -> Iterator[Token]:
        (_, *enclosed), self._held = self._held, []
        hint = Hint(Borrowed(self._language))
        for token in enclosed:
            yield token.hinted_where_free(hint) if isinstance(token, Text) else token


def _is_a_sentence(text: str) -> bool:
    starts_small = text.lstrip("\"'( \n")[:1].islower()
    return not starts_small and bool(_SEVERAL_WORDS_AND_A_STOP.search(text))
