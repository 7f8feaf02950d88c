"""What a screen reader may ask to hear as well: punctuation, capitals, or every character."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from utterd.text.items import Mark
from utterd.text.languages import Language, find_language
from utterd.text.languages.unicode_names import foreign_letter_name, unicode_name
from utterd.text.rule import Match, Rule, Subject
from utterd.text.rules.numerals import name_of
from utterd.text.scan.words import Word
from utterd.text.segment.splitting import PlacedMark
from utterd.text.spans import Text

Punctuation = Literal["none", "some", "most", "all"]
Capitals = Literal["none", "spell", "mark"]

CAPITAL = Mark("utterd-capital")

_OPENERS = "\"'(["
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
    faithful: bool = False
    """Say what is written, as a screen reader must, in place of what it is likely to mean."""
    as_written: frozenset[Subject] = frozenset()
    """The kinds of text that a natural reading does not put into words."""


def named_punctuation(level: Punctuation) -> str:
    return _NAMED.get(level, "")


def naming_language(language: Language | None) -> Language:
    """Return the language to name signs in. An English name is better than silence."""
    named = language or find_language("en")
    assert named
    return named


def character_name(char: str, language: Language | None) -> str:
    if language and (name := language.tables.letter_names.get(char.upper())):
        return name
    if char.isalpha() or (char.isdecimal() and not language):
        foreign = foreign_letter_name(char, language) if language and not char.isascii() else None
        return foreign or (char if len(char.upper()) > 1 else char.upper())
    named = naming_language(language)
    name = name_of(" " if char.isspace() else char, named)
    return name if name != char else unicode_name(char, named)


def announce_capital(word: Word, capitals: Capitals, language: Language | None) -> Iterator[Word]:
    if capitals == "none" or not word.text.lstrip(_OPENERS)[:1].isupper():
        yield word
    elif capitals == "mark":
        yield word._replace(marks=(*word.marks, CAPITAL))
    else:
        capital = (
            word.source[:1].hinted(None).replaced(naming_language(language).phrases.capital, "")
        )
        yield word._replace(source=capital, ends_sentence=False)
        yield Word(word.source, ends_sentence=word.ends_sentence)


def announce_inner_capitals(
    text: Text, capitals: Capitals, language: Language | None
) -> tuple[Text, list[PlacedMark]]:
    """Announce each capital, or run of them, that does not start its word: "getURL" has one."""
    if capitals == "none":
        return text, []
    places = [
        word.start() + index
        for word in re.finditer("[^ ]+", text.string)
        for index in range(len(word[0]) - len(word[0].lstrip(_OPENERS)) + 1, len(word[0]))
        if word[0][index].isupper()
        and (not word[0][index - 1].isupper() or word[0][index + 1 : index + 2].islower())
        and not text.origins[word.start() + index].hint
    ]
    said = f"{naming_language(language).phrases.capital} " * (capitals == "spell")
    marks = [(text.origins[at].start, CAPITAL) for at in places if capitals == "mark"]
    spaced = text.edited((at, at, " " * text.string[at - 1].isalnum() + said) for at in places)
    return spaced, marks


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
    letters = [character_name(letter, named) for letter in named.tables.alphabet]
    if not language:
        return letters + list("0123456789")
    characters = [*"0123456789", *named.tables.symbol_names, *named.tables.symbols]
    names = [name_of(char, named) for char in characters]
    phrases = [*named.tables.echo, *named.tables.roles]
    return list(dict.fromkeys([*letters, named.phrases.capital, *names, *phrases]))


def ends_with_role(words: list[str], tag: str) -> bool:
    """Tell a label such as "Save button" from "Press the button". The words are in lower case."""
    tables = naming_language(find_language(tag)).tables
    roles = {role.lower().replace("-", " ") for role in tables.roles}
    if any(" ".join(words[-count:]) in roles for count in (2, 3)):
        return True
    return words[-1] in roles and "".join(words[-2:-1]) not in tables.function_words
