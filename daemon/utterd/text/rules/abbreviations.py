"""Titles, streets and other abbreviations."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import (
    DIGIT,
    END,
    START,
    any_of,
    lower_case,
    text_after,
    with_full_stop,
    word_after,
    word_before,
)

_NAME_BEFORE = re.compile(r"(?:\b[A-Z][\w']*|\d\w*) $")
_HOUSE_BEFORE = re.compile(r"(?<![:\d])\d+ (?:\w+ )?[A-Z]\w* $|\d[a-z]{2} $")
_NUMBER_BEFORE = re.compile(r"\d ?$")


def rules(language: Language) -> Iterator[Rule]:
    tables = language.tables
    plain = tables.leading_abbreviations | tables.abbreviations
    plain |= {short[0].upper() + short[1:]: said for short, said in plain.items()} | plain

    known = tables.titles | tables.streets
    units = tables.units.keys() | tables.unit_aliases.keys()

    def after_number(match: Match) -> bool:
        return bool(_NUMBER_BEFORE.search(match.string, max(0, match.start() - 2), match.start()))

    def ends_a_street(before: str) -> bool:
        """Tell "on Oak St. Peter lives there" from "on Mount St. Helens"."""
        words = re.search(r"(\w+) ([A-Z][a-z]+) $", before)
        if not words or words[1].lower() not in language.cues.street:
            return False
        name = words[2]
        return not (name.lower() in language.cues.before_saint or language.is_calendar_word(name))

    def read_title(match: Match) -> str | None:
        short, following = match[1] if match[1] in known else match[1].title(), word_after(match)
        if not match[2] and (match[1].isupper() or len(following) == 1):  # "DR", "Gen Z"
            return None
        before = match.string[max(0, match.start() - 30) : match.start()]
        name_follows = following[:1].isupper() and not language.opens_sentences(following)
        name = "".join(text_after(match).split()[:1])
        if short in tables.saint_titles and "'" not in name and ends_a_street(before):
            return with_full_stop(tables.streets[short], match)
        if language.is_saint(short, name) and ("'" in name or not _HOUSE_BEFORE.search(before)):
            return tables.titles[short]
        if short in tables.streets and _NAME_BEFORE.search(before):
            numbered = _HOUSE_BEFORE.search(before)
            if (
                not name_follows
                or short not in tables.titles
                or (numbered and short in tables.saint_titles)
            ):
                return with_full_stop(tables.streets[short], match)
        if short in tables.titles and (name_follows or match[2]) and not after_number(match):
            return with_full_stop(tables.titles[short], match)
        return None

    def read_plain(match: Match) -> str | None:
        if match[0].rstrip(".") in units and after_number(match):
            return None
        return with_full_stop(plain[match[0]], match) + " " * text_after(match)[:1].isalnum()

    def read_before_number(match: Match) -> str | None:
        short = lower_case(match[1])
        if after_number(match) or not (match[2] or short in tables.dotless_before_numbers):
            return None
        if match[0] == match[1] and not text_after(match)[1:2].isdigit():  # a name, as "ext4" is
            return None
        if len(short) == 1 and word_before(match) in language.cues.label:  # "option c. 12"
            return None
        return f"{tables.before_numbers[short]} "

    titles = [*known, *(title.upper() for title in known if title.isalpha())]
    yield Rule(rf"{START}{any_of(tables.idioms)}{END}(?!/)", lambda m: tables.idioms[m[0]], DIGIT)
    if endings := tables.abbreviated_endings:
        ending = rf"(?<=[^\W\d]{{3}}){any_of(endings)}"
        yield Rule(ending, lambda m: with_full_stop(endings[m[0]], m), r"\.")
    yield Rule(rf"\b(?<!&)({any_of(titles)})\b(\.?)", read_title)
    yield Rule(rf"(?<![\w./]){any_of(plain)}(?:(?<=\.)(?![^\W\d])|(?![\w/]))", read_plain)
    yield Rule(
        rf"(?<![\w./'])((?i:{any_of(tables.before_numbers)}))(\.?) ?(?=\d)",
        read_before_number,
        DIGIT,
    )
