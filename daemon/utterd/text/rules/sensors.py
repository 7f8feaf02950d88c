"""Tidies numbers as programs print them, with floating-point noise or a negative zero."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.marked import Match, Rule
from utterd.text.rules.context import text_after
from utterd.text.rules.unit_names import unit_names

_DOUBLE_DIGITS = 10
_NOISE = re.compile(r"(\d{0,4}?)(?:0{4}|9{4})")


def rules(language: Language) -> Iterator[Rule]:
    units = unit_names(language)

    def read_long_decimal(match: Match) -> str | None:
        value, decimals = float(match[0]), match[1]
        unit = re.match(r" ?([^ .,;:!?)/]+)", text_after(match))
        measured = unit and units.find(unit[1]) and unit[1] not in language.tables.word_like_units
        noise = _NOISE.match(decimals)
        if len(decimals) < _DOUBLE_DIGITS:  # single precision, as in "22.700001", or just precise
            return (
                f"{value:.{len(noise[1])}f}"
                if noise and measured and noise[1].strip("09")
                else None
            )
        if noise:
            rounded = f"{value:.{len(noise[1])}f}"
            return rounded if float(rounded) else None
        return f"{value:.2f}" if measured and value >= 1 else None

    yield Rule(r"(?<![\d.,])\d{1,9}\.(\d{6,20})(?![\de]|\.\d)", read_long_decimal, r"\.\d{6}")
    yield Rule(r"(?<![^\s(:=])-(?=0(?:[.,]0+)?(?![.,:]?\d))", "", "-0")
