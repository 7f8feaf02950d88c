"""Reads the digits that other rules have left: ordinals, years, mixed codes and plain numbers."""

import itertools
import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules import ordinals
from utterd.text.rules.arithmetic import in_equation
from utterd.text.rules.context import (
    DIGIT,
    START,
    any_of,
    text_after,
    text_before,
    with_full_stop,
    word_after,
    word_before,
)
from utterd.text.rules.numerals import (
    as_letters,
    count,
    number_pattern,
    read_digits,
    read_number,
)

_MAX_UNGROUPED_DIGITS = 7
_MAX_PARTS_OF_A_NAME = 3


def rules(language: Language) -> Iterator[Rule]:
    grammar, tables, cues = language.grammar, language.tables, language.cues
    number = number_pattern(language)
    house_number = re.compile(rf"(?: [A-Z]\w*){{1,3}} {any_of(tables.streets.values())}\b")

    unit_words = {name.lower() for unit in tables.units.values() for name in (unit.one, unit.many)}

    def is_part_of_a_name(match: Match) -> bool:
        """Tell "room 1" and "lamp 1" from a 1 that counts the next word."""
        if text_before(match).endswith((", ", ": ")):
            return False
        counts = word_after(match).lower() in unit_words
        return word_before(match) in (cues.label if counts else cues.label | cues.device)

    def read_scaled(match: Match) -> str | None:
        if len(match[2]) == 2 and " " not in match[0] and in_equation(match):  # "4mn + 2m = k"
            return None
        words = count(match[1], tables.scales[match[2]], language, before=text_before(match))
        return with_full_stop(words, match)

    def read_shorthand(match: Match) -> str | None:
        """Tell "10k steps" from "a 4K film"."""
        scale = tables.scales.get(match[2].lower())
        counts = grammar.looks_plural(word_after(match)) and language.may_be_a_noun(
            word_after(match)
        )
        if match[1].isdigit() and word_before(match) in cues.label:  # "class 3B meets"
            return None
        if scale and (counts or not match[1].isdigit()) and match[0] not in ("1K", "4K", "8K"):
            return count(match[1], scale, language)
        return None

    def read_mixed(match: Match) -> str:
        """Read letters and digits together. The dots of "B2.1.4" are no decimal marks."""
        is_labelled = grammar.decimal_mark != "." and re.match(r"[A-Z]\d", match[0])
        if match[0].count(".") > 1 or is_labelled:
            dot = f" {language.phrases.version_dot} "
            return dot.join(map(read_letters_and_digits, match[0].split(".")))
        return read_letters_and_digits(match[0])

    def read_letters_and_digits(written: str) -> str:
        parts = re.findall(rf"[^\W\d_]+|{number}", written)
        is_code = len(parts) > _MAX_PARTS_OF_A_NAME
        words = ""
        for part in parts:
            if not part[-1].isdecimal():
                short = len(part) == 1 or is_code or (part.isupper() and len(part) < 4)
                # On its own "A" is read as the article, but not when tied to the next word.
                words += (as_letters(part) if short and part.islower() else part) + "- "[
                    part != "A"
                ]
            elif part.isdigit() and (is_code or len(part) > 4):
                words += read_digits(part, language) + " "
            elif part.isdigit() and len(part) == 4 and part[0] != "0":
                words += grammar.year(int(part)) + " "
            else:
                words += read_number(part, language) + " "
        return words[:-1]

    def read_plain(match: Match) -> str:
        written = match[0]
        if written.isdigit():
            counts = grammar.looks_plural(word_after(match))
            if len(written) == 4 and _is_year(int(written), match, language):
                return grammar.year(int(written))
            if len(written) == 4 and house_number.match(match.string, match.end()):
                return grammar.year(int(written))
            if len(written) > _MAX_UNGROUPED_DIGITS and not (counts or written.endswith("000")):
                return read_digits(written, language)
            if written == "1" and is_part_of_a_name(match):
                return grammar.digit(1)
        return _spaced(read_number(written, language, text_after(match), text_before(match)), match)

    scales = any_of(s for s in tables.scales if len(s) > 1)
    yield Rule(r"(?<=\d0)[ -](?=[1-9])", ", ", r"0[ -]\d")  # or "400 2" would be heard as 402
    yield from _pause_rules(language)
    ones, larger = (any_of(map(grammar.cardinal, each)) for each in (range(1, 10), range(10, 100)))
    # "3.12 one" would be heard as 3.121, and "1 fifteen ounce can" as a time.
    yield Rule(rf"(?<=\.\d\d) (?={ones}\b)|(?<=\b\d) (?={larger}\b)", ", ", r"\d [a-z]")
    yield Rule(rf"{START}({number}) ?({scales})(?![^\W_])", read_scaled, DIGIT)
    yield Rule(rf"{START}({number})([kKMB])\b", read_shorthand, DIGIT)
    grouped = rf"\d{{1,3}}(?:{re.escape(grammar.group_mark)}\d{{3}})+"
    yield Rule(rf"{START}({grouped})(?=[^\W\d_])", r"\1 ", r"\d{3}[^\W\d]")  # "3,000m"
    yield Rule(
        r"(?<![^\W_])(?=[\d.]*[^\W\d_])(?=[^\W\d_]*\d)[^\W_]+(?:(?<=\d)\.\d[^\W_]*)*|\d+\.\d+[^\W\d_]+",
        read_mixed,
        DIGIT,
    )
    yield Rule(number, read_plain, DIGIT)


