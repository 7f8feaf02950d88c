"""Spells out capitals that cannot be said as a word, which eSpeak NG would try to say anyway."""

import re
from collections.abc import Callable, Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import text_after, text_before
from utterd.text.rules.numerals import as_letters

CAPITALS = "A-ZÀ-ÖØ-Þ"
VOWELS = "AEIOUYÀ-ÆÈ-ÏÒ-ÖØ-Ý"
_MAX_LETTERS = 6
"""Longer runs of capitals are nearly always words or names, however odd their spelling."""
_BORROWED_CODAS = "GH[NT]?|[GHWM]N|L?PH|KH|ZZ|PP|TCH|RLD|RST|CT|NCK|R[CX]|[CQW]"
"""The ends of names and English words, such as JOSEPH and NIGHT, which every language has."""
_CLAUSE_END = re.compile(r"[.,;:!?](?: |$)|[()]")
_ROMAN = re.compile("L?X{0,3}(?:I[XV]|V?I{0,3})|XL(?:I[XV]|V?I{0,3})")


def syllable_test(language: Language) -> Callable[[str], bool]:
    """Return a test of whether a word in capitals is made of the language's syllables."""
    formats = language.formats
    onset = re.compile(rf"(?:{formats.onsets}|.?)")
    coda = re.compile(rf"(?:{formats.codas}|(?:{_BORROWED_CODAS})S?)?")
    unlike_a_word = re.compile(formats.unlike_a_word)

    def joins_syllables(consonants: str) -> bool:
        cuts = range(len(consonants) + 1)
        return len(consonants) < 3 or any(
            (cut == 1 or coda.fullmatch(consonants[:cut])) and onset.fullmatch(consonants[cut:])
            for cut in cuts
        )

    def can_be_said(word: str) -> bool:
        first, *rest = re.split(f"[{VOWELS}]+", word)
        if not rest or unlike_a_word.search(word):
            return False
        ends_well = onset.fullmatch(first) and coda.fullmatch(rest[-1])
        return bool(ends_well) and all(map(joins_syllables, rest[:-1]))

    return can_be_said


def rules(language: Language) -> Iterator[Rule]:
    tables, can_be_said = language.tables, syllable_test(language)
    words = tables.short_words | tables.function_words
    has_a_vowel = re.compile(f"[{VOWELS}]").search

    def must_be_spelled(word: str) -> bool:
        if word in tables.spelled_initialisms:
            return True
        if word in tables.initialisms or word.lower() in words:
            return False
        if not has_a_vowel(word) or len(word) < language.formats.min_letters_said_as_a_word:
            return False  # eSpeak NG spells these itself
        if len(word) > _MAX_LETTERS or _ROMAN.fullmatch(word):
            return False
        letter_and_word = len(word) > 3 and not has_a_vowel(word[:2]) and can_be_said(word[1:])
        return not (can_be_said(word) or (letter_and_word and language.formats.lowers_capitals))

    def read(match: Match) -> str | None:
        return as_letters(match[0]) if must_be_spelled(match[0]) else None

    yield Rule(_word_of("2,"), read, f"[{CAPITALS}]{{2}}")


def lone_rules(language: Language) -> Iterator[Rule]:
    """Spell the short initialism of "AQI: 42". This runs last, when the clause is in words.

    eSpeak NG spells a short run of capitals only in a clause that is mostly in lower case.
    """
    tables, can_be_said = language.tables, syllable_test(language)
    longest = language.formats.min_letters_said_as_a_word - 1

    def read(match: Match) -> str | None:
        word = match[0]
        clause = _CLAUSE_END.split(text_before(match))[-1] + _CLAUSE_END.split(text_after(match))[0]
        if sum(map(str.islower, clause)) >= sum(map(str.isupper, clause + word)):
            return None
        is_a_word = can_be_said(word) or word.lower() in tables.function_words
        is_initialism = word in tables.initialisms or not is_a_word
        return as_letters(word) if is_initialism and re.search(f"[{VOWELS}]", word) else None

    if longest > 1:
        yield Rule(_word_of(f"2,{longest}"), read, f"[{CAPITALS}]{{2}}")


def _word_of(letters: str) -> str:
    """Return a pattern for so many capitals, unless they are part of "AT&T" or "DON'T"."""
    return rf"(?<!\w)(?<!\w\.)(?<![A-Z]{{2}}')[{CAPITALS}]{{{letters}}}(?!\w|&[A-Z]\b|'[A-Z])"
