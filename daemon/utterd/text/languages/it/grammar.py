"""Italian numbers, times and dates."""

import re

from utterd.text.languages.cldr_grammar import first_word, on_24_hour_clock
from utterd.text.languages.grammar import Gender
from utterd.text.languages.romance import RomanceGrammar

_FEMININE = re.compile(
    r"(?:a|[sgz]ione|tà|trice|udine|luce|notte|chiave|parte|classe|fase|serie|foto|auto|radio|mano"
    r"|rete|parete|immagine|canzone|voce|nave|torre|e?mail|frase|stagione|noce|base|\bore|settimane|volte|luci)$"
)
_MASCULINE = re.compile(
    r"(?:programma|sistema|problema|tema|clima|pianeta|schema|wattora|ampereora)$"
)
_RATES = (
    dict.fromkeys("secondo minuto giorno mese litro chilogrammo chilowattora".split(), "al ")
    | dict.fromkeys(("ora", "anno"), "all'")
    | dict.fromkeys(("settimana", "notte", "persona"), "a ")
)
_IMPURE_START = re.compile(r"s[^aeiouàèéìòù]|[zxy]|gn|ps")


class Italian(RomanceGrammar):
    code = "it"
    joins, and_, halves = "a|e|o|su", "e", ("mezzo", "mezza")
    not_nouns = frozenset(
        "di del della dei a al alla e ed o in nel nella su sul per con da dal che è sono ha il la "
        "lo le non si più meno ma ancora fino circa virgola percento sta era alle dalle".split()
    )

    def gender_of(self, word: str) -> Gender:
        return "feminine" if _FEMININE.search(word) and not _MASCULINE.search(word) else "masculine"

    def cardinal(self, number: int, noun: str = "", before: str = "") -> str:
        """Read a whole number. Only 1 agrees with its noun: "ventuno" may stand before any."""
        if number == 1 and re.search(r"(?i)\bdal $", before) and re.match(r" al(?: |l')", noun):
            return self.day(1)
        gender = self.gender(noun) if number == 1 else None
        if gender == "feminine" or (
            number == 1 and not gender and re.search(r"(?i)(?:all'|\b(?:d?al)?le )$", before)
        ):
            return "una"
        is_short = gender and not _IMPURE_START.match(first_word(noun).lower())
        return "un" if is_short else self.spell(number)

    def counted(self, amount: str, noun: str, before: str = "") -> str:
        takes_di = re.search(r"ili(?:on[ei]|ard[oi])$", amount) and not noun.startswith(
            ("per", "mili")
        )
        return f"{amount} {self.of(noun) if takes_di else noun}"

    def per(self, word: str, divisor: str) -> str:
        preposition = _RATES.get(first_word(divisor))
        return preposition + divisor if preposition else super().per(word, divisor)

    def of(self, noun: str) -> str:
        return "d'ora" if noun == "ora" else f"di {noun}"

    def ordinal(self, number: int, noun: str = "", before: str = "", suffix: str = "") -> str:
        is_feminine = suffix in ("ª", "a") or (
            suffix in ("", "°", "^") and self.gender(noun) == "feminine"
        )
        return self.spell(number, f"ordinal-{'feminine' if is_feminine else 'masculine'}")

    def day(self, day: int, before: str = "") -> str:
        return "primo" if day == 1 and not before.endswith("'") else self.spell(day)

    def fraction(self, whole: int, numerator: int, denominator: int, noun: str = "") -> str:
        if denominator == 2:
            return f"{self.spell(whole)} e {self.half(noun)}" if whole else self.half(noun)
        part = self.spell(denominator, f"ordinal-masculine{'-plural' * (numerator > 1)}")
        words = f"{self.spell(numerator, 'cardinal-masculine')} {part}"
        return f"{self.spell(whole)} e {words}" if whole else words

    def clock(self, hour: int, minute: int, half: str | None) -> str:
        hour = on_24_hour_clock(hour, half)
        hours = "una" if hour == 1 else self.spell(hour)
        return f"{hours} e {self.spell(minute)}" if minute else hours + " zero" * (not hour)

    def looks_plural(self, word: str) -> bool:
        return word.endswith(("i", "e")) and word not in self.not_nouns


def for_region(region: str) -> Italian:
    return Italian(region)
