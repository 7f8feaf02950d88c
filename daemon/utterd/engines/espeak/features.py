"""Says how alike two speech sounds are, from their places in the IPA's charts."""

import math

STRESS = "ˈˌ"

# Height from 0 (close) to 3 (open), backness from 0 (front) to 2, and rounding.
_VOWELS = {
    "i": (0, 0, 0),
    "y": (-0.3, 1.3, 1),
    "ɨ": (0, 1, 0),
    "ʉ": (0, 1.3, 1),
    "ɯ": (0, 2, 0),
    "u": (0, 2, 1),
    "ɪ": (0.5, 0.3, 0),
    "ʏ": (0.5, 0.9, 1),
    "ᵻ": (0.5, 1, 0),
    "ʊ": (0.5, 1.7, 1),
    "e": (1, 0, 0),
    "ø": (1.4, 0.7, 0.6),
    "ɘ": (1, 1, 0),
    "ɵ": (1, 1, 1),
    "ɤ": (1, 2, 0),
    "o": (1, 2, 1),
    "ə": (1.5, 1, 0),
    "ɚ": (1.8, 1, 0.15),
    "ɛ": (1.9, 0, 0),
    "œ": (2, 0.7, 0.6),
    "ɜ": (1.8, 1, 0.1),
    "ɝ": (1.8, 1.1, 0.2),
    "ɞ": (2, 1, 1),
    "ʌ": (2.1, 1.6, 0),
    "ɔ": (2, 2, 1),
    "æ": (2.6, 0, 0),
    "ɐ": (2.3, 1, 0),
    "a": (3, 1.2, 0),
    "ɶ": (3, 0.7, 1),
    "ɑ": (3, 1.8, 0),
    "ɒ": (2.8, 2, 1),
}
# Each row is a manner. A sound's place runs from 0 at the lips to 7 at the glottis.
_CHART = {
    "stop": "p0 b0 ɓ0 t2 d2 ɗ2 ʈ2.5 ɖ2.5 c4.5 ɟ4.5 k5 ɡ5 g5 ɠ5 q5.5 ɢ5.5 ʔ7",
    "nasal": "m0 ɱ0.5 n2 ɳ2.5 ɲ3.4 ŋ5 ɴ5.5",
    "fricative": "ɸ0 β0 f0.5 v0.5 θ1.6 ð1.6 s2 z2 ʃ3 ʒ3 ʂ2.9 ʐ2.9 ɕ3.3 ʑ3.3 ç4 ʝ4 x5.5 ɣ5 χ5.5 "
    "ħ6.5 ʕ6.5 h6.7 ɦ6.7",
    "rhotic": "r2 ɾ2.1 ɹ2.3 ɺ2.1 ɽ2.5 ɻ2.6 ʀ3 ʁ3.1",
    "lateral": "l2 ɫ2.2 ɬ2 ɮ2 ɭ2.5 ʎ3.5 ʟ4",
    "glide": "w0 ʍ0 ʋ0.5 ɥ1 j4 ɰ5",
}
_CONSONANTS = {
    sound[0]: (manner, float(sound[1:])) for manner, row in _CHART.items() for sound in row.split()
}
_VOICELESS = "ptʈckqʔɸfθsʃʂɕçxχħhɬʍ"
_RELATED_MANNERS = ({"stop", "fricative"}, {"lateral", "rhotic"}, {"fricative", "glide"})


def is_vowel(phoneme: str) -> bool:
    """Say whether IPA starts with a vowel."""
    return phoneme.lstrip(STRESS)[:1] in _VOWELS


def is_sound(letter: str) -> bool:
    """Say whether a letter is a sound, and not a mark that modifies one."""
    return letter in _VOWELS or letter in _CONSONANTS


def distance(one: str, other: str) -> float:
    """Return 0 for the same letter, and about 1 for each feature in which two differ."""
    if one in _VOWELS and other in _VOWELS:
        return math.dist(_VOWELS[one], _VOWELS[other])
    if one in _VOWELS or other in _VOWELS:
        return 10
    (manner, place), (other_manner, other_place) = _CONSONANTS[one], _CONSONANTS[other]
    manners = {manner, other_manner}
    by_manner = 0 if len(manners) == 1 else 1.4 if manners in _RELATED_MANNERS else 3
    by_voicing = 0.9 * ((one in _VOICELESS) != (other in _VOICELESS))
    return by_manner + by_voicing + abs(place - other_place) + 0.1 * (one != other)
