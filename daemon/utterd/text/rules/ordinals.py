"""Ordinals, in whatever way the language marks them."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import (
    DIGIT,
    START,
    any_of,
    text_after,
    text_before,
    word_after,
    word_before,
)
from utterd.text.rules.numerals import split_number, whole_pattern
from utterd.text.rules.roman import roman_value


def read_ordinal(match: Match, language: Language) -> str:
    """Read a match whose groups are the number and its suffix."""
    number = int(split_number(match[1], language)[0])
    return language.grammar.ordinal(number, text_after(match), text_before(match), match[2])


def ring_rules(language: Language) -> Iterator[Rule]:
    """Tell "al 2° piano" from "21º": people type either ring for both. This goes before units."""

    def read(match: Match) -> str:
        following = word_after(match).lower()
        led_up_to = (
            word_before(match) in language.cues.before_ordinal and not language.dotted_ordinals
        )
        if led_up_to or following in language.cues.ordinal_noun:
            return read_ordinal(match, language)
        return f"{match[1]}°"

    yield Rule(rf"{START}(\d{{1,3}})([º°])(?! ?[CF]\b|\w)", read, "[º°]")
    yield Rule(r"(?<![^\W\d])(?<!\d\.)º", "°", "º")


def rules(language: Language) -> Iterator[Rule]:
    def read_roman(match: Match) -> str:
        return language.grammar.ordinal(roman_value(match[1]), text_after(match), suffix=match[2])

    def read_final(match: Match) -> str | None:
        is_ordinal = word_before(match) in language.cues.before_ordinal
        return f"{read_ordinal(match, language)}." if is_ordinal else None

    def read_in_brackets(match: Match) -> str | None:
        """Read a rank or a match's minute, as in "Huber (12.)" and "Kane (45.+2, 88.)"."""
        if not re.search(r"\((?:[^()]*[,/] ?)?$", text_before(match)):
            return None
        return language.grammar.ordinal(int(match[1]))

    def read_list_number(match: Match) -> str | None:
        """Tell the step "2. kalte Butter schneiden" from "2. überarbeitete Auflage"."""
        cues = language.cues
        ranks = any(map(language.follows_ordinal, text_after(match).split()[:2]))
        return None if ranks or word_after(match) in cues.between_ordinals else f"{match[1]},"

    if language.dotted_ordinals:
        yield Rule(rf"{START}(\d{{1,3}})\.(?=[),/]| ?\+)", read_in_brackets, r"\d\.[),/+ ]")
        yield Rule(rf"{START}(\d\d?)(\.)(?=, )", lambda m: read_ordinal(m, language), r"\d\.,")
        yield Rule(r"^(\d\d?)\.(?= [a-zß-ÿ])", read_list_number, r"^\d")
    yield Rule(
        rf"{START}({whole_pattern(language)})({language.formats.ordinal})(?![^\W_])",
        lambda match: read_ordinal(match, language),
        DIGIT,
    )
    if language.cues.ordinal_noun and not language.dotted_ordinals:
        nouns = any_of(language.cues.ordinal_noun)
        yield Rule(
            rf"\b([IVX]{{1,6}})({language.formats.ordinal})(?= {nouns}\b)", read_roman, "[IVX]"
        )
    if language.dotted_ordinals:
        yield Rule(rf"{START}(\d\d?)(\.)(?!\d)", read_final, DIGIT)
