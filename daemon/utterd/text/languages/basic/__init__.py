"""Every language that has no folder: signs, decimals, units and money, all from CLDR.

Digits stay for eSpeak NG, which knows the numbers but drops a minus, misreads a sensor's decimal
point, and spells units out. Where CLDR lacks a word, the text is left as it is.
"""

import functools
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from utterd.text.languages import cldr
from utterd.text.tags import base_language, canonical_tag

if TYPE_CHECKING:
    from babel import Locale

Patterns = dict[str, str]
"""A unit's patterns, such as "{0} procent", by plural category."""

_RATES = "μg/m³ mg/m³ g/m³ W/m² mm/h mm/d L/min L/h m³/h kbit/s Mbit/s Gbit/s kB/s MB/s".split()


@dataclass(frozen=True, eq=False)
class BasicLanguage:
    locale: "Locale"
    group_mark: str
    minus: str | None
    point: str | None
    dotted_dates: bool
    """Whether "3.5." is a day and a month."""
    units: dict[str, Patterns] = field(default_factory=dict)
    currencies: dict[str, Patterns] = field(default_factory=dict)

    def count(self, patterns: Patterns, whole: str, decimals: str) -> str:
        """Return the pattern that agrees with a number."""
        return patterns.get(cldr.plural_category(self.locale, whole, decimals), patterns["other"])


@functools.lru_cache(32)
def find_basic_language(tag: str) -> BasicLanguage | None:
    from babel.numbers import get_group_symbol

    tag = canonical_tag(tag) or "und"
    if not (locale := cldr.find_locale(tag)):
        return None
    words = cldr.number_words(base_language(tag))
    minus, point = (words.minus_word(), words.decimal_word()) if words else (None, None)
    dotted_dates = str(locale.datetime_skeletons.get("Md")).endswith(".")
    return BasicLanguage(
        locale,
        get_group_symbol(locale),
        minus,
        point,
        dotted_dates,
        _units(locale),
        _currencies(locale),
    )


def _units(locale: "Locale") -> dict[str, Patterns]:
    units, local = {}, {}
    for symbol in cldr.UNITS:
        patterns = {
            category: pattern
            for category, pattern in cldr.unit_patterns(locale, symbol).items()
            if any(map(str.isalpha, pattern))
        }
        name = _without_number(patterns.get("other", ""))
        if name not in ("", symbol) and "°" not in name:
            units[symbol] = patterns
            for short in map(_without_number, cldr.unit_patterns(locale, symbol, "short").values()):
                is_a_word = any(short in pattern.split() for pattern in patterns.values())
                if _is_distinct(short.rstrip(".")) and not is_a_word:
                    local[short.rstrip(".").replace("⋅", "·")] = patterns
    spellings = {other: units[s] for other, s in cldr.UNIT_SPELLINGS.items() if s in units}
    return _rates(locale, units) | local | spellings | units


def _rates(locale: "Locale", units: dict[str, Patterns]) -> dict[str, Patterns]:
    """Build the compound units of sensors, for which CLDR has only the two parts."""
    rates = {}
    for rate in _RATES:
        unit, divisor = rate.split("/")
        if unit in units and (per := cldr.per_pattern(locale, divisor)):
            rates[rate] = {category: per.replace("{0}", p) for category, p in units[unit].items()}
    return rates


def _is_distinct(symbol: str) -> bool:
    """Tell a symbol such as "км" from one that may be a word: Russian "г" is grams or the year."""
    return len(symbol) > 2 or bool(re.fullmatch("[Ѐ-ӿ]{2}", symbol))


def _currencies(locale: "Locale") -> dict[str, Patterns]:
    """Return the common currencies and the country's own, by sign and by code."""
    from babel.core import get_global
    from babel.numbers import get_currency_symbol, get_territory_currencies

    likely = get_global("likely_subtags").get(locale.language, "")
    own = get_territory_currencies(locale.territory or likely.rpartition("_")[2])
    codes = cldr.CURRENCY_SIGNS | {code: code for code in [*cldr.CURRENCY_CODES, *own]}
    codes |= {get_currency_symbol(code, locale).rstrip("."): code for code in ["USD", *own]}
    shapes = locale._data["currency_unit_patterns"]
    names = {code: _currency_names(locale, code) for code in codes.values()}
    return {
        sign: {
            category: shapes.get(category, shapes["other"]).replace("{1}", name)
            for category, name in names[code].items()
        }
        for sign, code in codes.items()
        if names[code]["other"] != code
    }


def _currency_names(locale: "Locale", code: str) -> dict[str, str]:
    counted = locale._data["currency_names_plural"].get(code, {})
    return {"other": locale.currencies.get(code, code), **counted}


def _without_number(pattern: str) -> str:
    return pattern.replace("{0}", "").strip()
