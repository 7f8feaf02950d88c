"""Dates, timestamps and decades."""

import datetime
import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import (
    DIGIT,
    END,
    START,
    any_of,
    is_last,
    lower_case,
    text_after,
    text_before,
    with_full_stop,
    word_after,
    word_before,
    words_around,
)
from utterd.text.rules.numerals import FRACTION, read_whole
from utterd.text.rules.times import read_clock

_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_YEAR = r"[12]\d{3}"
_LONGEST_MONTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def read_date(
    language: Language, day: int, month: int, year: str | None = None, before: str = ""
) -> str | None:
    """Return a date's words, or None if there is no such date."""
    if not (1 <= month <= 12 and 1 <= day <= _LONGEST_MONTHS[month - 1]):
        return None
    grammar = language.grammar
    words = grammar.date(
        grammar.day(day, before), language.month_names[month - 1], grammar.month_first
    )
    return _with_year(language, words, year)


def numeric_rules(language: Language) -> Iterator[Rule]:
    grammar, phrases = language.grammar, language.phrases

    def read_timestamp(match: Match) -> str | None:
        date = read_date(
            language, int(match["day"]), int(match["month"]), match["year"], text_before(match)
        )
        if not date:
            return None
        date = _without_second_article(date, match, language)
        if not match["hour"]:
            return date + _pause(match)
        if match["zone"] and _is_in_the_local_zone(match):
            time = read_clock(language, int(match["hour"]), int(match["minute"]))
            return f"{date} {phrases.at_time} {time}"
        time = read_clock(language, int(match["hour"]), int(match["minute"]), match["second"])
        return f"{date} {phrases.at_time} {time}{read_zone(match)}"

    def read_zone(match: Match) -> str:
        zone = " UTC" if match["zone"] else ""
        if match["hours"] and (int(match["hours"]) or int(match["minutes"] or 0)):
            zone += f" {phrases.plus if match['zone'][0] == '+' else phrases.minus}"
            parts = [int(part) for part in (match["hours"], match["minutes"] or 0) if int(part)]
            zone += "".join(f" {grammar.cardinal(part)}" for part in parts)
        return zone

    def read_numeric(match: Match) -> str | None:
        first, second, year = int(match[1]), int(match[3]), match[4]
        cued = _is_announced(match, language) or (language.formats.bare_dates and first > 12)
        two_digit_form = len(match[1]) == len(match[3]) == 2
        if word_before(match) in language.cues.version or (not year and not cued):
            return None
        no_range = first > second or "0" in (match[1][0], match[3][0])
        dashed = match[2] == "-" and two_digit_form and no_range and _is_announced(match, language)
        marked = match[2] == "/" or (dashed and language.formats.bare_dates)
        if not year and (not marked or word_after(match) == (phrases.of or None)):
            return None
        counted = word_after(match).lower() not in {"", *language.tables.function_words}
        is_proper = re.fullmatch(r"[1-9]/[2-9]", match[0]) and first < second
        if is_proper and not counted and word_before(match) in language.cues.date_or_fraction:
            return f"{first} {language.tables.symbols['/']} {second}"
        measures = counted or word_before(match) in language.cues.weak_date  # "reduce by 1/2"
        if not year and measures and re.fullmatch(FRACTION, match[0]):
            return None
        if year and len(year) == 2 and match[2] != "/" and not (cued or two_digit_form):
            return None
        is_short = year and len(year) == 2 and match[2] == "." and not two_digit_form
        if is_short and any(cue in text_before(match).lower() for cue in language.cues.version):
            return None  # "die Versionen 4.3.0 bis 4.3.16"
        day, month = (second, first) if grammar.month_first else (first, second)
        date = read_date(language, day, month, year, text_before(match))
        date = date or (read_date(language, month, day, year, text_before(match)) if year else None)
        return date and _without_second_article(date, match, language) + _pause(match)

    def read_dotted(match: Match) -> str | None:
        """Read "am 3.5.", which without its cue may be a decimal that ends a sentence."""
        if not ((match[3] and _is_announced(match, language)) or is_bare_dotted_date(match)):
            return None
        date = read_date(language, int(match[1]), int(match[2]), before=text_before(match))
        return date and with_full_stop(date, match)

    def is_bare_dotted_date(match: Match) -> bool:
        """Tell a date such as "02.03" from a decimal or a time.

        A decimal has no leading zero and no final dot, and a time has cue words of its own.
        """
        cues, following = language.cues, word_after(match).lower()
        if not language.formats.dotted_dates or len(match[1] + match[2]) < 4:
            return False
        if word_before(match) in cues.clock | cues.version:
            return False
        if match[3] and not is_last(match):
            return True
        if following not in {"", *language.tables.function_words}:
            return False
        padded = match[1][0] == "0" and cues.weak_clock.isdisjoint(words_around(match, 8, 3))
        return padded or (
            _is_announced(match, language) and not re.match(r" ?[^\w .,;:!?)]", text_after(match))
        )

    def read_day_or_year(match: Match) -> str:
        name = language.month_names[language.month_numbers[lower_case(match[2])] - 1]
        return f"{read_whole(match[1], language)} {name} {read_whole(match[3], language)}"

    if language.dotted_ordinals:
        yield Rule(
            rf"{START}({_DAY}\.) ?((?:1[0-2]|0?[1-9])\.) (?={_YEAR}{END})", r"\1\2", r"\. [12]\d{3}"
        )
        yield Rule(rf"{START}(\d\d?)\.(\d\d?)(?:(\.)(?!\d)|{END})", read_dotted, r"\d\.\d")
    month = any_of(language.short_forms(language.month_numbers) + language.month_names)
    yield Rule(  # a listing's "14 Jun 3 2024", where 14 is a size
        rf"{START}\d+(?= {month} {_DAY} (?:{_YEAR}|\d\d:\d\d)\b)",
        lambda match: read_whole(match[0], language),
        r"\d \d",
    )
    yield Rule(  # in "21-Dec-12", either number may be the year
        rf"{START}(\d\d)-({month})-(\d\d){END}",
        read_day_or_year,
        r"\d-",
    )
    yield Rule(
        rf"{START}(?P<year>{_YEAR})(?P<mark>[-/])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)"
        r"(?:[-T ](?P<hour>[01]\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:[.,]\d+)?)?"
        r"(?P<zone>Z|[+-](?P<hours>[01]\d)(?::?(?P<minutes>\d\d))?)?(?! ?(?i:[ap]\.?m\b)))?"
        rf"{END}(?!-\d)",
        read_timestamp,
        "[-/]",
    )
    yield Rule(  # the offset of a time that has no date
        r"(?<=\d\d:\d\d:\d\d)(?:\.\d+)?(?P<zone>\+(?P<hours>[01]\d):(?P<minutes>\d\d))(?![\d:])",
        read_zone,
        r"\+\d\d:",
    )
    yield Rule(
        rf"{START}(?<!\d[-/])(\d\d?)([-/.])(\d\d?)"
        rf"(?:(?:\2|(?<=/\d)[ -]|(?<=/\d\d)[ -])({_YEAR}|(?<=[-/.])\d\d))?"
        rf"{END}(?![-/]\d)",
        read_numeric,
        r"[-/.]\d",
    )


