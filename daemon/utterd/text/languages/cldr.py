"""What Unicode's CLDR knows of a language, through Babel and unicode-rbnf.

Both are imported only when a language needs them, which English and Danish do not.
"""

import functools
import re
from decimal import Decimal
from typing import TYPE_CHECKING

from utterd.text.tags import base_language

if TYPE_CHECKING:
    from babel import Locale
    from unicode_rbnf import RbnfEngine

UNITS = {
    symbol: f"{group}-{name}"
    for group, units in {
        "angle": "°:degree",
        "area": "cm²:square-centimeter m²:square-meter km²:square-kilometer ha:hectare ac:acre "
        "in²:square-inch ft²:square-foot yd²:square-yard mi²:square-mile",
        "concentr": "%:percent ‰:permille ppm:part-per-1e6 ppb:part-per-1e9 mol:mole "
        "mmol/L:millimole-per-liter mg/dL:milligram-ofglucose-per-deciliter",
        "digital": "bit:bit kbit:kilobit Mbit:megabit Gbit:gigabit B:byte kB:kilobyte MB:megabyte "
        "GB:gigabyte TB:terabyte PB:petabyte",
        "duration": "ns:nanosecond μs:microsecond ms:millisecond s:second min:minute h:hour d:day "
        "w:week y:year",
        "electric": "A:ampere mA:milliampere Ω:ohm V:volt",
        "energy": "J:joule kJ:kilojoule cal:calorie kcal:kilocalorie kWh:kilowatt-hour",
        "frequency": "Hz:hertz kHz:kilohertz MHz:megahertz GHz:gigahertz",
        "graphics": "px:pixel",
        "length": "nm:nanometer μm:micrometer mm:millimeter cm:centimeter m:meter km:kilometer "
        "in:inch ft:foot yd:yard mi:mile nmi:nautical-mile",
        "light": "lx:lux lm:lumen",
        "mass": "μg:microgram mg:milligram g:gram kg:kilogram t:tonne oz:ounce lb:pound st:stone",
        "power": "mW:milliwatt W:watt kW:kilowatt MW:megawatt GW:gigawatt",
        "pressure": "Pa:pascal hPa:hectopascal kPa:kilopascal bar:bar mbar:millibar "
        "atm:atmosphere mmHg:millimeter-ofhg inHg:inch-ofhg psi:pound-force-per-square-inch",
        "speed": "km/h:kilometer-per-hour m/s:meter-per-second mph:mile-per-hour kn:knot",
        "temperature": "°C:celsius °F:fahrenheit K:kelvin",
        "torque": "Nm:newton-meter",
        "volume": "mL:milliliter cL:centiliter dL:deciliter L:liter gal:gallon "
        "cm³:cubic-centimeter m³:cubic-meter ft³:cubic-foot",
    }.items()
    for symbol, _, name in (unit.partition(":") for unit in units.split())
}
"""CLDR's name for each international symbol."""

UNIT_SPELLINGS = {"l": "L", "ml": "mL", "cl": "cL", "dl": "dL", "° C": "°C", "° F": "°F"}
UNIT_SPELLINGS["°\N{CYRILLIC CAPITAL LETTER ES}"] = "°C"
CURRENCY_SIGNS = dict(
    zip(
        "€ $ £ ¥ ₹ ₽ ₩ ₺ ₴ ₪ R$ ₧ ₦ ฿ ₱ ₫ ₡ ₲ ₸ ₾ ₼ ₮ ₭ ₵ ֏ ৳".split(),
        "EUR USD GBP JPY INR RUB KRW TRY UAH ILS BRL ESP NGN THB PHP VND CRC PYG KZT GEL AZN MNT "
        "LAK GHS AMD BDT".split(),
        strict=True,
    )
)
CURRENCY_CODES = "EUR USD GBP CHF JPY CNY CAD AUD DKK NOK SEK PLN CZK".split()

_WORD = r"[^\s\d.,・-]+"


@functools.lru_cache(32)
def find_locale(tag: str) -> "Locale | None":
    """Return the region's data, or else the language's."""
    from babel import Locale, localedata

    names = (tag.replace("-", "_"), base_language(tag))
    return next((Locale.parse(name) for name in names if localedata.exists(name)), None)


def unit_patterns(locale: "Locale", symbol: str, length: str = "long") -> dict[str, str]:
    """Return a unit's patterns, such as "{0} Tage", by plural category. There may be none."""
    # Babel's public function would quietly give the symbol where the language has no name.
    patterns = locale._data["unit_patterns"].get(UNITS[symbol], {}).get(length, {})
    return {
        category: " ".join(pattern.split())
        for category, pattern in patterns.items()
        if category != "per"
    }


def per_pattern(locale: "Locale", symbol: str) -> str | None:
    """Return how to divide by a unit, such as "{0} pro Stunde", if that is done in words."""
    patterns = locale._data["unit_patterns"].get(UNITS[symbol], {}).get("long", {})
    pattern = patterns.get("per", "/")
    return None if "/" in pattern else " ".join(pattern.split())


def plural_category(locale: "Locale", whole: str, decimals: str = "") -> str:
    return str(locale.plural_form(Decimal(f"{whole[-15:] or 0}.{decimals[:15]}".rstrip("."))))


class NumberWords:
    """A language's whole numbers in words, in each form that CLDR has rules for."""

    def __init__(self, engine: "RbnfEngine") -> None:
        self._engine = engine

    def spell(self, number: int, form: str = "numbering") -> str:
        """Spell a number in a form such as `numbering-year`, `cardinal-feminine` or `ordinal-n`."""
        return _plain(self._engine.format_number(number, ruleset_names=[f"spellout-{form}"]).text)

    def minus_word(self) -> str | None:
        return self._shared_word(Decimal(-7), [], [7])

    def decimal_word(self) -> str | None:
        """Return the word for the decimal mark, in a language that has one."""
        # The library reads some languages' decimals as zero, but has the word before them right.
        word = self._shared_word(Decimal("7.8"), [7], [8, 0])
        return word or self._shared_word(Decimal("7.8"), [7], [8], rf"{_WORD} {_WORD}")

    def _shared_word(
        self, number: Decimal, starts: list[int], ends: list[int], shape: str = _WORD
    ) -> str | None:
        """Return what stands in a number between the words for two others."""
        from unicode_rbnf.engine import NoRuleForNumberError

        try:
            texts = self._engine.format_number(number).text_by_ruleset
        except NoRuleForNumberError:  # some languages have no rule for a minus or for decimals
            return None
        for ruleset, text in texts.items():
            form = ruleset.removeprefix("spellout-")
            if form.startswith(("numbering", "cardinal")):
                start, end = (
                    "|".join(re.escape(self.spell(n, form)) for n in ns) for ns in (starts, ends)
                )
                if word := re.fullmatch(rf"(?:{start}) ?({shape}) ?(?:{end})", _plain(text)):
                    return word[1]
        return None


def _plain(words: str) -> str:
    return words.replace("\xad", "").replace("\u200b", "")


@functools.lru_cache(32)
def number_words(language_code: str) -> NumberWords | None:
    from unicode_rbnf import RbnfEngine

    if language_code not in RbnfEngine.get_supported_languages():
        return None
    return NumberWords(RbnfEngine.for_language(language_code))
