"""Decides whether a word ends its sentence."""

import re
from enum import Enum, auto

from utterd.text.languages import Language
from utterd.text.scan import unspaced
from utterd.text.scan.characters import STATUS_SIGNS

_LINK_TARGET = re.compile(r"\]\([^ ]*\)")
_CLOSERS = "\"')]}*_`~\xa0\u200d" + STATUS_SIGNS + unspaced.CLOSERS
_OPENERS = "\"'([{*_`~¿¡\xa0\u200d" + STATUS_SIGNS
_CITATION = re.compile(
    r"(?<=[.!?])(?:\[\^?[\d,–-]{1,12}\]|【[^【】]{1,80}】)+$|(?<=[a-z]{2}[.!?])[¹²³⁴-⁹]+$"
)
_STRONG_ENDS = tuple("!?。！？؟।։")
_FACTORIAL = re.compile(r"(?<![\w.,:])(?:\d\d?|[knr])!$")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_ELIDED_ARTICLE = re.compile(r"^[^\W\d_]{1,5}'(?=\w\w)")
_LONGEST_SHORT_FORM = 5
_NO_VOWEL = re.compile(r"[B-DF-HJ-NP-TV-XZb-df-hj-np-tv-xz][b-df-hj-np-tv-xz]+")


class Ending(Enum):
    NONE = auto()
    CERTAIN = auto()
    UNLESS_LOWER_CASE = auto()
    """`"Ready?" she asked`, `etc. and`, or Danish `3. maj`."""
    IF_CAPITAL = auto()
    """`5 p.m. Sleep well`, but not `Jan. 6`."""
    IF_OPENER = auto()
    """`plan B. Then`, but not `Anna B. Moss`."""
    TITLE = auto()
    """`Dr.` or `e.g.`, which only the end of the text can end."""


def ending_of(word: str, previous: str, language: Language | None) -> Ending:
    if word[-1:].isalpha():
        return Ending.NONE
    bare = _LINK_TARGET.sub("", _CITATION.sub("", word)).rstrip(_CLOSERS)
    quoted = any(closer in word[len(bare) :] for closer in "\"')")
    if _FACTORIAL.search(bare):
        return Ending.IF_CAPITAL
    if bare.endswith(_STRONG_ENDS):
        return Ending.UNLESS_LOWER_CASE if quoted else Ending.CERTAIN
    if not bare.endswith("."):
        return Ending.NONE
    if bare.endswith(".."):
        return Ending.IF_CAPITAL
    stem = bare.lstrip(_OPENERS)[:-1].rpartition("\xa0")[2]
    if language and (ending := _known_ending(stem, previous, language)):
        return ending
    if stem[-1:].isdigit():
        if language and _is_led_up_to(stem, previous, language):
            return Ending.IF_OPENER
        if language and language.dotted_ordinals:
            if re.fullmatch(r"\(\d\d?\.", word):  # "(21. Bezirk)"
                return Ending.IF_OPENER
            if re.fullmatch(
                r"(?:.* )?\(?\d\d?\. ?\d\d?", f"{previous} {stem}"
            ):  # a year may follow
                return Ending.IF_CAPITAL
        dotted = not language or language.dotted_ordinals
        return Ending.UNLESS_LOWER_CASE if dotted else Ending.CERTAIN
    if language and previous.isdigit() and stem in language.tables.compass:  # "12 N. Main St"
        return Ending.IF_OPENER
    if previous[-1:].isdigit() and len(stem) <= 4:  # a unit: "5 min. later", "120 V. Check it"
        return Ending.UNLESS_LOWER_CASE
    if language and stem in language.tables.pronouns and previous.islower():  # not an initial
        return Ending.UNLESS_LOWER_CASE
    if (len(stem) == 1 and stem.isupper()) or _DOTTED.fullmatch(stem):
        return Ending.IF_OPENER
    if _NO_VOWEL.fullmatch(stem):
        return Ending.IF_OPENER if stem.istitle() and not language else Ending.UNLESS_LOWER_CASE
    return Ending.CERTAIN if language and not quoted else Ending.UNLESS_LOWER_CASE


