"""Phonemises a text in which some words are already given in IPA, as `[[ipa]]`."""

import re
from collections.abc import Callable

SOUNDS = re.compile(r"\[\[([^\[\] ]*)\]\]")

_STRESS = "ˈˌ"
_VOWELS = "aeiouyæɐɑɒɔəɛɜɪʊʌøœ"


def phonemize_around(text: str, phonemize: Callable[[str], str]) -> str:
    """Return the text's phonemes, with each `[[ipa]]` as it is.

    The text between is read next to a stand-in word, whose phonemes are then cut off. On its own,
    "the" would be stressed, a comma would be named, and "'s" would be a letter.
    """
    pieces = SOUNDS.split(text)
    for index in range(0, len(pieces), 2):
        before = _stand_in(pieces[index - 1]) if index else ""
        after = _stand_in(pieces[index + 1]) if index + 1 < len(pieces) else ""
        phonemes = _without(phonemize(before + pieces[index] + after), phonemize(before))
        pieces[index] = _without(phonemes[::-1], phonemize(after))[::-1] if after else phonemes
    return "".join(pieces)


def _stand_in(ipa: str) -> str:
    """Return a made-up word that starts and ends like the IPA, so its neighbours sound right."""
    sounds = ipa.strip(_STRESS) or "m"
    start = "okla" if sounds[0] in _VOWELS else "bla"
    return start + ("sh" if sounds[-1] in "szʃʒ" else "p" if sounds[-1] in "ptkfθ" else "m")


def _without(phonemes: str, word: str) -> str:
    """Remove the word's phonemes from the start, ignoring stress marks, which vary with context."""
    left, cut = sum(char not in _STRESS for char in word), 0
    while word and cut < len(phonemes) and (left or phonemes[cut] in _STRESS):
        left, cut = left - (phonemes[cut] not in _STRESS), cut + 1
    return phonemes[cut:]
