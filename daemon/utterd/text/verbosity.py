"""What a screen reader may ask to hear as well: punctuation, capitals, or every character."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from utterd.text.items import Mark
from utterd.text.languages import Language, find_language
from utterd.text.marked import Match, Rule
from utterd.text.rules.numerals import name_of
from utterd.text.words import Word

Punctuation = Literal["none", "some", "most", "all"]
Capitals = Literal["none", "spell", "mark"]

CAPITAL = Mark("utterd-capital")

_SOME = "#*_\\|^~`<>"
_MOST = _SOME + '"()[]{}:;-'
_NAMED = {"some": _SOME, "most": _MOST, "all": _MOST + ".,!?'"}


@dataclass(frozen=True)
class Verbosity:
    spell: bool = False
    literal: bool = False
    """Read numbers and symbols one by one, and leave abbreviations and units as written."""
    punctuation: Punctuation = "none"
    capitals: Capitals = "none"
    """Before a capital: nothing, the word for it, or the mark `CAPITAL`."""


def naming_language(language: Language | None) -> Language:
    """An English name is better than silence."""
    named = language or find_language("en")
    assert named
    return named


def character_name(char: str, language: Language | None) -> str:
    if char.isalpha() or (char.isdigit() and not language):
        return char if len(char.upper()) > 1 else char.upper()
    name = name_of(" " if char.isspace() else char, naming_language(language))
    return name if name != char else unicodedata.name(char, "unknown").lower()


def announce_capital(word: Word, capitals: Capitals, language: Language | None) -> Iterator[Word]:
    if capitals == "none" or not word.text.lstrip("\"'([")[:1].isupper():
        yield word
    elif capitals == "mark":
        yield replace(word, marks=(*word.marks, CAPITAL))
    else:
        yield replace(word, text=naming_language(language).phrases.capital)
        yield Word(word.text)


def punctuation_rule(level: Punctuation, language: Language | None) -> Rule | None:
    if level == "none":
        return None
    names = naming_language(language).tables.symbol_names

    def read(match: Match) -> str:
        pauses = match[0] in ".,!?:;" and match.string[match.end() : match.end() + 1] in " "
        return f" {names[match[0]]}{match[0] * pauses} "

    inside_a_word = r"(?<=\d)[.,:]\d|(?<=\w)'\w"
    return Rule(rf"(?!{inside_a_word})[{re.escape(_NAMED[level])}]", read)


def echo_vocabulary(language: Language | None) -> list[str]:
    """Return what a screen reader says most often, the most urgent first."""
    named = naming_language(language)
    letters = list(named.tables.alphabet)
    if not language:
        return letters + list("0123456789")
    characters = [*"0123456789", *named.tables.symbol_names, *named.tables.symbols]
    names = [name_of(char, named) for char in characters]
    return list(dict.fromkeys([*letters, named.phrases.capital, *names, *named.tables.echo]))