def rules(language: Language) -> Iterator[Rule]:
    grammar, tables = language.grammar, language.tables
    formats, suffix = language.formats, f"(?:{language.formats.day})"
    joins = any_of([language.phrases.to, language.phrases.and_])
    days = rf"(?P<day>{_DAY}){suffix}(?: (?P<join>{joins}) (?P<last>{_DAY}){suffix})?"
    month = rf"(?P<month>(?i:{any_of(language.month_numbers)}))\b(?P<dot>\.)?"
    year = rf"(?:(?:{formats.month_to_year})(?P<year>{_YEAR}){END})?"

    short_month = any_of(language.short_forms(language.month_numbers))

    def month_of(match: Match) -> str | None:
        written = match["month"]
        sure = language.dotted_ordinals or match["dot"] or match.groupdict().get("year")
        if formats.bare_dates and match.groupdict().get("day"):
            sure = sure or _is_announced(match, language)
        if written in tables.also_words and not sure:
            return None
        return language.month_names[language.month_numbers[lower_case(written)] - 1]

    def read_named(match: Match, month_first: bool) -> str | None:
        name = month_of(match)
        if not name or (month_first and match["dot"] and match["month"] == name):
            return None
        if not month_first and word_before(match) in language.cues.label:
            return None
        day = grammar.day(int(match["day"]), text_before(match))
        if match["last"]:
            day += f" {match['join']} {grammar.day(int(match['last']), text_before(match))}"
        words = _with_year(language, grammar.date(day, name, month_first), match["year"])
        words = _without_second_article(words, match, language) + _pause(match)
        return with_full_stop(words, match)

    def read_month_and_year(match: Match) -> str | None:
        name = month_of(match)
        return name and f"{name} {grammar.year(int(match['year']))}"

    def read_lone_month(match: Match) -> str | None:
        written = match["month"]
        if written.lower() in tables.also_words:
            return None
        if written.isupper() and not re.search(r"[A-Z]{2}[ -]$", text_before(match)):
            return None  # an initialism, as in "the APR"
        return with_full_stop(month_of(match) or written, match)

    def names_an_era(match: Match) -> bool:
        """Say whether a number is a decade, as in "80s music" but not "a 30s delay"."""
        if re.match(r"(?:(?:,| \w{2,3}| &) |/)'?\d0s", text_after(match)):
            return True
        following = word_after(match).lower()
        return int(match[2]) >= 70 and following not in {"", *tables.function_words}

    def read_decade(match: Match) -> str | None:
        cues = language.cues.decade
        sure = match[1] or len(match[2]) == 4 or not cues or "'" in match[0]
        if not sure and not language.cues.duration.isdisjoint(words_around(match, 2, 1)):
            return None
        weakly_cued = int(match[2]) >= 50 and word_before(match) in language.cues.weak_decade
        continues = re.search(r"\d0s(?:(?:,| \w{2,3}| &) |/)$", text_before(match))
        if sure or weakly_cued or continues or word_before(match) in cues or names_an_era(match):
            return grammar.decade(int(match[2]))
        return None

    yield Rule(
        rf"{START}{days}(?:{formats.day_to_month}){month}{year}",
        lambda match: read_named(match, month_first=False),
        DIGIT,
    )
    yield Rule(
        rf"\b{month}(?:{formats.month_to_day}){days}{END}(?! ?[%°]){year}",
        lambda match: read_named(match, month_first=True),
        DIGIT,
    )
    yield Rule(rf"\b{month}(?:,? |-)(?P<year>{_YEAR}){END}", read_month_and_year, DIGIT)
    yield Rule(rf"\b(?P<month>{short_month})\b(?P<dot>\.)?", read_lone_month)
    yield Rule(rf"(')?{START}((?:[12]\d)?\d0){formats.decade}\b", read_decade, DIGIT)


