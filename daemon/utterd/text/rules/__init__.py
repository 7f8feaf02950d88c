"""Rewrites one sentence into words. Each module is a few rules over a language's tables.

Order matters. The most specific shapes go first, and since a reading has no digits left in it,
later rules pass over what earlier ones have read.
"""

import functools

from utterd.text.languages import Language
from utterd.text.marked import Rule
from utterd.text.rules import (
    abbreviations,
    addresses,
    capitals,
    cleanup,
    codes,
    dates,
    fractions,
    money,
    numbers,
    ranges,
    roman,
    symbols,
    times,
    units,
    weekdays,
)


def rules_for(
    language: Language | None, lexicon: Rule | None, punctuation: Rule | None, literal: bool
) -> list[Rule]:
    rules = [punctuation, *cleanup.FIRST, lexicon, *_expansions(language, literal), *cleanup.LAST]
    return [rule for rule in rules if rule]


@functools.lru_cache(32)
def _expansions(language: Language | None, literal: bool) -> list[Rule]:
    if not language:
        return []
    if literal:
        return [*symbols.literal_rules(language), *numbers.literal_rules(language)]
    return [
        *addresses.rules(language),
        *abbreviations.rules(language),
        *weekdays.rules(language),
        *dates.numeric_rules(language),
        *symbols.number_signs(language),
        *codes.rules(language),
        *ranges.rules(language),
        *times.rules(language),
        *dates.rules(language),
        *money.rules(language),
        *units.rules(language),
        *fractions.rules(language),
        *roman.rules(language),
        *capitals.rules(language),
        *symbols.rules_beside_numbers(language),
        *numbers.rules(language),
        *symbols.rules(language),
    ]
