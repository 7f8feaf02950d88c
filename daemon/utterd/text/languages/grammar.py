"""What the rules ask of a language, beyond its tables.

A number agrees with what is around it. `noun` is the text that it counts, or that follows it, which
gives its gender. `before` is the text that leads up to it, which gives its case.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Literal

Gender = Literal["masculine", "feminine", "neuter"]
Case = Literal["nominative", "accusative", "dative", "genitive"]


class Grammar(ABC):
    decimal_mark: str = "."
    group_mark: str = ","
    month_first: bool = False
    """Whether the region writes 04/05 for April."""
    regional_phrases: Mapping[str, str] = {}
    regional_signs: Mapping[str, str] = {}
    """The currency, by its code, that a sign such as "$" stands for in the region."""

    @abstractmethod
    def cardinal(self, number: int, noun: str = "", before: str = "") -> str:
        """Read a whole number under 10**15."""

    @abstractmethod
    def ordinal(self, number: int, noun: str = "", before: str = "", suffix: str = "") -> str:
        """`suffix` is as written, since "1re" and "1.ª" show the gender themselves."""

    @abstractmethod
    def decade(self, first_year: int) -> str:
        """Read 80 or 1980."""

    @abstractmethod
    def fraction(self, whole: int, numerator: int, denominator: int, noun: str = "") -> str: ...

    @abstractmethod
    def clock(self, hour: int, minute: int, half: str | None) -> str:
        """`half` is "AM" or "PM", or None on the 24-hour clock."""

    @abstractmethod
    def looks_plural(self, word: str) -> bool:
        """Guess whether a word is something counted."""

    def looks_adverbial(self, word: str) -> bool:
        return False

    def plural_category(self, whole: str, decimals: str) -> str:
        """Return CLDR's category for a number's digits: "one" takes the singular."""
        return "one" if (whole, decimals) == ("1", "") else "other"

    def counted(self, amount: str, noun: str, before: str = "") -> str:
        """Join a number's words and what it counts."""
        return f"{amount} {noun}"

    def per(self, word: str, divisor: str) -> str:
        """Join the language's usual `word` for "per" and what an amount is divided by."""
        return f"{word} {divisor}"

    def counted_fraction(
        self, whole: int, numerator: int, denominator: int, one: str, many: str
    ) -> str | None:
        """Read a fraction with its unit, if the unit does not simply follow it."""
        return None

    def digit(self, digit: int) -> str:
        return self.cardinal(digit)

    def decimal_groups(self, digits: str) -> list[str]:
        """Cut what follows the decimal mark into the numbers that it is read as."""
        return list(digits)

    def phone_groups(self, groups: list[str]) -> list[list[str]]:
        """Cut a phone number into parts between pauses, and each part into the numbers to read."""
        return [list(group) for group in groups]

    def year(self, year: int) -> str:
        return self.cardinal(year)

    def day(self, day: int, before: str = "") -> str:
        """Read a day of the month."""
        return self.ordinal(day, before=before)

    def date(self, day: str, month: str, month_first: bool) -> str:
        return f"{day} {month}"

    def with_year(self, date: str, year: str) -> str:
        return f"{date} {year}"


def in_pairs(groups: list[str]) -> list[list[str]]:
    """Cut a phone number as Danes and the French do, if its groups allow it."""
    if any(len(group) % 2 for group in groups):
        return [list(group) for group in groups]
    digits = "".join(groups)
    return [[digits[start : start + 2]] for start in range(0, len(digits), 2)]
