"""Rewrites one sentence into words. Each module is a few rules over a language's tables.

Order matters. The most specific shapes go first, and since a reading has no digits left in it,
later rules pass over what earlier ones have read.
"""

import functools

from utterd.text.languages import Language
from utterd.text.languages.unspaced import find_wording
from utterd.text.rule import Rule, Rules
from utterd.text.rules import (
    abbreviations,
    addresses,
    algebra,
    arithmetic,
    basic,
    brackets,
    capitals,
    citations,
    cleanup,
    codes,
    dates,
    durations,
    fractions,
    initialisms,
    latex,
    markdown,
    money,
    numbers,
    optional_endings,
    ordinals,
    places,
    python_values,
    ranges,
    roman,
    sensors,
    status,
    symbols,
    thousands,
    times,
    units,
    weekdays,
)


def rules_for(
    language: Language | None, punctuation: Rule | None, literal: bool, tag: str = ""
) -> Rules:
    """Return the rules for one text. Without a `language`, they are the basic rules for `tag`."""
    notation = [] if literal or punctuation else _notation(language)
    first = [*cleanup.NUMERALS, *notation, cleanup.MINUS_AS_HYPHEN, punctuation, *cleanup.FIRST]
    if wording := find_wording(tag):
        from utterd.text.rules.unspaced import reading

        return reading.rules(wording, [rule for rule in first if rule], literal=literal)
    expansions = _expansions(language, literal) if language else basic.rules(tag, literal)
    expanding = [rule for rule in [thousands.rule(tag), *expansions] if rule]
    return Rules([rule for rule in first if rule], expanding, expanding, cleanup.LAST)


@functools.lru_cache(32)
def _notation(language: Language | None) -> list[Rule]:
    """Return the rules that need the brackets, stars and backslashes that cleaning removes."""
    readers = (symbols.quoted_signs, latex.rules, arithmetic.sign_rules, numbers.no_break_rules)
    signs = [rule for rules in readers for rule in rules(language)] if language else []
    return [*markdown.rules(language), *signs, *citations.rules(language), *status.rules(language)]


@functools.lru_cache(32)
def _expansions(language: Language, literal: bool) -> list[Rule]:
    if literal:
        return [*symbols.literal_rules(language), *numbers.literal_rules(language)]
    return [
        *python_values.rules(language),
        *durations.rules(language),
        *(rule.about("optional endings") for rule in optional_endings.rules(language)),
        *(rule.about("units") for rule in units.rate_rules(language)),
        *addresses.rules(language),
        *sensors.rules(language),
        *arithmetic.rules(language),
        *algebra.rules(language),
        *brackets.rules(language),
        *places.rules(language),
        *abbreviations.rules(language),
        *weekdays.rules(language),
        *dates.numeric_rules(language),
        *symbols.number_signs(language),
        *ranges.version_rules(language),
        *codes.rules(language),
        *numbers.grouping_rules(language),
        *times.range_rules(language),
        *ranges.rules(language),
        *times.rules(language),
        *dates.rules(language),
        *ordinals.ring_rules(language),
        *money.rules(language),
        *(rule.about("units") for rule in units.rules(language)),
        *fractions.rules(language),
        *roman.rules(language),
        *initialisms.rules(language),
        *capitals.rules(language),
        *symbols.rules_beside_numbers(language),
        *ordinals.rules(language),
        *numbers.rules(language),
        *numbers.elision_rules(language),
        *(rule.about("symbols") for rule in symbols.rules(language)),
        *initialisms.lone_rules(language),
    ]
