"""Rewrites CMUdict's sounds, which are American and in ARPAbet, as eSpeak NG would write them.

Piper's voices were trained on eSpeak's own spelling of IPA, so they say that best. It has length
marks and flaps, and the stress mark stands before the vowel.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto

_CONSONANTS = {"CH": "tʃ", "DH": "ð", "G": "ɡ", "HH": "h", "JH": "dʒ", "NG": "ŋ", "R": "ɹ"}
_CONSONANTS |= {"SH": "ʃ", "TH": "θ", "Y": "j", "ZH": "ʒ"}
_AMERICAN = {"AA": "ɑː", "AE": "æ", "AH": "ʌ", "AO": "ɔː", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ"}
_AMERICAN |= {"ER": "ɜː", "EY": "eɪ", "IH": "ɪ", "IY": "iː", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ"}
_AMERICAN |= {"UW": "uː", "AH0": "ə", "ER0": "ɚ", "IY0": "i"}
_BRITISH = _AMERICAN | {"AE": "a", "OW": "əʊ", "ER0": "ə"}
_BEFORE_A_SILENT_R = {"EH": "eə", "EY": "eə", "IH": "iə", "IY": "iə", "UH": "ʊə", "UW": "ʊə"}
_BEFORE_A_SILENT_R |= {"OW": "ɔː", "AY": "aɪə", "AW": "aʊə"}
_STRESS = {"1": "ˈ", "2": "ˌ"}


class Accent(Enum):
    AMERICAN = auto()
    BRITISH = auto()
    AMERICAN_IN_BRITISH_SIGNS = auto()
    """An American voice that was trained on British phonemes. It learnt ɑː and ɔː from words such
    as "car" and "for", so it says them with an r, and its vowel of "father" is ɒ."""


def to_ipa(phones: Sequence[str], word: str, accent: Accent) -> str:
    """Return a word's IPA. The spelling tells which vowels British English rounds, as in "hot"."""
    british, adds_r = accent is not Accent.AMERICAN, accent is Accent.AMERICAN_IN_BRITISH_SIGNS
    vowels = _BRITISH if british else _AMERICAN
    letters = iter(_vowel_letters(word, sum(map(_is_vowel, phones))))
    ipa = []
    for index, phone in enumerate(phones):
        previous = phones[index - 1] if index else ""
        following, later = [*phones[index + 1 : index + 3], "", ""][:2]
        if not _is_vowel(phone):
            is_flap = phone == "T" and following.endswith("0") and later != "N"
            if is_flap and not british and (_is_vowel(previous) or previous == "R"):
                ipa.append("ɾ")
            elif not (british and phone == "R" and not _is_vowel(following)):
                ipa.append(_CONSONANTS.get(phone, phone.lower()))
            continue
        name, is_spelled_o = phone[:2], next(letters) == "o"
        sound = vowels.get(phone, vowels[name])
        if phone == "AH0" and not index:
            sound = "ɐ"
        elif british and following == "R" and not _is_vowel(later):
            sound = _BEFORE_A_SILENT_R.get(name, sound)
        elif british and (name == "AA" or (name == "AO" and following != "R")):
            sound = "ɒ" if is_spelled_o or (adds_r and following != "R") else sound
        linking_r = "ɹ" * (name == "ER" and _is_vowel(following))
        ipa.append(_STRESS.get(phone[2], "") + sound + linking_r)
    return "".join(ipa)


def with_s(phones: Sequence[str]) -> list[str]:
    """Return the sounds of a word's plural."""
    if phones[-1] in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return [*phones, "IH0", "Z"]
    return [*phones, "S" if phones[-1] in ("P", "T", "K", "F", "TH") else "Z"]


def _is_vowel(phone: str) -> bool:
    return phone[-1:].isdigit()


def _vowel_letters(word: str, syllables: int) -> list[str]:
    """Return the letters of each syllable's vowel, as well as they can be told."""
    groups = re.findall("[aeiouy]+", word)
    if syllables <= len(groups) <= syllables + 1:
        return groups
    return ["a" if "a" in word else "o"] * syllables
