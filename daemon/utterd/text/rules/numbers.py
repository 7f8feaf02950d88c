"""Whatever digits are left: ordinals, years, mixed codes and plain numbers."""

import itertools
import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.marked import Match, Rule
from utterd.text.rules.context import (
    DIGIT,
    START,
    any_of,
    text_after,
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
    split_number,
)

_MAX_UNGROUPED_DIGITS = 7
_MAX_PARTS_OF_A_NAME = 3


def rules(language: Language) -> Iterator[Rule]:
    grammar, tables, cues = language.grammar, language.tables, language.cues
    number = number_pattern(language)
    whole = rf"\d{{1,3}}(?:{re.escape(grammar.group_mark)}\d{{3}}){{1,3}}|\d{{1,12}}"

    house_number = re.compile(rf"(?: [A-Z]\w*){{1,3}} {any_of(tables.streets.values())}\b")

    def read_ordinal(match: Match) -> str:
        return grammar.ordinal(int(split_number(match[1], language)[0]), text_after(match))

    def read_final_ordinal(match: Match) -> str | None:
        return f"{read_ordinal(match)}." if word_before(match) == language.phrases.the else None

    def read_scaled(match: Match) -> str:
        return with_full_stop(count(match[1], tables.scales[match[2]], language), match)

    def read_shorthand(match: Match) -> str | None:
        """Tell "10k steps" from "a 4K film"."""
        scale = tables.scales.get(match[2].lower())
        counts = grammar.looks_plural(word_after(match)) and word_after(match).islower()
        if scale and (counts or not match[1].isdigit()) and match[0] not in ("4K", "8K"):
            return count(match[1], scale, language)
        return None

    def read_mixed(match: Match) -> str:
        parts = re.findall(rf"[^\W\d_]+|{number}", match[0])
        is_code = len(parts) > _MAX_PARTS_OF_A_NAME
        words = ""
        for part in parts:
            if part.isalpha():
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
        written, before = match[0], word_before(match)
        if written.isdigit():
            counts = grammar.looks_plural(word_after(match))
            if len(written) == 4 and _is_year(int(written), match, language):
                return grammar.year(int(written))
            if len(written) == 4 and house_number.match(match.string, match.end()):
                return grammar.year(int(written))
            if len(written) > _MAX_UNGROUPED_DIGITS and not (counts or written.endswith("000")):
                return read_digits(written, language)
            if written == "1" and before in cues.label:
                return grammar.digit(1)
        return _spaced(read_number(written, language, text_after(match)), match)

    scales = any_of(s for s in tables.scales if len(s) > 1)
    yield Rule(rf"{START}({whole}){tables.ordinal_suffix}(?![^\W_])", read_ordinal, DIGIT)
    if grammar.dotted_ordinals:
        yield Rule(rf"{START}(\d\d?)\.(?!\d)", read_final_ordinal, DIGIT)
    yield Rule(rf"{START}({number}) ?({scales})(?![^\W_])", read_scaled, DIGIT)
    yield Rule(rf"{START}({number})([kKMB])\b", read_shorthand, DIGIT)
    yield Rule(
        r"(?<![^\W_])(?=[\d.]*[^\W\d_])(?=[^\W\d_]*\d)[^\W_]+(?:(?<=\d)\.\d[^\W_]*)*|\d+\.\d+[^\W\d_]+",
        read_mixed,
        DIGIT,
    )
    yield Rule(number, read_plain, DIGIT)


def literal_rules(language: Language) -> Iterator[Rule]:
    yield Rule(number_pattern(language), lambda m: _spaced(read_number(m[0], language), m), DIGIT)


def _spaced(words: str, match: Match) -> str:
    """Keep the reading apart from letters, and from the last reading, as in "1,2"."""
    before = match.string[max(0, match.start() - 2) : match.start()]
    joined = before[-1:].isalnum() or (before[:1].isalnum() and before[1:] in (",", ".", ":", ";"))
    return " " * joined + words + " " * text_after(match)[:1].isalpha()


def _is_year(number: int, match: Match, language: Language) -> bool:
    if not 1000 < number < 2100:
        return False
    before = word_before(match)
    if re.match(r" (?:A\.?D|B\.?C|B?CE)\b|-tal", text_after(match)):
        return True
    phrase = re.match(r"(?: [^\W\d_]+){0,2}", text_after(match))
    nouns = itertools.takewhile(
        lambda word: word.islower() and word not in language.tables.function_words,
        phrase[0].split() if phrase else [],
    )
    counts = any(map(language.grammar.looks_plural, nouns))
    if before in language.cues.year:
        return not (counts and number % 50 == 0 and number < 1950)
    if counts:
        return before in language.cues.determiner and number >= 1900
    return number >= 1900 or (before in language.cues.weak_year and number % 50 != 0)
