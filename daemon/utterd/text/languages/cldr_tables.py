"""Fills in a language's calendar, units and currencies from CLDR. Its own entries come first."""

from typing import Any

from babel import Locale
from babel.numbers import get_currency_name

from utterd.text.languages import cldr

_PREFIXES = {
    "W": "m k M G T",
    "V": "μ m k M",
    "A": "μ m",
    "Ω": "k M",
    "J": "k M G",
    "cal": "k M G",
    "Hz": "m k M G",
    "Pa": "m h k M",
    "bar": "m c",
    "mol": "μ m",
    "B": "k M G T P E Z Y Ki Mi Gi Ti Pi Ei Zi Yi",
}
_ALIASES = {"ug": "μg", "KB": "kB", "kmh": "km/h", **cldr.UNIT_SPELLINGS}


def fill_from_cldr(document: dict[str, Any], language_code: str) -> None:
    locale = cldr.find_locale(language_code)
    assert locale
    months = _calendar(locale.months["format"], document.get("months", []))
    weekdays = _calendar(locale.days["format"], document.get("weekdays", []))
    document |= {"months": months, "weekdays": weekdays}
    # Nothing tells which abbreviations are words too, as Spanish "mar" is, so each needs a date.
    shorts = [short.lower() for row in months + weekdays for short in row.split()[1:]]
    document["also_words"] = " ".join([*shorts, document.get("also_words", "")])
    document["units"] = _units(locale) | document.get("units", {})
    document["unit_aliases"] = _ALIASES | document.get("unit_aliases", {})
    own = document.setdefault("currencies", [])
    taken = {sign for signs, *_ in own for sign in signs.split()}
    for code in sorted({*cldr.CURRENCY_CODES, *cldr.CURRENCY_SIGNS.values()} - taken):
        signs = [sign for sign, meant in cldr.CURRENCY_SIGNS.items() if meant == code]
        own.append(
            [" ".join([code, *signs]), *(get_currency_name(code, n, locale) for n in (1, 2))]
        )


def _calendar(names: Any, own_rows: list[str]) -> list[str]:
    wide, short = names["wide"], names["abbreviated"]
    own = {name: shorts for name, *shorts in map(str.split, own_rows)}
    rows = ([wide[key], short[key].rstrip("."), *own.get(wide[key], [])] for key in sorted(wide))
    return [" ".join(dict.fromkeys(row)) for row in rows]


def _units(locale: Locale) -> dict[str, list[str]]:
    units = {}
    for symbol in cldr.UNITS:
        if patterns := cldr.unit_patterns(locale, symbol):
            forms = (patterns.get(category, patterns["other"]) for category in ("one", "other"))
            units[symbol] = [
                *(f.replace("{0}", "").strip() for f in forms),
                _PREFIXES.get(symbol, ""),
            ]
    return units
