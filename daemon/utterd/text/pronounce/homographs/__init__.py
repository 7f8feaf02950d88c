"""English words that are spelt alike and said differently, such as "close" and "lead".

    tokens -> phrases, or else grammar -> features -> classifier -> a row of senses.tsv

`tools/homographs/` trains the weights, and docs/pronunciation.md says how.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from utterd.text.pronounce.homographs.classifier import trained_classifier
from utterd.text.pronounce.homographs.phrases import fixed_sense
from utterd.text.pronounce.homographs.senses import Sense, senses_by_word
from utterd.text.pronounce.homographs.tokens import Token, tokenize
from utterd.text.tags import base_language, canonical_tag, has_american_accent

__all__ = ["Homograph", "find_homographs", "is_homograph"]

_LETTERS = re.compile("[a-z]+")


@dataclass(frozen=True)
class Homograph:
    """`word[start:end]` is the homograph. `ipa` is spelt as eSpeak NG would spell it."""

    start: int
    end: int
    sense: str
    ipa: str


def find_homographs(words: Sequence[str], locale: str) -> dict[int, Homograph]:
    """Return the homographs among one normalised sentence's words, by the word's index.

    Of two in one word, as in "read-record", the first is returned. A word whose senses sound
    alike in the locale's accent is left out.
    """
    tag = canonical_tag(locale) or ""
    if base_language(tag) != "en":
        return {}
    table = senses_by_word()
    if table.keys().isdisjoint(_LETTERS.findall(" ".join(words).lower())):
        return {}
    tokens, found = tokenize(words), {}
    for at, token in enumerate(tokens):
        senses = table.get(token.lower)
        if not senses or token.word in found:
            continue
        sounds = {s.id: s.american if has_american_accent(tag) else s.british for s in senses}
        if len(senses) == 1 or len(set(sounds.values())) > 1:
            sense, end = _choose(tokens, at, senses), token.start + len(token.text)
            found[token.word] = Homograph(token.start, end, sense, sounds[sense])
    return found


def is_homograph(word: str) -> bool:
    return word.lower() in senses_by_word()


def _choose(tokens: Sequence[Token], at: int, senses: Sequence[Sense]) -> str:
    if len(senses) == 1:
        return senses[0].id
    return fixed_sense(tokens, at) or trained_classifier().choose(tokens, at, senses).id
