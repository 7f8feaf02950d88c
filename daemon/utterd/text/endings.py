"""Decides whether a word ends its sentence."""

import re
from enum import Enum, auto

from utterd.text.languages import Language

_LINK_TARGET = re.compile(r"\]\([^ ]*\)")
_CLOSERS = "\"')]}*_`~\xa0\u200d"
_OPENERS = "\"'([{*_`~¿¡\xa0\u200d"
_STRONG_ENDS = tuple("!?。！？؟।։")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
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
    bare = _LINK_TARGET.sub("", word).rstrip(_CLOSERS)
    quoted = any(closer in word[len(bare) :] for closer in "\"')")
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
        dotted = not language or language.grammar.dotted_ordinals
        return Ending.UNLESS_LOWER_CASE if dotted else Ending.CERTAIN
    if previous[-1:].isdigit() and len(stem) <= 4:  # a unit: "5 min. later", "120 V. Check it"
        return Ending.UNLESS_LOWER_CASE
    if stem == "I" and previous.islower():  # the pronoun, not an initial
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
            return not (following[:1].islower() and following[:2].islower())
        case Ending.IF_CAPITAL:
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


def _known_ending(stem: str, previous: str, language: Language) -> Ending | None:
    tables, lower = language.tables, stem.lower()
    if stem.title() in tables.streets and stem[0].isupper():
        names_a_street = previous[:1].isdigit() or previous[:1].isupper()
        if stem.title() not in tables.titles:
            return Ending.IF_CAPITAL
        if names_a_street and previous[-1].isalnum() and not language.is_calendar_word(previous):
            return Ending.IF_OPENER if stem == "Dr" else Ending.IF_CAPITAL  # "Tell Anna Dr. Lee"
        return Ending.TITLE
    if f"{lower}." in tables.leading_abbreviations or language.is_title(stem, previous):
        return Ending.TITLE
    last_part = re.split(r"[\d/]", lower)[-1]  # "5p.m.", "25kr."
    if f"{last_part}." in language.trailing_abbreviations:
        return Ending.IF_CAPITAL
    if lower in tables.before_numbers or language.is_short_calendar_word(stem):
        return Ending.IF_CAPITAL
    return None
