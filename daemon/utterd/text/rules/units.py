"""Quantities: a number and its unit."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.languages.tables import Noun
from utterd.text.marked import Match, Rule
from utterd.text.rules.context import DIGIT, START, any_of, is_last, word_after, word_before
from utterd.text.rules.numerals import (
    FRACTION,
    SIGN,
    count,
    is_attribute,
    number_pattern,
    read_number,
    split_number,
    spoken_sign,
)
from utterd.text.rules.unit_names import UnitNames

_SCREEN_LINES = {"240", "360", "480", "720", "1080", "1440", "2160"}


def rules(language: Language) -> Iterator[Rule]:
    tables, names, number = language.tables, UnitNames(language), number_pattern(language)
    scales = any_of(scale for scale in tables.scales if len(scale) > 2)

    def read_divisor(written: str) -> str:
        symbol = written.lstrip("0123456789 ")
        amount = written.removesuffix(symbol).strip()
        unit = names.find(symbol) or Noun(symbol, symbol)
        return count(amount, unit, language) if amount else unit.one

    def read(match: Match) -> str | None:
        if not match["per"] and not _is_unit(match, language):
            return None
        unit = names[match["unit"]]
        divisors = re.findall(r"[^/()·]+", match["per"] or "")
        unit = names.per(unit, [read_divisor(divisor) for divisor in divisors])
        singular = match["gap"] == "-" or is_attribute(match, language)
        singular &= language.grammar.singular_attributes
        if match["scale"]:
            words = f"{count(match['amount'], tables.scales[match['scale']], language)} {unit.many}"
        else:
            words = count(match["amount"], unit, language, singular=singular)
        keeps_dot = match["dot"] and (is_last(match) or not word_after(match).islower())
        return spoken_sign(match["sign"], language) + words + "." * bool(keeps_dot)

    def read_height(match: Match) -> str:
        feet = f"{read_number(match[1], language)} {language.phrases.feet}"
        return f"{feet} {read_number(match[2], language)}"

    def read_inches(match: Match) -> str | None:
        if match.string.count('"', 0, match.start()) % 2:  # it closes a quotation
            return None
        singular = is_attribute(match, language)
        return count(match[1], tables.units["in"], language, singular=singular)

    def read_lone(match: Match) -> str | None:
        unit = names[match[2]]
        if match[1]:
            return f" {language.phrases.per} {unit.one}"
        return unit.one if word_before(match) == language.phrases.per else unit.many

    yield Rule(r"(?<=\d)/(?=\d+ ?mmHg)", f" {language.phrases.over} ", "mmHg")
    divisor = r"(?:\d{1,4} ?)?[^\W\d_]+[²³23]?"
    yield Rule(rf"""{START}(\d)' ?(\d\d?)(?:"|'')?(?!\w)""", read_height, "'")
    yield Rule(rf"""{START}({FRACTION}|{number})(?:"|'')""", read_inches, "[\"']")
    yield Rule(
        rf"{SIGN}{START}(?P<amount>{FRACTION}|{number})(?: (?P<scale>{scales}))?"
        rf"(?P<gap>[ -]?)(?P<unit>{any_of(names.symbols)})"
        rf"(?P<per>(?:/(?:{divisor}|\({divisor}·{divisor}\)))+)?"
        r"(?:(?<=[%°])|(?![\w'&]|\.[A-Z]\b))(?P<dot>\.(?!\.))?",
        read,
        DIGIT,
    )
    unmistakable = [
        s for s in ("kWh", "MWh", "kW", "km/h", "hPa", "°C", "°F", "m²", "m³") if names.find(s)
    ]
    yield Rule(rf"(/)?(?<![^\W_])({any_of(unmistakable)})(?!\w)", read_lone, "[WhP°²³]")


def _is_unit(match: Match, language: Language) -> bool:
    """Tell "15 A" from "seat 15A", and "5 in" from "1 in 5"."""
    unit, gap, following = match["unit"], match["gap"], word_after(match)
    function_word = following.lower() in language.tables.function_words
    if unit == "st" and match["amount"].endswith("1") and not gap:
        return False
    if unit in language.tables.word_like_units:
        if not gap or match["dot"] or "." in match["amount"]:
            return (
                unit != "in"
                or not following
                or following in ("of", "long", "wide", "tall")
                or not gap
            )
        if unit == "in":
            return following in ("of", "long", "wide", "tall", "deep", "thick") or is_last(match)
        return unit != "var" or is_last(match)
    if len(unit) > 1 or not unit.isalpha():
        return True
    if word_before(match) in language.cues.label or (gap == "-" and unit.isupper()):
        return False
    whole = split_number(match["amount"], language)[0]
    match unit:
        case "K":
            return bool(gap) or len(whole) == 4
        case "p":
            return not gap and whole not in _SCREEN_LINES
        case "B" | "S" | "J":
            return bool(gap) and not following.istitle()
        case "A" | "C" | "F" | "d" | "y" | "w" | "t":
            return not following.istitle() and (
                bool(gap) or function_word or unit != "d" or not following
            )
    return True
