"""Dutch numbers, times and dates."""

from utterd.text.languages.cldr_grammar import CldrGrammar, on_24_hour_clock

_NOT_PLURAL = frozenset("en is als was dus sinds tussen binnen boven buiten tegen toen een".split())


class Dutch(CldrGrammar):
    code = "nl"

    def cardinal(self, number: int, noun: str = "", before: str = "") -> str:
        if number == 1:
            return "één"  # without its accents it is the article
        thousands, rest = divmod(number, 1000)
        if 1100 <= number < 2000:
            return self.year(number)
        if thousands and rest and number < 10**6:  # as it is written, and engines stress it better
            return f"{self.spell(1000 * thousands)} {self.cardinal(rest)}"
        return self.spell(number)

    def ordinal(self, number: int, noun: str = "", before: str = "", suffix: str = "") -> str:
        return self.spell(number, "ordinal")

    def day(self, day: int, before: str = "") -> str:
        return self.cardinal(day)

    def year(self, year: int) -> str:
        century, rest = divmod(year, 100)
        if not 11 <= century <= 19:
            return self.cardinal(year)
        return f"{self.spell(century)}honderd {self.cardinal(rest) if rest else ''}".strip()

    def fraction(self, whole: int, numerator: int, denominator: int, noun: str = "") -> str:
        if denominator == 2:
            if whole:
                return "anderhalf" if whole == 1 else f"{self.cardinal(whole)} en een half"
            return "een half" if noun.split()[:1] in ([], ["uur"], ["jaar"]) else "een halve"
        part = "kwart" if denominator == 4 else self.ordinal(denominator)
        words = f"{'een' if numerator == 1 else self.cardinal(numerator)} {part}"
        return f"{self.cardinal(whole)} en {words}" if whole else words

    def clock(self, hour: int, minute: int, half: str | None) -> str:
        hours = f"{self.cardinal(on_24_hour_clock(hour, half))} uur"
        return f"{hours} {self.cardinal(minute)}" if minute else hours

    def looks_plural(self, word: str) -> bool:
        return word.endswith(("en", "s")) and word not in _NOT_PLURAL


def for_region(region: str) -> Dutch:
    return Dutch(region)
