"""Compares pronunciations in IPA, ignoring what differs only in notation or between speakers."""

import re
from typing import NamedTuple

_VOWELS = "aeiouæɑɐɒɔəɛɜɪʊʌᵻ"
_VOWEL = f"eɪ|aɪ|aʊ|ɔɪ|oʊ|[{_VOWELS}]"
_SPELLINGS = [
    ("[ːˌʲ \u0303]", ""),
    ("(.)\u0329", r"ə\1"),
    ("ɚ", "əɹ"),
    ("ɜɹ?", "ɜɹ"),
    ("r", "ɹ"),
    ("[ɾʔ]", "t"),
    ("x", "k"),
    ("hw", "w"),
    ("əʊ", "oʊ"),
    ("[nŋ]ɡ", "ŋ"),
    ("ŋ(?=k)", "n"),
    ("ntʃ", "nʃ"),
    ("nts", "ns"),
    ("(?<=[sfkpʃ])d$", "t"),
    ("(?<=[ftkp])z$", "s"),
    ("(?<=[ln])j(?=[əɐʊu])", "i"),  # "million" has two syllables or three
    ("(?<=[ʊuə])w(?=ˈ?[əɪi])", ""),  # "actual"
    ("(?<=[iɪ])ə(?=[ɹl])", ""),  # "hero", "fire"
    (rf"([^{_VOWELS}])\1", r"\1"),
]
_SAME_VOWEL = {"ɔ": "ɑ", "ɒ": "ɑ", "o": "ɑ", "a": "æ", "ə": "ʌ", "ɐ": "ʌ", "ᵻ": "ɪ", "e": "ɛ"}
_SAME_BEFORE_R = {"i": "ɪ", "u": "ʊ", "æ": "ɛ", "eɪ": "ɛ", "oʊ": "ɑ", "ʌ": "ɜ"}


class Outline(NamedTuple):
    consonants: str
    ends_in_a_vowel: bool
    stresses: frozenset[tuple[int, str]]
    """For each main stress, how many consonants come before it, and its vowel."""

    @classmethod
    def of(cls, ipa):
        for pattern, spelling in _SPELLINGS:
            ipa = re.sub(pattern, spelling, ipa)
        consonants, stresses = "", set()
        for sound in re.finditer(f"(ˈ)?({_VOWEL})|[^ˈ]", ipa):
            if not sound[2]:
                consonants += sound[0]
            elif sound[1]:
                vowel = _SAME_VOWEL.get(sound[2], sound[2])
                if ipa[sound.end() :].startswith("ɹ"):
                    vowel = _SAME_BEFORE_R.get(vowel, vowel)
                stresses.add((len(consonants), vowel))
        return cls(consonants, ipa[-1:] in _VOWELS, frozenset(stresses))

    def has_consonants_and_stress_of(self, other):
        places = {place for place, _ in self.stresses} & {place for place, _ in other.stresses}
        return self.consonants == other.consonants and bool(places or not other.stresses)

    def is_like(self, other):
        return self[:2] == other[:2] and bool(self.stresses & other.stresses or not other.stresses)
