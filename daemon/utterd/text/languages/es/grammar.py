"""Spanish numbers, which shorten before a masculine noun and agree even in their hundreds."""

import re

from utterd.text.languages.cldr_grammar import first_word, last_words
from utterd.text.languages.grammar import Gender
from utterd.text.languages.romance import RomanceGrammar

_FEMININE = re.compile(
    r"(?:a|noche|tarde|llave|calle|clase|parte|fase|fuente|serie|foto|mano|moto|radio|frase|torre"
    r"|leche|base|umbre|nube|carne|nave|sede|clave|gente|corriente|superficie|especie)s?$"
    r"|(?:[csx]i[oó]n|[dt]ad|tud|mujer|red|pared|señal|flor|ley|piel)(?:es)?$"
    r"|(?:ve|lu|vo|nue)(?:z|ces)$|imagen$|imágenes$|orden$|órdenes$"
)
_MASCULINE = re.compile(
    r"(?:día|mapa|programa|sistema|problema|tema|idioma|clima|planeta|sofá|diagrama|aroma)s?$"
)
_ENVELOPE = re.compile(r" sobre(?: (?:de|del|con|en|y|para|por|al|grande|pequeño)\b|[.,;:)]|$)")
"""Matches "sobre" where it is the noun, and not the preposition."""
_PESO_REGIONS = {"AR", "CL", "CO", "CU", "DO", "MX", "UY"}
_UNSTRESSED = str.maketrans("éó", "eo")


class Spanish(RomanceGrammar):
    code = "es"
    joins, and_, halves = "a|y|o|de", "y", ("medio", "media")
    not_nouns = frozenset(
        "de del a al y e o u en por para con sin que es son está están estaba era fue ha han hay "
        "se no el la los las más menos entre sobre hasta desde como cada ahora ya tiene sigue "
        "coma".split()
    )

    def __init__(self, region: str) -> None:
        super().__init__(region)
        if self.decimal_mark == ".":
            self.regional_phrases = {"point": "punto"}
        if region in _PESO_REGIONS:
            self.regional_signs = {"$": "MXN"}

    def spell(self, number: int, form: str = "numbering") -> str:
        return super().spell(number, form).replace("octingésim", "octingentésim")  # CLDR's slip

    def gender(self, noun: str) -> Gender | None:
        return "masculine" if _ENVELOPE.match(noun) else super().gender(noun)

    def gender_of(self, word: str) -> Gender:
        return "feminine" if _FEMININE.search(word) and not _MASCULINE.search(word) else "masculine"

    def cardinal(self, number: int, noun: str = "", before: str = "") -> str:
        if not self.gender(noun) and [w.lower() for w in last_words(before)[:1]] in (
            ["la"],
            ["las"],
        ):
            return self.spell(
                number, "cardinal-feminine" if number <= 24 else "numbering"
            )  # an hour
        counts = number == 1 or self.looks_plural(first_word(noun)) or first_word(noun) == "mil"
        counts |= bool(re.match(rf" (?:{self.joins}) \d+ \w+s\b", noun))
        return super().cardinal(number, noun if counts or noun[:1] != " " else "")

    def counted(self, amount: str, noun: str, before: str = "") -> str:
        takes_de = re.search(r"ill(?:ón|ones)$", amount) and not noun.startswith("por ")
        return f"{amount} {self.of(noun) if takes_de else noun}"

    def of(self, noun: str) -> str:
        return f"de {noun}"

    def ordinal(self, number: int, noun: str = "", before: str = "", suffix: str = "") -> str:
        gender = self.gender(noun)
        plural = "-plural" * suffix.endswith("s")
        if re.search("[ªa]", suffix) or (not suffix and gender == "feminine"):
            return self.spell(number, f"ordinal-feminine{plural}")
        is_short = suffix.endswith("er") or (gender == "masculine" and not plural)
        return self.spell(number, f"ordinal-masculine{'-adjective' if is_short else plural}")

    def day(self, day: int, before: str = "") -> str:
        return "primero" if day == 1 else self.spell(day)

    def date(self, day: str, month: str, month_first: bool) -> str:
        return f"{day} de {month}"

    def with_year(self, date: str, year: str) -> str:
        return f"{date} de {year}"

    def fraction(self, whole: int, numerator: int, denominator: int, noun: str = "") -> str:
        if denominator == 2:
            words = self.half(noun)
        elif part := self._part(denominator):
            words = f"{self.spell(numerator, 'cardinal-masculine')} {part}{'s' * (numerator > 1)}"
        else:
            words = f"{self.spell(numerator)} sobre {self.spell(denominator)}"
        form = "cardinal-feminine" if self.gender(noun) == "feminine" else "numbering"
        return f"{self.spell(whole, form)} y {words}" if whole else words

    def _part(self, denominator: int) -> str | None:
        """Name a fraction's part, if it has a name in common use."""
        if denominator <= 10 or denominator in (100, 1000):
            return "tercio" if denominator == 3 else self.ordinal(denominator)
        if denominator > 100:
            return None
        stem = self.spell(denominator).replace(" y ", "i").translate(_UNSTRESSED)
        return re.sub(r"a$|(?<=un)o$", "", stem) + "avo"

    def clock(self, hour: int, minute: int, half: str | None) -> str:
        hours = self.spell(hour, "cardinal-feminine")
        words = f"{hours} y {self.spell(minute)}" if minute else hours + " horas" * (not hour)
        return f"{words} {_part_of_day(hour, half)}" if half and 0 < hour <= 12 else words

    def looks_plural(self, word: str) -> bool:
        return word.endswith("s") and word not in self.not_nouns


def _part_of_day(hour: int, half: str) -> str:
    if hour == 12:
        return "de la noche" if half == "AM" else "del mediodía"
    return "de la mañana" if half == "AM" else "de la tarde" if hour < 9 else "de la noche"


def for_region(region: str) -> Spanish:
    return Spanish(region)
