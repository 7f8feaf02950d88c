"""What the rules ask of a language, beyond its tables.

`noun` is the text that a number counts, or that follows it, for languages that agree with it.
"""

from typing import Protocol


class Grammar(Protocol):
    decimal_mark: str
    group_mark: str
    month_first: bool
    dotted_ordinals: bool
    """Whether "3." can mean third."""
    singular_attributes: bool
    """Whether it is "a ten mile walk", not "a ten miles walk"."""
    digits_in_pairs: bool
    """Whether phone numbers are read as twenty, ninety-eight and so on."""

    def cardinal(self, number: int, noun: str = "") -> str:
        """Read a whole number under 10**15."""

    def digit(self, digit: int) -> str: ...

    def ordinal(self, number: int, noun: str = "") -> str: ...

    def year(self, year: int) -> str: ...

    def decade(self, first_year: int) -> str:
        """Read 80 or 1980."""

    def fraction(self, whole: int, numerator: int, denominator: int, noun: str = "") -> str: ...

    def clock(self, hour: int, minute: int, half: str | None) -> str:
        """`half` is "AM" or "PM", or None on the 24-hour clock."""

    def date(self, day: str, month: str, month_first: bool) -> str:
        """Join an ordinal and a month's name."""

    def looks_plural(self, word: str) -> bool:
        """Guess whether a lower-case word is something counted."""
