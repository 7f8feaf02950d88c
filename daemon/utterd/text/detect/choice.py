"""Decides the language of one sentence, given the language of the one before.

A wrong change of voice is worse than a missed one, so the language changes only on strong evidence.
A name or a title is none. It is found by its capitals, and the rest of the sentence must agree.
"""

import itertools
import re
from dataclasses import dataclass
from typing import NamedTuple

from utterd.text.detect.detector import scorer_for
from utterd.text.detect.scripts import (
    HAN,
    Script,
    is_written_in,
    language_by_letters,
    likeliest_language,
    script_of,
)
from utterd.text.tags import base_language

# Each is a difference of log probabilities: the other language's, less the present one's.
_STRONG = 3.0
_STRONG_WITHOUT_NAMES = 0.5
_OPENING_DISAGREES = -3.0
_LEANING = 1.0
_SHORT_WORDS = 4

_NOT_LANGUAGE = re.compile(r"(?<!\S)\S*?(?:://|@|\w\.\w\w|\w_\w|`)\S*")
_QUOTED = re.compile(r"""(?<=\w)[:,]? (?:"[^"]*"|[“„«][^“”»]*[”“»]|\*+[^*]+\*+)""")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_IN_NAMES = frozenset(
    "van von der den de la le du di da del della dos do y e ten ter zu des".split()
)


@dataclass(frozen=True)
class Languages:
    """The languages that have a voice. A script alone may still call for any other."""

    tags: tuple[str, ...] = ()
    by_words: bool = False
    """Whether a sentence's words may choose among them."""
    by_script: bool = True
    """Whether a sentence's script may change the language. If not, its words are borrowed."""

    def offer_a_choice(self, usual: str) -> bool:
        """Say whether a sentence's words could lead away from the usual language."""
        return self.by_words and any(base_language(t) != base_language(usual) for t in self.tags)


class Verdict(NamedTuple):
    language: str
    leans_away: bool = False
    """Whether the sentence is too short to change the language, but looks like another."""
    is_open: bool = False
    """Whether another language fits it about as well, or better."""


class LanguageChooser:
    def __init__(self, usual: str, languages: Languages) -> None:
        by_code: dict[str, str] = {}
        for tag in (usual, *languages.tags):
            by_code.setdefault(base_language(tag), tag)
        self.tags = tuple(by_code.values())
        """One for each language, the usual one first."""
        self._is_free = languages.by_script
        self._score = scorer_for(frozenset(by_code)) if languages.offer_a_choice(usual) else None

    def choose(self, sentence: str, present: str) -> Verdict:
        """Return a sentence's language, given the `present` one."""
        if not (self._is_free and any(map(str.isalpha, sentence))):
            return Verdict(present, is_open=bool(self._score))
        script = script_of(sentence, present)
        if script and (code := language_by_letters(script, sentence)):
            is_certain = script is HAN or not is_written_in(script, present)
            if is_certain or code in map(base_language, self.tags):
                return self._by_words(sentence, script, self._by_script(script, sentence))
        if not is_written_in(script, present):
            present = self._by_script(script, sentence) if script else self.tags[0]
        return self._by_words(sentence, script, present)

    def _by_script(self, script: Script, sentence: str) -> str:
        return likeliest_language(script, sentence, self.tags)

    def _by_words(self, sentence: str, script: Script | None, present: str) -> Verdict:
        """Leave the present language for another of the script, if the words call for it."""
        rivals = [tag for tag in self.tags if tag != present and is_written_in(script, tag)]
        if not (self._score and rivals):
            return Verdict(present)
        words = _WORD.findall(_NOT_LANGUAGE.sub(" ", _QUOTED.sub(" ", sentence)))
        scores = self._score(" ".join(words))
        rivals = [tag for tag in rivals if base_language(tag) in scores]
        if not (words and rivals and base_language(present) in scores):
            return Verdict(present)
        rival = max(rivals, key=lambda tag: scores[base_language(tag)])
        score = self._score

        def lead(some: list[str]) -> float:
            found = scores if some is words else score(" ".join(some))
            return found[base_language(rival)] - found[base_language(present)]

        if lead(words) < _LEANING:
            return Verdict(present, is_open=lead(words) > -_LEANING)
        if script and not script.is_spaced:
            return Verdict(rival if lead(words) > _STRONG else present)
        first, *rest = words if not sentence.isupper() else map(str.lower, words)
        plain = [word for word in rest if not word[0].isupper()]
        opening = itertools.takewhile(lambda word: not word[0].isupper(), rest)
        is_strong = (
            any(len(word) > 1 and word not in _IN_NAMES for word in plain)
            and lead(words) > _STRONG
            and lead([first, *plain]) > _STRONG_WITHOUT_NAMES
            and lead([first, *opening]) > _OPENING_DISAGREES
        )
        return Verdict(rival) if is_strong else Verdict(present, len(words) <= _SHORT_WORDS, True)
