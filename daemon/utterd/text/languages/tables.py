"""The shape of a language's `tables.yaml`."""

from typing import Any

import msgspec
import yaml

WordSet = frozenset[str]
"""Written as one string of words with spaces between."""


class Noun(msgspec.Struct, frozen=True, array_like=True):
    one: str
    many: str
    prefixes: str = ""
    """For a unit, the prefixes that it takes, with spaces between."""


class Currency(msgspec.Struct, frozen=True, array_like=True):
    signs: str
    one: str
    many: str
    minor_one: str = ""
    minor_many: str = ""


class Phrases(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Single words and joins that the rules put between numbers."""

    minus: str
    plus: str
    point: str
    dot: str
    version_dot: str
    version: str
    to: str
    and_: str = msgspec.field(name="and")
    the: str
    at_time: str
    per: str
    by: str
    times: str
    over: str
    out_of: str
    port: str
    squared: str
    cubed: str
    power: str
    square_unit: str
    cubic_unit: str
    minor_join: str
    number: str
    hashtag: str
    about: str
    feet: str
    capital: str


class Cues(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Lower-case words that show what a nearby number is."""

    year: WordSet
    weak_year: WordSet
    date: WordSet
    weekday: WordSet
    clock: WordSet
    duration: WordSet
    code: WordSet
    weak_code: WordSet
    """These name a code only from close by."""
    link: WordSet
    """These stand between a cue and its code, as "is" does."""
    phone: WordSet
    label: WordSet
    version: WordSet
    rating: WordSet
    result: WordSet
    """After these, "2-0" is a match's result, which has no "to"."""
    decade: WordSet
    roman: WordSet
    ruler: WordSet
    ruler_title: WordSet
    determiner: WordSet
    ordinal_noun: WordSet = frozenset()


class Tables(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    phrases: Phrases
    cues: Cues
    months: list[str]
    """Each is its name and then its abbreviations, with spaces between; so are the weekdays."""
    weekdays: list[str]
    also_words: WordSet
    """Those months and weekdays, long or short, that are ordinary words or names too."""
    ordinal_suffix: str
    decade_suffix: str
    scales: dict[str, Noun]
    unit_prefixes: dict[str, str]
    units: dict[str, Noun]
    unit_aliases: dict[str, str]
    word_like_units: WordSet
    currencies: list[Currency]
    titles: dict[str, str]
    streets: dict[str, str]
    before_numbers: dict[str, str]
    dotless_before_numbers: WordSet
    """Those of them that need no dot."""
    leading_abbreviations: dict[str, str]
    """These lead up to something, so a sentence never ends with one."""
    abbreviations: dict[str, str]
    idioms: dict[str, str]
    initialisms: WordSet
    spelled_initialisms: WordSet
    """Those that engines would take for a word unless they are written with dots."""
    symbols: dict[str, str]
    """Spoken wherever they stand."""
    symbol_names: dict[str, str]
    """Spoken in addresses, in spelling and in literal mode."""
    function_words: WordSet
    sentence_openers: WordSet
    conjunctions: WordSet
    alphabet: str
    echo: list[str]
    """Key names, roles and states that screen readers say all day."""


def parse_tables(content: bytes) -> Tables:
    document = yaml.load(content, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    _split_word_sets(document, Tables)
    _split_word_sets(document["cues"], Cues)
    return msgspec.convert(document, Tables)


def _split_word_sets(document: dict[str, Any], kind: type[msgspec.Struct]) -> None:
    for field in msgspec.structs.fields(kind):
        if field.type == WordSet and field.name in document:
            document[field.name] = document[field.name].split()
