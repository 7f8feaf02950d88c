"""What the rules for Japanese and Mandarin need from each language."""

from abc import ABC, abstractmethod
from typing import ClassVar

from utterd.text.languages.basic import find_basic_language

# As often part of a name (5G, 4K, 2B) or an English word as a unit.
_DOUBTFUL_UNITS = "B K J d w y t in ac mi st kn bar gal".split()


def pairs(table: str) -> dict[str, str]:
    """Read a table that is written as a key, its value, the next key and so on."""
    words = table.split()
    return dict(zip(words[::2], words[1::2], strict=True))


class Wording(ABC):
    """A reading may keep its digits. `number` gets each of those last, with the text around it."""

    code: ClassVar[str]
    comma: ClassVar[str]
    to: ClassVar[str]
    versus: ClassVar[str]
    minus: ClassVar[str]
    below_zero: ClassVar[str]
    subtract: ClassVar[str]
    dash: ClassVar[str]
    """Between numbers that are no range, score or sum, as in an address."""
    dot: ClassVar[str]
    per: ClassVar[str]
    fraction: ClassVar[str]
    weekday: ClassVar[str]
    """Has `{}` for the day's one character."""
    signs: ClassVar[dict[str, str]]
    punctuation: ClassVar[dict[str, str]]
    """Named only for a screen reader."""
    own_units: ClassVar[dict[str, str]]
    """Units and currencies that are not said as CLDR writes them. `{0}` is the number."""

    # Patterns.
    counters: ClassVar[str]
    """What shows that the number before it is an amount."""
    repeated_counters: ClassVar[str] = "(?!)"
    """Those that change a number's sound, so that both ends of a range need them."""
    before_code: ClassVar[str]
    before_score: ClassVar[str]
    after_score: ClassVar[str]
    after_date: ClassVar[str]
    before_minus: ClassVar[str]
    weekday_in_brackets: ClassVar[str]

    def __init__(self) -> None:
        basic = find_basic_language(self.code)
        assert basic
        self.units = self._table(basic.units) | {
            symbol: pattern for symbol, pattern in self.own_units.items() if symbol[0] not in "$¥£"
        }
        for symbol in _DOUBTFUL_UNITS:
            self.units.pop(symbol, None)
        self.currencies = self._table(basic.currencies) | {
            symbol: pattern for symbol, pattern in self.own_units.items() if symbol[0] in "$¥£"
        }

    @staticmethod
    def _table(patterns: dict[str, dict[str, str]]) -> dict[str, str]:
        return {
            symbol: forms["other"].replace(" ", "")
            for symbol, forms in patterns.items()
            if symbol[0] < "、"
        }

    @abstractmethod
    def digits(self, digits: str) -> str:
        """Read a code or a phone number, digit by digit."""

    @abstractmethod
    def clock(self, hour: int, minute: int, second: int, half: str) -> str:
        """Read a time of day. `half` is "a", "p" or nothing."""

    @abstractmethod
    def number(self, written: str, before: str, after: str) -> str:
        """Read digits that may have commas between thousands, and a decimal point."""
