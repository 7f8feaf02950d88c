"""A grammar whose separators, plurals and number words come from CLDR."""

import re
from typing import ClassVar

from babel.numbers import get_decimal_symbol, get_group_symbol

from utterd.text.languages import cldr
from utterd.text.languages.grammar import Gender, Grammar

_NEXT_WORD = re.compile(r" ?([^\W\d_]+)")


class CldrGrammar(Grammar):
    """A language adds what CLDR does not know: the gender of a noun, and how times are said."""

    code: ClassVar[str]
    not_nouns: ClassVar[frozenset[str]] = frozenset()
    """Words that often follow a number and are not what it counts."""

    def __init__(self, region: str) -> None:
        locale, words = cldr.find_locale(f"{self.code}-{region}"), cldr.number_words(self.code)
        assert locale and words
        self._locale, self._words = locale, words
        self.decimal_mark = get_decimal_symbol(locale)
        self.group_mark = get_group_symbol(locale).replace("’", "'")

    def spell(self, number: int, form: str = "numbering") -> str:
        return self._words.spell(number, form)

    def gender(self, noun: str) -> Gender | None:
        """Return the gender of what a number counts, or None if it stands alone."""
        word = first_word(noun).lower()
        return self.gender_of(word) if word and word not in self.not_nouns else None

    def gender_of(self, word: str) -> Gender | None:
        return None

    def cardinal(self, number: int, noun: str = "", before: str = "") -> str:
        gender = self.gender(noun)
        return self.spell(number, f"cardinal-{gender}" if gender else "numbering")

    def plural_category(self, whole: str, decimals: str) -> str:
        return cldr.plural_category(self._locale, whole, decimals)

    def decimal_groups(self, digits: str) -> list[str]:
        return [digits] if len(digits) == 2 else list(digits)

    def decade(self, first_year: int) -> str:
        return self.year(first_year)


def first_word(text: str) -> str:
    return word[1] if (word := _NEXT_WORD.match(text)) else ""


def last_words(text: str) -> list[str]:
    """Return the words and numbers since the last punctuation, the nearest first."""
    return re.findall(r"[^\W_]+", re.split(r"[;:!?(]|, ", text)[-1])[::-1]


def on_24_hour_clock(hour: int, half: str | None) -> int:
    return hour % 12 + 12 * (half == "PM") if half and hour <= 12 else hour
