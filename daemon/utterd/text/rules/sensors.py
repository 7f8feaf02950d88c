"""Tidies what sensors and templates print: long decimals, missing values and raw states."""

import math
import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.arithmetic import in_equation
from utterd.text.rules.context import (
    any_of,
    text_after,
    text_before,
    word_after,
    word_before,
    words_around,
)
from utterd.text.rules.unit_names import unit_names

_LONG_DECIMALS = 10
_DIGITS_OF_A_DOUBLE = range(15, 18)
_NOISE = re.compile(r"(\d{0,4}?)(?:0{4}|9{4})")
_RECURRING = re.compile(r"\d{0,2}([1-8])\1{3,}\d{0,2}")
_CONSTANTS = (math.pi, math.tau, math.e, math.sqrt(2), (1 + math.sqrt(5)) / 2)
_MISSING = r"[Uu]navailable|[Uu]nknown|None|none|null|nan|NaN|undefined"
_SPANS_OF_TIME = ("s", "min", "h", "d", "w", "mo", "y")


def rules(language: Language) -> Iterator[Rule]:
    yield from _decimal_rules(language)
    yield Rule(r"(?<![^\s(:=])-(?=0(?:[.,]0+)?(?![.,:]?\d))", "", "-0")
    yield from _missing_value_rules(language)
    states = language.tables.states
    # "Sunny" may be a name, but "Partlycloudy" can only be a state.
    states = states | {s.capitalize(): said for s, said in states.items() if len(s) > 10}
    state = any_of(states)
    yield Rule(rf"(?<![\w./-]){state}(?![\w/-]|\.\w)", lambda m: states[m[0]], "|".join(states))


def _decimal_rules(language: Language) -> Iterator[Rule]:
    tables, units, mark = language.tables, unit_names(language), language.grammar.decimal_mark
    signs = any_of(sign for currency in tables.currencies for sign in currency.signs.split())
    currencies = any_of(name for each in tables.currencies for name in (each.one, each.many))
    symbols = set(units.symbols) - tables.word_like_units - tables.ambiguous_units
    unit_next = re.compile(rf" ?(?:[%°]|{any_of(symbols | _names(language, symbols))}(?!\w))")
    money_next = re.compile(rf" ?(?:{signs}|{currencies})(?!\w)")
    money_before = re.compile(rf"(?<!\w){signs} ?-?$")

    def places_to_keep(match: Match, value: float) -> int | None:
        """Return None where the writer may mean every digit."""
        decimals, after = match[2], text_after(match)
        is_money = money_next.match(after) or money_before.search(text_before(match))
        measured = is_money or unit_next.match(after)
        noise = _NOISE.match(decimals)
        usual = 2 if value >= 0.1 else len(decimals) - len(decimals.lstrip("0")) + 2
        if len(decimals) < _LONG_DECIMALS:  # single precision, as in "22.700001", or just precise
            if measured and noise and noise[1].strip("09"):
                return max(len(noise[1]), 2 * bool(is_money))
            return usual if measured and _RECURRING.fullmatch(decimals) else None
        if is_money:
            return usual
        if noise and round(value, len(noise[1])):
            return len(noise[1])
        is_computed = len((match[1] + decimals).lstrip("0")) in _DIGITS_OF_A_DOUBLE
        return usual if measured or (is_computed and not is_exact(match, value)) else None

    def is_exact(match: Match, value: float) -> bool:
        is_constant = any(math.isclose(value, constant) for constant in _CONSTANTS)
        is_cued = not language.cues.exact.isdisjoint(words_around(match, 8, 4))
        return is_constant or is_cued or in_equation(match)

    def read(match: Match) -> str | None:
        value = float(f"{match[1]}.{match[2]}")
        places = places_to_keep(match, value)
        return None if places is None else f"{value:.{places}f}".replace(".", mark)

    yield Rule(
        rf"(?<![\d.,])(?<!\d:)(\d{{1,9}})[.{mark}](\d{{6,20}})(?![\de]|\.\d)", read, r"[.,]\d{6}"
    )
    yield Rule(
        r"(?<![\w.])[1-9]\.\d{13,16}(?=e[-+]\d)", lambda m: f"{float(m[0]):.3g}", r"\de[-+]\d"
    )


def _missing_value_rules(language: Language) -> Iterator[Rule]:
    """Drop the unit that a template prints after a value that is not there."""
    tables, cues, units = language.tables, language.cues, unit_names(language)
    signs = {sign for currency in tables.currencies for sign in currency.signs.split()}
    symbols = set(units.symbols) - tables.word_like_units - tables.ambiguous_units
    symbols -= tables.function_words
    names = _names(language, symbols) | {currency.many for currency in tables.currencies}
    spans = _names(language, symbols.intersection(_SPANS_OF_TIME))
    before_a_value = cues.link | cues.clock | cues.countdown | cues.lasting

    def read(match: Match) -> str | None:
        value, unit, following = match[1], match[2], word_after(match)
        stands_as_a_value = word_before(match) in before_a_value or text_before(match)[-2:] == ": "
        may_be_prose = unit in spans or (unit in names and value.lower() in ("unknown", "none"))
        may_be_prose |= unit in names and value == "undefined"
        if may_be_prose and (not stands_as_a_value or following == (language.phrases.of or None)):
            return None  # "unknown degrees of freedom"
        is_short = unit.isalpha() and len(unit) == 1
        if is_short and following and following not in tables.function_words:
            return None  # "an unknown C compiler"
        return value

    yield Rule(
        rf"\b({_MISSING})(?: |(?=\W))({any_of(symbols | names | signs)})(?:/[^\W\d]+[²³]?)?"
        r"(?![\w'-]|\.\w)(?! ?\d)",
        read,
        _MISSING,
    )
    yield Rule(rf"(?<!\w)[$£€] ?(?=(?:{_MISSING})\b)", "", "[$£€]")


def _names(language: Language, symbols: set[str]) -> set[str]:
    units = unit_names(language)
    return {name for symbol in symbols for name in (units[symbol].one, units[symbol].many)}
