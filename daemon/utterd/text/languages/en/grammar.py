"""English number words, times and dates."""

import re
from dataclasses import dataclass

from utterd.text.languages.grammar import Grammar

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety".split()
_SCALES = [(10**12, "trillion"), (10**9, "billion"), (10**6, "million"), (1000, "thousand")]
_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_PARTS = {2: ("half", "halves"), 4: ("quarter", "quarters")}
_PLURAL_WITHOUT_S = {"people", "children", "men", "women", "feet", "more", "fewer", "other"}
_SINGULAR_WITH_S = re.compile("ss$|us$|is$|^(?:was|has|as|does|its|series|news|shows|says|marks)$")


@dataclass
class English(Grammar):
    american: bool
    month_first: bool = False

    def cardinal(self, number: int, noun: str = "", before: str = "") -> str:
        if number < 20:
            return _SMALL[number]
        if number < 100:
            return _TENS[number // 10] + (f"-{_SMALL[number % 10]}" if number % 10 else "")
        size, name = next((scale for scale in _SCALES if number >= scale[0]), (100, "hundred"))
        count, rest = divmod(number, size)
        words = f"{self.cardinal(count)} {name}"
        if not rest:
            return words
        return f"{words}{' and ' if rest < 100 else ' '}{self.cardinal(rest)}"

    def ordinal(self, number: int, noun: str = "", before: str = "", suffix: str = "") -> str:
        def last_word(match: re.Match[str]) -> str:
            return _IRREGULAR_ORDINALS.get(match[0]) or re.sub("y$", "ie", match[0]) + "th"

        return re.sub(r"\w+$", last_word, self.cardinal(number))

    def year(self, year: int) -> str:
        century, rest = divmod(year, 100)
        if century < 10 or year % 1000 < 10:
            return self.cardinal(year)
        return f"{self.cardinal(century)} {self._pair(rest) if rest else 'hundred'}"

    def decade(self, first_year: int) -> str:
        return re.sub("y$", "ie", self.year(first_year or 2000)) + "s"

    def fraction(self, whole: int, numerator: int, denominator: int, noun: str = "") -> str:
        ordinal = self.ordinal(denominator).removeprefix("one ")
        one, many = _PARTS.get(denominator, (ordinal, f"{ordinal}s"))
        if numerator != 1:
            part = f"{self.cardinal(numerator)} {many}"
        else:
            part = f"{'one' if not whole else 'an' if one[0] == 'e' else 'a'} {one}"
        return f"{self.cardinal(whole)} and {part}" if whole else part

    def clock(self, hour: int, minute: int, half: str | None) -> str:
        if hour in (0, 24) and not minute:
            return "midnight"
        if not 1 <= hour <= 12:
            hour, half = hour % 12 or 12, "PM" if 12 < hour < 24 else "AM"
        words = [self.cardinal(hour), self._pair(minute) if minute else "", half or ""]
        return " ".join(filter(None, words)) + ("" if minute or half else " o'clock")

    def date(self, day: str, month: str, month_first: bool) -> str:
        if not month_first:
            return f"the {day} of {month}"
        return f"{month} {day}" if self.american else f"{month} the {day}"

    def with_year(self, date: str, year: str) -> str:
        return f"{date}{',' * self.month_first} {year}"

    def looks_plural(self, word: str) -> bool:
        return word in _PLURAL_WITHOUT_S or (word[-1:] == "s" and not _SINGULAR_WITH_S.search(word))

    def looks_adverbial(self, word: str) -> bool:
        return word.endswith("ly")

    def _pair(self, number: int) -> str:
        return f"oh {_SMALL[number]}" if number < 10 else self.cardinal(number)


def for_region(region: str) -> English:
    american = region in ("", "US", "CA", "PH")
    return English(american=american, month_first=american)
