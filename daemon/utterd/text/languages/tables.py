"""The shape of a language's `tables.yaml`."""

from typing import Any

import msgspec
import yaml

_NEVER = "(?!)"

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


class Phrases(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Single words and joins that the rules put between numbers."""

    minus: str
    plus: str
    point: str
    dot: str
    version_dot: str
    version: str
    to: str
    and_: str = msgspec.field(name="and")
    the: str = ""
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
    square_unit: str = ""
    cubic_unit: str = ""
    minor_join: str
    number: str
    hashtag: str
    about: str
    feet: str = ""
    capital: str
    done: str
    """Said before a ticked item of a list."""
    crossed_out: str
    dots: str
    """The word for the dots of a braille cell."""
    of: str = ""
    """The "of" in "f of x"."""
    prime: str = ""
    modulo: str = ""
    absolute: str = ""
    open_bracket: str = ""
    close_bracket: str = ""
    """The words that are said around a bracketed part of a formula."""
    sharp: str = ""
    """The name of the sharp sign in music."""
    repeats: str = ""
    """The word after the count of a repeated sign, if it is not `times`."""
    ratio: str = ""
    """The word for the colon of "2:1", if it is not `to`."""
    none: str
    """What is said for an empty list."""


class Formats(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How numbers, dates and times are written. The strings are pieces of regular expressions."""

    ordinal: str = _NEVER
    decade: str = _NEVER
    day: str = ""
    """`ordinal`, `decade` and `day` match the suffix that follows the digits."""
    fraction: str = _NEVER
    """The suffix that may follow a fraction, as in "1/3rd"."""
    day_to_month: str = "[ -]?"
    month_to_day: str = _NEVER
    month_to_year: str = ",? |-"
    era: str = _NEVER
    """A word after a number that shows it to be a year."""
    bare_dates: bool = False
    """Whether "24/12" is a date even without a cue."""
    half_day: str = r"(?i:[ap](?:\.m\b\.?|m\b))"
    short_half_day: str = _NEVER
    """A short form of AM or PM right after the minutes, as in "10:15a"."""
    dotted_times: bool = False
    """Whether "14.30" can be a time."""
    dotted_dates: bool = False
    """Whether "02.03" is a date rather than a time, when nothing else tells."""
    zero_hour: bool = False
    """Whether "0:45" is a time of day even without a cue."""
    short_minutes: bool = False
    """Whether "10 m" can be minutes even with its space."""
    hour_mark: str = _NEVER
    """The sign between hours and minutes, as in "14h35"."""
    clock_word: str = _NEVER
    """A word such as "Uhr", which is written after a time but may be said inside it."""
    duration_word: str = _NEVER
    """A word after "1:30" that shows it to be hours and minutes."""
    loose_groups: str = _NEVER
    """Groups of thousands that are separated by something other than the region's mark."""
    onsets: str = ""
    codas: str = ""
    """The runs of consonants that a syllable can start with, and that it can end with."""
    unlike_a_word: str = _NEVER
    """Spellings that mark an initialism, though its syllables are possible."""
    min_letters_said_as_a_word: int = 2
    """eSpeak NG spells a shorter run of capitals by itself."""
    lowers_capitals: bool = False
    """Whether ordinary words in capitals are put in lower case. This needs `short_words`."""
    postcode: str = _NEVER
    """A postcode with letters, which could pass for a number and its unit."""


class Cues(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Lower-case words that show what a nearby number is."""

    year: WordSet = frozenset()
    weak_year: WordSet = frozenset()
    date: WordSet = frozenset()
    weekday: WordSet = frozenset()
    clock: WordSet = frozenset()
    duration: WordSet = frozenset()
    code: WordSet = frozenset()
    weak_code: WordSet = frozenset()
    """These name a code only from close by."""
    link: WordSet = frozenset()
    """These stand between a cue and its code, as "is" does."""
    phone: WordSet = frozenset()
    label: WordSet = frozenset()
    device: WordSet = frozenset()
    """After these, a 1 is part of a name and agrees with nothing, unless a unit follows."""
    version: WordSet = frozenset()
    rating: WordSet = frozenset()
    result: WordSet = frozenset()
    """After these, "2-0" is a match's result, which has no "to"."""
    score: WordSet = frozenset()
    """Near these, "5-3" and "25:21" are scores."""
    lasting: WordSet = frozenset()
    """After these, "2:15:12" is a length of time, unless a word in `scheduled` comes first."""
    scheduled: WordSet = frozenset()
    after_duration: WordSet = frozenset()
    """Before these, "12:15:12" is a length of time."""
    exact: WordSet = frozenset()
    """Near these, every digit of a long decimal is meant."""
    pressure: WordSet = frozenset()
    """Near these, "120/80" is a blood pressure."""
    whole_number: WordSet = frozenset()
    """After these, "2/3" is two or three, and no fraction."""
    place: WordSet = frozenset()
    """These lead up to a town's name."""
    decade: WordSet = frozenset()
    roman: WordSet = frozenset()
    ruler: WordSet = frozenset()
    ruler_title: WordSet = frozenset()
    determiner: WordSet = frozenset()
    ordinal_noun: WordSet = frozenset()
    weak_date: WordSet = frozenset()
    """The cues for a date that can also come before a fraction."""
    date_or_fraction: WordSet = frozenset()
    """After these, "4/7" is as likely to be one as the other."""
    weak_decade: WordSet = frozenset()
    """These show a decade only from "50s" up."""
    weak_clock: WordSet = frozenset()
    """In a sentence with one of these, "17:45" or "17.45" is a time of day."""
    verse: WordSet = frozenset()
    countdown: WordSet = frozenset()
    """After these, "1:20:00" is a length of time."""
    elapsed: WordSet = frozenset()
    """After these, "16:03" may be a length of time, as in "up 2 days, 16:03"."""
    minutes: WordSet = frozenset()
    """Beside these, "5m" is minutes."""
    length: WordSet = frozenset()
    """Near these, "5m" is metres."""
    storage: WordSet = frozenset()
    """Where "2 TB" can be spoons, these show that it is bytes."""
    lettered: WordSet = frozenset()
    """Words for things with labels such as "14C". The label may come a few words later."""
    street: WordSet = frozenset()
    """These lead up to a street's name."""
    ratio: WordSet = frozenset()
    arithmetic: WordSet = frozenset()
    """These ask for a result or give it."""
    multiple: WordSet = frozenset()
    """Before these, "2x" is "two times"."""
    bearing: WordSet = frozenset()
    citation: WordSet = frozenset()
    dangling: WordSet = frozenset()
    """No sentence ends with these, so a line that does was wrapped."""
    before_saint: WordSet = frozenset()
    before_ordinal: WordSet = frozenset()
    between_ordinals: WordSet = frozenset()
    """These join two ordinals that share an article."""
    between: WordSet = frozenset()
    """After these, the dash of a range is "and"."""
    oclock: WordSet = frozenset()
    """After these, even a bare number is a time of day."""
    attribute: WordSet = frozenset()
    """After these, a unit before a noun is singular: "a 10 kWh battery"."""
    article: WordSet = frozenset()
    """After these a unit is singular too, even with an adjective between."""
    dimension: WordSet = frozenset()
    """After one of `ambiguous_units`, these show that it is the unit."""
    after_numeral: WordSet = frozenset()
    """Before these, a lone "I" is a numeral."""
    any_roman: WordSet = frozenset()
    """The cues in `roman` after which even a lone "L" is a numeral."""
    roman_pair: WordSet = frozenset()
    """Pairs of words, joined here by a hyphen, that show even "I" to be a numeral."""


class Tables(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    from_cldr: bool = False
    """Whether the calendar, units and currencies start from CLDR's. The table then adds to them."""
    capitalised_nouns: bool = False
    phrases: Phrases
    formats: Formats
    cues: Cues
    months: list[str]
    """Each is its name and then its abbreviations, with spaces between; so are the weekdays."""
    weekdays: list[str]
    also_words: WordSet = frozenset()
    """Those months and weekdays, long or short, that are ordinary words or names too, and those
    points of the compass and `short_regions` that are other words."""
    scales: dict[str, Noun]
    unit_prefixes: dict[str, str]
    units: dict[str, Noun]
    unit_aliases: dict[str, str]
    word_like_units: WordSet = frozenset()
    """In another letter case, these are words."""
    ambiguous_units: WordSet = frozenset()
    """These are words even as they are, and units only where the context shows it."""
    currencies: list[Currency]
    titles: dict[str, str]
    streets: dict[str, str] = {}
    before_numbers: dict[str, str]
    dotless_before_numbers: WordSet = frozenset()
    """The abbreviations in `before_numbers` that need no dot."""
    leading_abbreviations: dict[str, str]
    """Abbreviations that introduce something, so a sentence never ends with one."""
    abbreviations: dict[str, str]
    abbreviated_endings: dict[str, str] = {}
    """These end a compound name, as in "Hauptstr."."""
    idioms: dict[str, str] = {}
    initialisms: WordSet = frozenset()
    """Initialisms that engines say rightly as they are written."""
    spelled_initialisms: WordSet = frozenset()
    """Initialisms that engines would read as a word unless they are written with dots."""
    symbols: dict[str, str]
    """The words for signs that are spoken wherever they stand."""
    symbol_names: dict[str, str]
    """The names of signs, as they are spoken in addresses, in spelling and in literal mode."""
    function_words: WordSet = frozenset()
    sentence_openers: WordSet = frozenset()
    conjunctions: WordSet = frozenset()
    alphabet: str
    letter_names: dict[str, str] = {}
    """Names for the capital letters that eSpeak NG would say just like another letter."""
    echo: list[str]
    """Key names that screen readers say all day."""
    roles: list[str]
    """The roles and states that screen readers say after a control's name."""
    elisions: dict[str, str] = {}
    """Pairs of words that run together."""
    shouted_initialisms: WordSet = frozenset()
    """Initialisms such as "US", which are ordinary words in a text that is all capitals."""
    kept_initialisms: WordSet = frozenset()
    """Initialisms that stay initialisms even there, though they are spelt like a word."""
    name_titles: WordSet = frozenset()
    """Abbreviations for both a title and a street, which are more often a title after a name."""
    pronouns: WordSet = frozenset()
    """Capital letters that are words."""
    short_words: WordSet = frozenset()
    """Words that look like initials when they are written in capitals for stress."""
    states: dict[str, str] = {}
    """Home Assistant's states that are not words of the language."""
    plural_endings: WordSet = frozenset()
    gender_endings: WordSet = frozenset()
    """The endings that are written in brackets, as in "message(s)" and "cher(e)"."""
    compass: dict[str, str] = {}
    regions: dict[str, str] = {}
    """Postal abbreviations."""
    short_regions: dict[str, str] = {}
    """The abbreviations of newspapers, as in "Peoria, Ill.". The last dot is left out."""
    other_streets: WordSet = frozenset()
    """Kinds of street that have no abbreviation."""
    saint_titles: WordSet = frozenset()
    saints: WordSet = frozenset()
    status_signs: dict[str, str] = {}
    """Names for `characters.STATUS_SIGNS`."""
    latex: dict[str, str] = {}
    """Words for the commands that have no sign, and for `root`, `limits`, `sub` and `factorial`.

    The table may be empty.
    """


def parse_tables(content: bytes, language_code: str = "") -> Tables:
    document = yaml.load(content, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    if document.get("from_cldr"):
        from utterd.text.languages.cldr_tables import fill_from_cldr

        fill_from_cldr(document, language_code)
    _split_word_sets(document, Tables)
    _split_word_sets(document["cues"], Cues)
    return msgspec.convert(document, Tables, strict=False)


def _split_word_sets(document: dict[str, Any], kind: type[msgspec.Struct]) -> None:
    for field in msgspec.structs.fields(kind):
        if field.type == WordSet and field.name in document:
            document[field.name] = document[field.name].split()