def ends_before(ending: Ending, word: str, following: str, language: Language | None) -> bool:
    following = following.lstrip(_OPENERS)
    bare = following.rstrip(_CLOSERS + ",;:!?")
    match ending:
        case Ending.CERTAIN:
            return True
        case Ending.UNLESS_LOWER_CASE:
            if language and word[-2:-1].isdigit() and language.follows_ordinal(following):
                return False
            if not language and following[:1].isdigit() and len(word) <= _LONGEST_SHORT_FORM:
                return False  # "kl. 14.30", "3. 5. 2026"
            return not (following[:1].islower() and following[:2].islower())
        case Ending.IF_CAPITAL:
            if language and language.is_saint(word, following):
                return False
            return following[:1].isupper() and not (language and language.is_calendar_word(bare))
        case Ending.IF_OPENER:
            return bool(language and language.opens_sentences(bare))
    return False


def looks_finished(ending: Ending, word: str, may_grow: bool) -> bool:
    """Tell "Done." from "3.", "Dr." and "www.example.", which more text could change."""
    if not word.endswith("."):
        return True
    if word[-2:-1].isdigit():
        return ending is Ending.CERTAIN and not may_grow
    if may_grow and re.search(r"\w[.@/_]+\w|^www", word):
        return False
    return ending is Ending.CERTAIN or (ending is Ending.UNLESS_LOWER_CASE and len(word) > 4)


def _is_led_up_to(number: str, previous: str, language: Language) -> bool:
    """Say whether "im 2." is an ordinal, where the capital of the next word cannot tell."""
    is_cued = (
        previous.lower() in language.cues.before_ordinal and number.isdigit() and len(number) < 4
    )
    return is_cued and language.tables.capitalised_nouns


def _known_ending(stem: str, previous: str, language: Language) -> Ending | None:
    tables, lower = language.tables, stem.lower()
    if stem.title() in tables.streets and stem[0].isupper():
        names_a_street = (previous[:1].isdigit() and not previous.isdigit()) or previous[
            :1
        ].isupper()
        if stem.title() not in tables.titles:
            return Ending.IF_CAPITAL
        names_a_street &= previous.lower() not in language.cues.before_saint
        if names_a_street and previous[-1].isalnum() and not language.is_calendar_word(previous):
            return (
                Ending.IF_OPENER if stem in tables.name_titles else Ending.IF_CAPITAL
            )  # "Tell Anna Dr. Lee"
        return Ending.TITLE
    unelided = _ELIDED_ARTICLE.sub("", stem)
    if language.leads_on(f"{unelided}.", previous) or language.is_title(unelided, previous):
        return Ending.TITLE
    if tables.capitalised_nouns and previous[-1:].isdigit() and stem in tables.unit_aliases:
        return Ending.IF_OPENER  # "8 Min. Restzeit"
    last_part = re.split(r"[\d/]", lower)[-1]  # "5p.m.", "25kr."
    spellings = (f"{last_part}.", f"{previous.lower()} {lower}.")  # "EE. UU."
    if not language.trailing_abbreviations.isdisjoint(spellings):
        noun_may_follow = tables.capitalised_nouns and stem.istitle()  # "3 Mio. Einwohner"
        return Ending.IF_OPENER if noun_may_follow else Ending.IF_CAPITAL
    if f"{lower}.".endswith(tuple(tables.abbreviated_endings)):
        return Ending.IF_CAPITAL
    if previous.isdigit() and lower in tables.units and lower in tables.before_numbers:
        return Ending.UNLESS_LOWER_CASE  # "5 min. 3 left"
    range_end = re.split(r"\.[-–]", stem)[-1]  # "Mo.–Fr."
    if lower in tables.before_numbers or language.is_short_calendar_word(range_end):
        return Ending.IF_CAPITAL
    return None
