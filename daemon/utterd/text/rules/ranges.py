"""Turns the dash of a range into a word. Later rules read each end."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.marked import Match, Rule
from utterd.text.rules.context import DIGIT, START, any_of, text_after, word_after, words_before
from utterd.text.rules.numerals import FRACTION, number_pattern


def rules(language: Language) -> Iterator[Rule]:
    to, number = language.phrases.to, number_pattern(language)
    calendar = rf"(?i:{any_of([*language.weekday_names, *language.month_numbers])})"

    def read_years(match: Match) -> str | None:
        first, last = int(match[1]), int(match[2])
        counted = language.grammar.looks_plural(word_after(match)) or first % 100 == last % 100 == 0
        if counted or last <= (first if last > 99 else first % 100):
            return None
        return f"{language.grammar.year(first)} {to} {language.grammar.year(last)}"

    def read_range(match: Match) -> str | None:
        first, suffix, dash = match.groups()
        if re.match(FRACTION, text_after(match)) and not suffix:
            return None  # "1-1/2"
        if language.cues.result.intersection(words_before(match, 3)) and first.isdigit():
            return f"{first}{suffix} "
        if " " in dash and re.match(r"[\d.,]+ ?=", text_after(match)):
            return f"{first}{suffix} {language.phrases.minus} "
        if dash in (" -", " –") or suffix in ("e", "E"):  # a negative number or exponent follows
            return None
        if re.search(rf"\b{calendar}-$", match.string[: match.start()]):  # "Jan-15-2020"
            return None
        return f"{first}{suffix} {to} "

    def read_calendar(match: Match) -> str | None:
        ends = [match[1].rstrip("."), match[2]]
        if not any(language.is_calendar_word(end) for end in ends):
            return None
        return f"{match[1]} {to} "

    yield Rule(rf"\b({calendar}\.?) ?[-–] ?(?=({calendar})\b)", read_calendar, "[-–]")
    yield Rule(rf"\b({calendar}\.?)(?: [-–] |–)(?=\d\d?\.? ({calendar})\b)", read_calendar, "[-–]")
    yield Rule(
        rf"{START}(1\d{{3}}|20\d\d) ?[-–] ?(1\d{{3}}|20\d\d|\d\d)\b(?![-.,/]\d| ?[%°])",
        read_years,
        DIGIT,
    )
    yield Rule(
        rf"(?<![^\W_])({number})((?: ?(?:[%°][CF]?|(?i:[ap]\.?m\.?))|[a-zA-Z]{{1,3}}|\.)?)"
        rf"( ?[-–] ?)(?=-?[$£€]?\.?\d|{calendar}\.? \d)",
        read_range,
        "[-–]",
    )
