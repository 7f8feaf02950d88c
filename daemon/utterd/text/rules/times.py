"""Times of day, and durations."""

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
    word_before,
    words_before,
)
from utterd.text.rules.numerals import count, read_whole

HALF_DAY = r"(?P<half>(?i:[ap](?:\.m\b\.?|m\b)))"
_HOUR = r"(?P<hour>[01]?\d|2[0-4])"
_SIXTY = r"[0-5]\d"


def read_clock(
    language: Language, hour: int, minute: int, second: str | None = None, half: str | None = None
) -> str:
    words = language.grammar.clock(hour, minute, half and f"{half[0].upper()}M")
    if second and int(second):
        words += f" {language.phrases.and_} {read_duration(language, [('s', second)])}"
    return words


def read_duration(language: Language, parts: list[tuple[str, str]]) -> str:
    """Read (unit, digits) pairs, leaving out those that are zero."""
    spoken = [(unit, int(digits)) for unit, digits in parts if int(digits)] or [(parts[-1][0], 0)]
    *most, last = (count(str(n), language.tables.units[unit], language) for unit, n in spoken)
    return f"{' '.join(most)} {language.phrases.and_} {last}" if most else last


def rules(language: Language) -> Iterator[Rule]:
    cues, tables = language.cues, language.tables
    spans = {unit: unit for unit in ("d", "h", "min", "s")} | {"m": "min"}
    spans |= {alias: unit for alias, unit in tables.unit_aliases.items() if unit in spans.values()}
    span = rf"(\d{{1,4}}) ?({any_of(spans)})(?![^\W\d])"

    no_unit_next = re.compile(rf"[.,;:!?)]|$| {any_of(tables.function_words)}\b")

    def read_with_half(match: Match) -> str:
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        words = read_clock(language, hour, minute, match["second"], match["half"])
        return with_full_stop(words, match) + " " * text_after(match)[:1].isalpha()

    def read_colons(match: Match) -> str | None:
        first, second, third = match.groups()
        nearby = {*words_before(match, 4), *re.findall(r"\w+", text_after(match).lower())[:2]}
        timed = word_before(match) not in cues.clock and not nearby.isdisjoint(cues.duration)
        if third and (timed or int(first) > 24):
            return read_duration(language, [("h", first), ("min", second), ("s", third)])
        if timed and (word_before(match) != "for" or int(first) > 24):
            return read_duration(language, [("min", first), ("s", second)])
        if int(first) > 24:
            return None
        return read_clock(language, int(first), int(second), third)

    def read_dotted(match: Match) -> str | None:
        """Read "klokken 8", and "14.30" unless a unit shows it to be a sensor's decimal."""
        cued = cues.clock.intersection(words_before(match, 2))
        no_unit = no_unit_next.match(text_after(match))
        if not (cued or (match["minute"] and no_unit)):
            return None
        return read_clock(language, int(match["hour"]), int(match["minute"] or 0), match["second"])

    def read_spans(match: Match) -> str | None:
        parts = [(spans[unit], digits) for digits, unit in re.findall(span, match[0])]
        if len({unit for unit, _ in parts}) < len(parts):
            return None
        return with_full_stop(read_duration(language, parts), match)

    def read_ratio(match: Match) -> str:
        return f" {language.phrases.to} ".join(read_whole(n, language) for n in match.groups())

    minutes = rf"(?:[:.](?P<minute>{_SIXTY})(?:[:.](?P<second>{_SIXTY}))?)?"
    yield Rule(rf"{START}{_HOUR}{minutes} ?{HALF_DAY}", read_with_half, DIGIT)
    yield Rule(rf"{START}(\d{{1,3}}):({_SIXTY})(?::({_SIXTY})(?:\.\d+)?)?{END}", read_colons, ":")
    if language.grammar.decimal_mark != ".":
        yield Rule(rf"{START}{_HOUR}{minutes}{END}", read_dotted, DIGIT)
    yield Rule(rf"{START}{span}(?:\.?,? ?{span})+\.?", read_spans, DIGIT)
    yield Rule(rf"{START}(\d{{1,4}}):(\d{{1,4}}){END}", read_ratio, ":")
