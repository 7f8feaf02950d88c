"""Dates, timestamps and decades."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.marked import Match, Rule
from utterd.text.rules.context import (
    DIGIT,
    END,
    START,
    any_of,
    text_after,
    with_full_stop,
    word_after,
    word_before,
)
from utterd.text.rules.numerals import read_whole
from utterd.text.rules.times import read_clock

_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_YEAR = r"[12]\d{3}"
_LONGEST_MONTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def read_date(language: Language, day: int, month: int, year: str | None = None) -> str | None:
    """Return None if there is no such date."""
    if not (1 <= month <= 12 and 1 <= day <= _LONGEST_MONTHS[month - 1]):
        return None
    grammar = language.grammar
    words = grammar.date(grammar.ordinal(day), language.month_names[month - 1], grammar.month_first)
    return words + _read_year(language, year)


def numeric_rules(language: Language) -> Iterator[Rule]:
    grammar, phrases = language.grammar, language.phrases

    def read_timestamp(match: Match) -> str | None:
        date = read_date(language, int(match["day"]), int(match["month"]), match["year"])
        if not date:
            return None
        date = _without_second_article(date, match, language)
        if not match["hour"]:
            return date
        time = read_clock(language, int(match["hour"]), int(match["minute"]), match["second"])
        zone = " UTC" if match["zone"] else ""
        if match["hours"] and (int(match["hours"]) or int(match["minutes"] or 0)):
            zone += f" {phrases.plus if match['zone'][0] == '+' else phrases.minus}"
            parts = [int(part) for part in (match["hours"], match["minutes"] or 0) if int(part)]
            zone += "".join(f" {grammar.cardinal(part)}" for part in parts)
        return f"{date} {phrases.at_time} {time}{zone}"

    def read_numeric(match: Match) -> str | None:
        first, second, year = int(match[1]), int(match[3]), match[4]
        cued = word_before(match) in language.cues.date | language.weekday_names.keys()
        cued |= grammar.dotted_ordinals and first > 12  # where "24/12" is the usual way
        two_digit_form = len(match[1]) == len(match[3]) == 2
        if word_before(match) in language.cues.version or (not year and not cued):
            return None
        if not year and (match[2] != "/" or word_after(match) == "of"):
            return None
        if year and len(year) == 2 and match[2] != "/" and not (cued or two_digit_form):
            return None
        day, month = (second, first) if grammar.month_first else (first, second)
        date = read_date(language, day, month, year)
        date = date or (read_date(language, month, day, year) if year else None)
        return date and _without_second_article(date, match, language)

    yield Rule(
        rf"{START}(?P<year>{_YEAR})(?P<mark>[-/])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)"
        r"(?:[T ](?P<hour>[01]\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:[.,]\d+)?)?"
        r"(?P<zone>Z|[+-](?P<hours>[01]\d)(?::?(?P<minutes>\d\d))?)?(?! ?(?i:[ap]\.?m\b)))?"
        rf"{END}(?!-\d)",
        read_timestamp,
        DIGIT,
    )
    yield Rule(
        rf"{START}(?<!\d[-/])(\d\d?)([-/.])(\d\d?)"
        rf"(?:(?:\2|(?<=/\d)[ -]|(?<=/\d\d)[ -])({_YEAR}|(?<=[-/.])\d\d))?"
        rf"{END}(?![-/]\d)",
        read_numeric,
        DIGIT,
    )


def rules(language: Language) -> Iterator[Rule]:
    grammar, tables = language.grammar, language.tables
    suffix = r"\.?" if grammar.dotted_ordinals else f"(?:{tables.ordinal_suffix})?"
    joins = any_of([language.phrases.to, language.phrases.and_])
    days = rf"(?P<day>{_DAY}){suffix}(?: (?P<join>{joins}) (?P<last>{_DAY}){suffix})?"
    month = rf"(?P<month>(?i:{any_of(language.month_numbers)}))\b(?P<dot>\.)?"
    year = rf"(?:(?:,? |-)(?P<year>{_YEAR}){END})?"

    def month_of(match: Match) -> str | None:
        written = match["month"]
        sure = grammar.dotted_ordinals or match["dot"] or match.groupdict().get("year")
        if written in tables.also_words and not sure:
            return None
        return language.month_names[language.month_numbers[written.lower()] - 1]

    def read_named(match: Match, month_first: bool) -> str | None:
        name = month_of(match)
        if not name or (month_first and match["dot"] and match["month"] == name):
            return None
        if not month_first and word_before(match) in language.cues.label:
            return None
        day = grammar.ordinal(int(match["day"]))
        if match["last"]:
            day += f" {match['join']} {grammar.ordinal(int(match['last']))}"
        words = grammar.date(day, name, month_first) + _read_year(language, match["year"])
        return with_full_stop(_without_second_article(words, match, language), match)

    def read_month_and_year(match: Match) -> str | None:
        name = month_of(match)
        return name and f"{name} {grammar.year(int(match['year']))}"

    def read_lone_month(match: Match) -> str | None:
        written = match["month"]
        if written.lower() in tables.also_words or not language.is_short_calendar_word(written):
            return None
        return with_full_stop(month_of(match) or written, match)

    def names_an_era(match: Match) -> bool:
        """As in "80s music" or "70s and 80s", but not "a 30s delay"."""
        if re.match(r"(?:,| \w{2,3}) '?\d0s", text_after(match)):
            return True
        following = word_after(match).lower()
        return int(match[2]) >= 70 and following not in {"", *tables.function_words}

    def read_decade(match: Match) -> str | None:
        cues = language.cues.decade
        sure = match[1] or len(match[2]) == 4 or not cues or "'" in match[0]
        if not sure and word_before(match) not in cues and not names_an_era(match):
            return None
        return grammar.decade(int(match[2]))

    yield Rule(
        rf"{START}{days}(?: of |[ -])?{month}{year}",
        lambda match: read_named(match, month_first=False),
        DIGIT,
    )
    if not grammar.dotted_ordinals:
        yield Rule(
            rf"\b{month}[ -](?:{language.phrases.the} )?{days}{END}(?! ?[%°]){year}",
            lambda match: read_named(match, month_first=True),
            DIGIT,
        )
    yield Rule(rf"\b{month}(?:,? |-)(?P<year>{_YEAR}){END}", read_month_and_year, DIGIT)
    yield Rule(rf"\b{month}", read_lone_month)
    yield Rule(rf"(')?{START}((?:[12]\d)?\d0){tables.decade_suffix}\b", read_decade, DIGIT)


def _read_year(language: Language, year: str | None) -> str:
    if not year:
        return ""
    if len(year) == 2:
        return f" {read_whole(year, language)}"
    return f"{',' * language.grammar.month_first} {language.grammar.year(int(year))}"


def _without_second_article(words: str, match: Match, language: Language) -> str:
    the = language.phrases.the
    return words.removeprefix(f"{the} ") if word_before(match) == the else words
