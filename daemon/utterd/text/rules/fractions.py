"""Numbers with a slash between: fractions, scores and pairs."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.arithmetic import in_equation
from utterd.text.rules.context import (
    END,
    START,
    text_after,
    text_before,
    word_after,
    word_before,
    words_around,
    words_before,
)
from utterd.text.rules.numerals import (
    FRACTION,
    SIGN,
    number_pattern,
    read_number,
    spoken_sign,
    value_of,
)

_MAX_DENOMINATOR = 12
_FULL_MARKS = ("5", "10", "100")


def rules(language: Language) -> Iterator[Rule]:
    phrases, number = language.phrases, number_pattern(language)

    def is_score(match: Match) -> bool:
        return not language.cues.rating.isdisjoint([*words_before(match, 3), word_after(match)])

    labels = language.cues.label - language.cues.rating
    plural_labels = {
        label + ending for label in language.cues.label for ending in language.tables.plural_endings
    } - language.cues.rating

    def names_two_things(match: Match) -> bool:
        """Tell "gates 3/4" from "3/4 cup" and from "page 3/4"."""
        counts = word_after(match).lower() not in {"", *language.tables.function_words}
        if word_before(match) in language.cues.whole_number and not counts:
            return True
        previous = word_before(match) if not re.search(r"[,:;] $", text_before(match)) else ""
        return previous in plural_labels or (previous in labels and not counts)

    def read_fraction(match: Match) -> str | None:
        written = match["fraction"]
        if (is_score(match) or names_two_things(match)) and " " not in written and "/" in written:
            return None
        words = read_number(written, language, text_after(match))
        return spoken_sign(match["sign"], language) + words

    def read_pair(match: Match) -> str:
        left, right = match["left"], match["right"]
        first, second = read_number(left, language), read_number(right, language)
        following = word_after(match).lower()
        measured = language.grammar.looks_plural(following) or following in language.tables.units
        out_of_ten = right == "10" and not (measured and left == "1")
        as_written = f"{first} {language.tables.symbols['/']} {second}"
        if names_two_things(match):
            return as_written
        is_part = value_of(left, language) <= value_of(right, language)
        if is_score(match) or (out_of_ten and is_part):
            return f"{first} {phrases.out_of} {second}"
        if not (left + right).isdigit():  # "4.5/5", but not "1.1/1.2"
            is_share = is_part and (right in _FULL_MARKS or (measured and right.isdigit()))
            return f"{first} {phrases.out_of} {second}" if is_share else as_written
        top, bottom = int(left), int(right)
        if 0 < top < bottom and (bottom <= _MAX_DENOMINATOR or (top == 1 and bottom < 10**6)):
            return language.grammar.fraction(0, top, bottom, text_after(match))
        if top == bottom >= 20 or (top + bottom == 100 and top % 5 == 0):
            return f"{first} {second}"
        is_a_setting = text_before(match).endswith("=")  # "quality=58/70"
        is_a_pressure = not language.cues.pressure.isdisjoint(words_around(match, 6, 2))
        if is_a_pressure or (in_equation(match) and not is_a_setting):
            return f"{first} {phrases.over} {second}"
        if is_part and (
            measured or is_a_setting or right in _FULL_MARKS or top == 0
        ):  # "27/45 tests"
            return f"{first} {phrases.out_of} {second}"
        return as_written

    def read_season(match: Match) -> str | None:
        first, second = int(match[1]), int(match[2])
        follows = second in (first + 1, (first + 1) % 100, (first + 1) % 10)
        return (
            f"{language.grammar.year(first)} {language.grammar.year(second)}" if follows else None
        )

    yield Rule(
        rf"{SIGN}{START}(?<!/)(?P<fraction>{FRACTION})(?:{language.formats.fraction})?{END}",
        read_fraction,
        "[/⁄]",
    )
    yield Rule(rf"{START}([12]\d{{3}})/(\d\d?|\d{{4}}){END}", read_season, "/")
    yield Rule(
        rf"{SIGN}{START}(?<!/)(?P<left>{number})[/⁄](?P<right>{number}){END}(?!/)",
        lambda match: spoken_sign(match["sign"], language) + read_pair(match),
        "[/⁄]",
    )
