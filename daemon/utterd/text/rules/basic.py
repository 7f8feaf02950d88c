"""The rules for a language that has only CLDR's data: a number, its sign, and what it counts."""

import functools
import re

from utterd.text.languages.basic import Patterns, find_basic_language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import DIGIT, any_of, text_after
from utterd.text.rules.numerals import DOUBTFUL_DOT
from utterd.text.scan.characters import MINUS_SIGN

_SIGN = r"(?:(?:(?<![^\s(\[:=~\"\u2e80-\u9fff\u0e00-\u0e7f])|(?<=\.\.))(?<!\d )(?P<sign>[-–]))?"
_CLOCK = r"[0-3]?\d\.[0-5]\d"
_DATE = r"[0-3]?\d\.1?\d(?=\.)"
_ENDS_A_CLAUSE = re.compile(r"[.,;:!?)/]|$")
_STEM_CHARS = 4
_WORD_LIKE = "in ac ha mi st ft cal gal mol oz Pa".split()
_DOTS = {"az": " nöqtə ", "ia": " puncto ", "kl": " punktum ", "pt": " ponto ", "ro": " punct "}
"""CLDR has no word for a dot. eSpeak NG names the one in "1.2", except in these languages."""


@functools.lru_cache(32)
def rules(tag: str, literal: bool) -> list[Rule]:
    """Return a language's basic rules. With `literal`, only signs and decimals are read."""
    if not (language := find_basic_language(tag)):
        return []
    group = re.escape(language.group_mark) if language.group_mark in ".,'" else " "
    number = (
        rf"(?P<whole>[1-9]\d{{0,2}}(?:{group}\d{{3}})+(?!\d)|\d+)"
        rf"(?:[.,{DOUBTFUL_DOT}](?P<decimals>\d+))?"
    )
    clock_or_date = re.compile(f"{_CLOCK}|{_DATE}" if language.dotted_dates else _CLOCK)
    dot = _DOTS.get(language.locale.language, ".")
    counted = {} if literal else language.currencies | language.units
    leading = any_of(counted.keys() & {*language.currencies, "%"})
    stems = {
        word[:_STEM_CHARS]
        for symbol in ("°", "°C", "%", "kWh", "W", "mm", "km", "L")
        for pattern in language.units.get(symbol, {}).values()
        for word in pattern.replace("{0}", "").split()
        if len(word) >= _STEM_CHARS
    }

    def read(match: Match) -> str | None:
        symbol = match["leading"] or match["unit"]
        patterns: Patterns | None = counted[symbol] if symbol and _counts(match) else None
        rest = match["tail"] or "" if match["leading"] or not patterns else ""
        whole, decimals = re.sub(r"\D", "", match["whole"]), match["decimals"] or ""
        written = match.string[
            match.start("whole") : match.end("decimals" if decimals else "whole")
        ]
        is_amount = patterns or match["sign"] or text_after(match)[1:][:_STEM_CHARS] in stems
        is_amount = is_amount or not clock_or_date.match(match.string, match.start("whole"))
        if DOUBTFUL_DOT in written:
            written = f"{whole}{dot}{' '.join(decimals)}"
        elif decimals and is_amount and language.point:
            written = f"{whole} {language.point} {' '.join(decimals) if decimals[2:] else decimals}"
        written = (match["first"] or "") + written  # a unit may go before the whole range
        if match["sign"]:
            written = f"{language.minus} {written}" if language.minus else MINUS_SIGN + written
        if patterns:
            pattern = language.count(patterns, whole, decimals)
            if "{0}" not in pattern:  # Arabic's word for two minutes has no room for a sign
                pattern = patterns["other"] if match["sign"] or match["first"] else pattern
            return pattern.replace("{0}", written) + rest
        return written + rest

    unit = rf"(?P<tail> ?(?P<unit>{any_of(counted)})(?:(?<=[%°])|(?![a-zà-ɏа-џ\dA-Z/²³]))(?!:\w))?"
    pattern = (
        rf"{_SIGN}(?:(?<![\w$])(?<!\d )(?P<leading>{leading}) ?)?"
        rf"(?<![a-zA-Z\d])(?<!\d[.,:/])(?P<first>\d{{1,4}}[-–])?{number}(?![.,:/]?\d){unit}"
    )
    return [Rule(pattern, read, DIGIT)]


def _counts(match: Match) -> bool:
    """Tell a unit from a word that is spelt like one, such as Czech "s"."""
    unit = match["unit"]
    if match["leading"] or not unit.isalpha() or unit in ("V", "W"):
        return True
    if len(unit) > 1:
        return unit not in _WORD_LIKE
    is_apart = match["tail"].startswith(" ")
    return unit in "mglLAsh" and is_apart and bool(_ENDS_A_CLAUSE.match(text_after(match)))
