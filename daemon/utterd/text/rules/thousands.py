"""Decides what the dot in "1.234 kWh" means, in regions that group thousands with a dot.

A person means 1234 by it, but a sensor means a little over one. A sensor prints no trailing zero
and a person writes no leading one, so either of those settles it. So does the way that the text's
other numbers are written. If nothing does, the dot is said as "dot". A number that counts things or
money, as in "12.345 Schritte", is always a whole number.
"""

import functools
import re
from collections.abc import Iterable
from typing import Literal

from utterd.text.languages import find_language
from utterd.text.languages.basic import find_basic_language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import any_of
from utterd.text.rules.numerals import DOUBTFUL_DOT
from utterd.text.rules.unit_names import unit_names
from utterd.text.spans import Edit

Meaning = Literal["decimals", "thousands"]

_NUMBER = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)+")
_EITHER = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_DECIMAL_POINT = re.compile(r"\d+\.\d+")
_REGIONAL = re.compile(r"\d+(?:\.\d{3})*,\d+|[1-9]\d{0,2}(?:\.\d{3}){2}")
_NEVER_THOUSANDS = re.compile(r"(?:\d\d\.\d{3}|\d\.\d\d[1-9]) ?[°º%]")  # a thermometer's 21.375
_CLOCK = re.compile(r"[012]?\d\.[0-5]\d ?[hut]\b")
_REST_OF_A_RANGE = r"(?P<range>(?: ?[-–] ?| [a-zà-ÿ]{1,4} )\d[\d.,]*)?"
_SPANS_OF_TIME = ("s", "min", "h", "d", "w", "wk", "mo", "y", "yr")


def rule(tag: str) -> Rule | None:
    """Return a rule for one text, or None where thousands are not grouped with a dot."""
    language = find_language(tag)
    marks = language.grammar if language else find_basic_language(tag)
    return _Dots(tag) if marks and marks.group_mark == "." else None


class _Dots(Rule):
    """Remembers what the dots of earlier sentences meant. Later ones may not have arrived yet."""

    def __init__(self, tag: str) -> None:
        self._unit = _unit_pattern(tag)
        self._meanings: set[Meaning] = set()

    def edits(self, text: str) -> list[Edit]:
        numbers = list(_NUMBER.finditer(text))
        self._meanings = set(filter(None, map(self._meaning, numbers))) or self._meanings
        edits = []
        for number in numbers:
            if _EITHER.fullmatch(number[0]) and self._unit.match(text, number.end()):
                meanings = {own} if (own := self._meaning(number)) else self._meanings
                if meanings != {"thousands"}:
                    mark = "," if meanings == {"decimals"} else DOUBTFUL_DOT
                    edits.append((number.end() - 4, number.end() - 3, mark))
        return edits

    def _meaning(self, number: Match) -> Meaning | None:
        """Return whether a number alone shows that its writer's dots mark thousands or decimals."""
        written, place = number[0], (number.string, number.start())
        if _REGIONAL.fullmatch(written):
            return "thousands"
        unit = self._unit.match(number.string, number.end())
        if not unit or not _DECIMAL_POINT.fullmatch(written):
            return None  # it may be a time, a date or a version
        if not _EITHER.fullmatch(written):
            return None if unit["range"] or _CLOCK.match(*place) else "decimals"
        if _NEVER_THOUSANDS.match(*place):
            return "decimals"
        return "thousands" if written.endswith("0") else None


@functools.lru_cache(32)
def _unit_pattern(tag: str) -> re.Pattern[str]:
    """Return what follows a measurement: a unit's symbol or name, or a price such as "€/L"."""
    names: dict[str, Iterable[str]] = {}
    currencies: Iterable[str] = ()
    if language := find_language(tag):
        units = unit_names(language)
        names = {symbol: [units[symbol].many] for symbol in units.symbols}
        currencies = [sign for each in language.tables.currencies for sign in each.signs.split()]
    elif basic := find_basic_language(tag):
        names = {
            symbol: [pattern.replace("{0}", "").strip() for pattern in patterns.values()]
            for symbol, patterns in basic.units.items()
        }
        currencies = basic.currencies
    # Days and years that are written out are counted, like any other things.
    counted = {name for symbol in _SPANS_OF_TIME for name in names.get(symbol, ())}
    spellings = {*names, *(name for each in names.values() for name in each)} - counted
    words = language.tables.function_words if language else frozenset()
    unit = any_of(spellings - words - {""})
    price = rf"{any_of(currencies)} ?/ ?(?:[lL]|kWh|kg|m³)"
    return re.compile(rf"{_REST_OF_A_RANGE} ?(?:[°º%]|(?:{unit}|{price})(?!\w))")