def grouping_rules(language: Language) -> Iterator[Rule]:
    """Join the digit groups of "12 380" and "1'250". This runs after dates and phone numbers."""

    def regroup(match: Match) -> str | None:
        groups = re.findall(r"\d+", match[0])
        if len(groups) == 2 and word_before(match) in language.cues.device:  # "Lampe 12 500 W"
            return None
        would_be_a_code = len("".join(groups)) > _MAX_UNGROUPED_DIGITS
        return (language.grammar.group_mark * would_be_a_code).join(groups)

    yield Rule(
        rf"{START}[1-9]\d{{0,2}}(?:{language.formats.loose_groups})(?!\d)",
        regroup,
        r"\d[ ']\d{3}",
    )
    yield from _pause_rules(language)  # before "7:30 five" is read as a time


def no_break_rules(language: Language) -> Iterator[Rule]:
    """Make a number's no-break spaces plain ones. Without any, it would be read as a code."""
    grouped = re.compile(rf"\d+(?:{language.formats.loose_groups})")

    def loosen(match: Match) -> str | None:
        spaced = match[0].replace("\xa0", " ")
        return spaced if grouped.fullmatch(spaced) else None

    yield Rule(rf"{START}[1-9]\d{{0,2}}(?:\xa0\d{{3}}){{2,}}(?!\d)", loosen, "\xa0")


def elision_rules(language: Language) -> Iterator[Rule]:
    if elisions := language.tables.elisions:
        elisions = {
            pair.capitalize(): run.capitalize() for pair, run in elisions.items()
        } | elisions
        yield Rule(rf"\b{any_of(elisions)}\b", lambda match: elisions[match[0]])


def literal_rules(language: Language) -> Iterator[Rule]:
    """Read numbers as a person would, and nothing around them."""
    if not language.dotted_ordinals:
        yield from ordinals.rules(language)
    decade = rf"{START}([12]\d\d0){language.formats.decade}\b"
    yield Rule(decade, lambda match: language.grammar.decade(int(match[1])), DIGIT)
    yield Rule(number_pattern(language), lambda m: _spaced(read_number(m[0], language), m), DIGIT)


def _pause_rules(language: Language) -> Iterator[Rule]:
    """Put a pause in "20 two inch squares" and "twenty 2 inch squares", or 22 would be heard."""
    cardinal = language.grammar.cardinal
    ones, tens = (any_of(map(cardinal, each)) for each in (range(1, 10), range(20, 100, 10)))
    teens = any_of(map(cardinal, range(10, 20)))
    yield Rule(
        rf"(?<=[2-9]0) (?={ones}\b)|(?<=\d00) (?=(?:{ones}|{teens}|{tens})\b)", ", ", r"\d0 \w"
    )
    yield Rule(rf"\b({tens}) (?=[1-9](?![\d:/⁄]))", r"\1, ", " [1-9]")


def _spaced(words: str, match: Match) -> str:
    """Keep the reading apart from letters, and from the last reading, as in "1,2"."""
    before = match.string[max(0, match.start() - 2) : match.start()]
    joined = before[-1:].isalnum() or (before[:1].isalnum() and before[1:] in (",", ".", ":", ";"))
    return " " * joined + words + " " * text_after(match)[:1].isalpha()


def _is_year(number: int, match: Match, language: Language) -> bool:
    if not 1000 < number < 2100:
        return False
    before = word_before(match)
    if re.match(language.formats.era, text_after(match)):
        return True
    if text_before(match).endswith("(") and text_after(match).startswith(")") and number % 50:
        return True
    phrase = re.match(r"(?: [^\W\d_]+){0,2}", text_after(match))
    nouns = itertools.takewhile(language.may_be_a_noun, phrase[0].split() if phrase else [])
    counts = any(map(language.grammar.looks_plural, nouns))
    if before in language.cues.year:
        return not (counts and number % 50 == 0 and number < 1950)
    if counts:
        return before in language.cues.determiner and number >= 1900
    return number >= 1900 or (before in language.cues.weak_year and number % 50 != 0)
