"""Reads Hebrew: the Nakdimon model adds the vowel points, and rules turn those into IPA."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np

from utterd.engines.espeak.library import SEPARATOR, espeak
from utterd.engines.espeak.phonemes import alone
from utterd.engines.piper.languages.hebrew_ipa import DAGESH, SHIN_DOT, SIN_DOT, word_ipa
from utterd.engines.piper.languages.words import (
    LATIN_WORD,
    as_pieces,
    english_ipa,
    number_in_words,
    read_words,
    with_vowel_marks,
    without_thousands_commas,
)
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.graph import Graph

_LETTERS = "".join(map(chr, range(0x5D0, 0x5EB)))
# After padding come the model's signs for a Yiddish ligature, a foreign character and a digit.
_IDS = {sign: number for number, sign in enumerate(" !\"'(),-.:;?" + _LETTERS, 4)}
_IDS |= dict.fromkeys("װױײ", 1)
_FOREIGN_ID = 2
_ALIKE = {" ": "\t", "-": "־‒–—―−", "(": "[", ")": "]", "'": "´‘’", '"': "“”״", ",": "…"}
_IDS |= {other: _IDS[sign] for sign, others in _ALIKE.items() for other in others}

_OUTPUTS = {
    "D": (["", "", DAGESH], set(_LETTERS) - set("אחםןעץר")),
    "S": (["", "", SHIN_DOT, SIN_DOT], set("ש")),
    "N": (["", "", *map(chr, range(0x5B0, 0x5BD)), "\u05b7"], set(_LETTERS) - set("םףץ")),
}
"""For the dagesh, the dot of shin and the vowel: the model's classes, and the letters they suit."""

_POINTS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7"
_POINTED = re.compile(f"([^{_POINTS}])([{_POINTS}]*)")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_TO_VOICE = str.maketrans(
    {"ɡ": "g", "r": "ʁ", "ɹ": "ʁ", "x": "χ", "ə": "e", "ˌ": "", "\u0361": "", SEPARATOR: ""}
)


class Hebrew:
    def __init__(self, model: Graph) -> None:
        self._model = model

    def phonemize(self, utterance: Utterance) -> list[list[str]]:
        letter = utterance.text.rstrip(".")
        if len(letter) == 1 and letter in _LETTERS and not any(utterance.sounds):
            espeak().set_voice("he")
            return as_pieces([_from_ipa(alone(letter))])  # its name
        words = read_words(with_vowel_marks(utterance, self._pointed), "he", _read, _from_ipa)
        return as_pieces(words, lambda _: True)

    def _pointed(self, parts: list[str]) -> list[str]:
        """Add points to a text. Those that the writer gave stay."""
        written = [_POINTED.findall(_spelled(part)) for part in parts]
        predicted = self._predict([sign for part in written for sign, _ in part])
        pointed = []
        for part in written:
            guesses = [next(predicted) for _ in part]
            if _is_fully_pointed(part):
                guesses = [""] * len(part)
            pairs = zip(part, guesses, strict=True)
            pointed.append("".join(sign + (own or guess) for (sign, own), guess in pairs))
        return pointed

    def _predict(self, signs: list[str]) -> Iterator[str]:
        """Yield the points of each character."""
        ids = np.array([[_IDS.get(sign, _FOREIGN_ID) for sign in signs]], np.float32)
        scores = self._model.run({self._model.inputs[0]: ids})
        for at, sign in enumerate(signs):
            yield "".join(
                classes[scores[name][0, at].argmax()]
                for name, (classes, letters) in _OUTPUTS.items()
                if sign in letters
            )


def _spelled(text: str) -> str:
    """Write numbers in words. A tab parts them, so that they stay one of the utterance's words."""
    text = without_thousands_commas(unicodedata.normalize("NFC", text))
    return _NUMBER.sub(lambda n: f" {number_in_words(n[0], 'he')} ".replace(" ", "\t"), text)


def _is_fully_pointed(word: list[tuple[str, str]]) -> bool:
    """Tell a pointed word from one with a single point that only settles an ambiguity."""
    points = [own for sign, own in word if sign in _LETTERS]
    return any(points) and 2 * sum(map(bool, points)) >= len(points) - 1


def _read(text: str) -> str:
    said = (
        _from_ipa(english_ipa(part, "he")) if re.fullmatch(LATIN_WORD, part) else word_ipa(part)
        for word in text.split()
        for part in re.split(f"({LATIN_WORD})", word)
    )
    return " ".join(filter(None, said))


def _from_ipa(ipa: str) -> str:
    return ipa.translate(_TO_VOICE)
