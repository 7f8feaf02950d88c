"""What French, Spanish and Italian share: how a number finds its noun, and fractions of a unit."""

import re
from abc import abstractmethod
from typing import ClassVar

from utterd.text.languages.cldr_grammar import CldrGrammar
from utterd.text.languages.grammar import Gender


class RomanceGrammar(CldrGrammar):
    joins: ClassVar[str]
    """A pattern for the words between two numbers that count the same thing."""
    and_: ClassVar[str]
    halves: ClassVar[tuple[str, str]]
    """The masculine and feminine words for "half"."""

    @abstractmethod
    def of(self, noun: str) -> str:
        """Put the preposition before a noun, as after millions and fractions."""

    def half(self, noun: str) -> str:
        return self.halves[self.gender(noun) == "feminine"]

    def gender(self, noun: str) -> Gender | None:
        """Return the noun's gender.

        In "1 ou 2 heures" the noun follows a second number. From there, only a feminine one counts.
        """
        if second := re.match(rf" (?:{self.joins}) \d+(?= )", noun):
            return "feminine" if super().gender(noun[second.end() :]) == "feminine" else None
        return super().gender(noun)

    def counted_fraction(
        self, whole: int, numerator: int, denominator: int, one: str, many: str
    ) -> str | None:
        """Say "a litre and a half" and "three quarters of a litre"."""
        part = self.half(one) if denominator == 2 else self.fraction(0, numerator, denominator)
        if not whole:
            return None if denominator == 2 else f"{part} {self.of(one)}"
        if " " in one:  # the part would stand too far from its number
            return None
        return f"{self.cardinal(whole, one)} {one if whole == 1 else many} {self.and_} {part}"