def _is_in_the_local_zone(timestamp: Match) -> bool:
    """Say whether a timestamp's offset is the one that the system's zone has at that instant.

    A system in UTC has usually not been told its zone, as in a container, so it has no local one.
    """
    date = "{}-{:0>2}-{:0>2}".format(*timestamp.group("year", "month", "day"))
    time = "{}:{}{}".format(*timestamp.group("hour", "minute", "zone"))
    try:
        written = datetime.datetime.fromisoformat(f"{date}T{time}")
        local = written.astimezone()
    except (ValueError, OverflowError, OSError):  # no such day, or one that the system cannot place
        return False
    return local.utcoffset() == written.utcoffset() and local.tzname() != "UTC"


def _pause(date: Match) -> str:
    """Keep a date apart from a time after it, or "2000 9:30" would be heard as 2009."""
    return "," if re.match(r" \d", text_after(date)) else ""


def _is_announced(match: Match, language: Language) -> bool:
    word = word_before(match)
    return word in language.cues.date or word in language.weekday_names


def _with_year(language: Language, date: str, year: str | None) -> str:
    if not year:
        return date
    if len(year) == 2:
        return f"{date} {read_whole(year, language)}"
    return language.grammar.with_year(date, language.grammar.year(int(year)))


def _without_second_article(words: str, match: Match, language: Language) -> str:
    the = language.phrases.the
    return words.removeprefix(f"{the} ") if word_before(match) == the else words
