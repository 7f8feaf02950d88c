"""Cuts a sentence's words into the tokens that the classifier sees."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_TOKEN = re.compile(
    r"\[\[[^]]*\]\]|[a-z]{2,6}(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|ll|ve|re|d|m)\b|\w+|\S", re.I
)


class Token(NamedTuple):
    """A run of letters, a clitic such as "n't", or a mark. `word` and `start` say where it is."""

    text: str
    lower: str
    word: int
    start: int

    @property
    def shape(self) -> str:
        if not self.text[0].isupper():
            return "lower"
        return "upper" if self.text.isupper() and len(self.text) > 1 else "title"


def tokenize(words: Sequence[str]) -> list[Token]:
    """Split words at hyphens, apostrophes and punctuation.

    A word given as sounds, `[[…]]`, stays whole, so that no homograph is found inside it.
    """
    tokens = []
    for index, word in enumerate(words):
        for match in _TOKEN.finditer(word):
            tokens.append(Token(match[0], match[0].lower().replace("’", "'"), index, match.start()))
    return tokens
