"""Turns text into the tokens of Kokoro, and of models that were taught by it.

Kokoro was trained on misaki's phonemes, in which a diphthong or an affricate is one sign. eSpeak's
output is rewritten one phoneme at a time, so that the t and sh of "nutshell" are not merged.
"""

import re
import unicodedata
from pathlib import Path

import msgspec

from utterd.engines.espeak.ipa import transcribe
from utterd.engines.espeak.library import SEPARATOR, espeak
from utterd.engines.espeak.phonemes import LANGUAGE_SWITCH, clause_ending
from utterd.engines.protocol import Utterance
from utterd.engines.publisher import read_json
from utterd.errors import UtterdError

_EMBEDDINGS = 178
_SHARED = {"aɪ": "I", "aʊ": "W", "eɪ": "A", "ɔɪ": "Y", "oʊ": "O", "əʊ": "Q", "dʒ": "ʤ", "tʃ": "ʧ"}
_SHARED |= {"g": "ɡ", "'": "ˈ"}
_ENGLISH = _SHARED | {"əl": "ᵊl", "ɚ": "əɹ", "ɐ": "ə", "r": "ɹ", "x": "k", "ç": "k", "ɬ": "l"}
_ENGLISH |= {"e": "A", "o": "ɔ", "ɾ": "T", "ʔ": "t", "n\u0329": "ᵊn", "ʲ": "", "\u0303": ""}
_SIGNS = {
    "en-US": _ENGLISH | {"ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ɝ": "ɜɹ", "ɪə": "iə", "ː": ""},
    "en-GB": _ENGLISH | {"eə": "ɛː", "iə": "ɪə"},
}
_DOUBLED_R = re.compile(f"ɹ{SEPARATOR}?ɹ")  # eSpeak's linking r, after ours
_SPACES = re.compile("  +")
_OTHER_SIGNS = _SHARED | {"dz": "ʣ", "ts": "ʦ", "ss": "S"}


class _Vocabulary(msgspec.Struct):
    vocab: dict[str, int]


class _Tokenizer(msgspec.Struct):
    model: _Vocabulary


def read_vocabulary(path: Path) -> dict[str, int]:
    vocabulary = read_json(path, _Tokenizer, "Kokoro's tokenizer").model.vocab
    if not {" ", "ə", "ʧ"} <= vocabulary.keys() or not all(
        0 <= number < _EMBEDDINGS for number in vocabulary.values()
    ):
        raise UtterdError(f"{path.name} belongs to another model than Kokoro. Fetch it again.")
    return {sign: number for sign, number in vocabulary.items() if number}  # 0 is for the ends


class Phonemizer:
    def __init__(self, locale: str, vocabulary: dict[str, int]) -> None:
        self._locale, self._vocabulary = locale, vocabulary
        self._signs = _SIGNS.get(locale, _OTHER_SIGNS)
        self._pattern = re.compile("|".join(sorted(self._signs, key=len, reverse=True)))

    def phonemize(self, text: str) -> str:
        """Return a sign for each token."""
        return "".join(self.pieces(Utterance(text)))

    def pieces(self, utterance: Utterance) -> list[str]:
        """Return a sign for each token, in the pieces that `transcribe` describes."""
        espeak().set_language(self._locale)
        pieces, last = [], " "
        for ipa in transcribe(utterance, _read):
            signs = self._pattern.sub(lambda match: self._signs[match[0]], ipa)
            signs = _SPACES.sub(" ", "".join(map(self._known, _DOUBLED_R.sub("ɹ", signs))))
            pieces.append(signs.removeprefix(last) if last in " ɹ" else signs)
            last = pieces[-1][-1:] or last
        if last == " " and any(pieces):
            final = max(index for index, piece in enumerate(pieces) if piece)
            pieces[final] = pieces[final][:-1]
        return pieces

    def signs(self, utterance: Utterance) -> list[str]:
        """Return `pieces`, or the signs that the model knows if the text is phonemes already."""
        if not utterance.is_phonemes:
            return self.pieces(utterance)
        return ["".join(map(self._known, " ".join(utterance.text.split())))]

    def ids(self, phonemes: str) -> list[int]:
        return [0, *(self._vocabulary[sign] for sign in phonemes), 0]

    def _known(self, sign: str) -> str:
        parts = sign if sign in self._vocabulary else unicodedata.normalize("NFD", sign)
        return "".join(part for part in parts if part in self._vocabulary)


def _read(text: str) -> str:
    clauses = []
    for ipa, source in espeak().clauses(text, ipa=True, separator=SEPARATOR):
        mark, ends_sentence = clause_ending(source, ellipsis="…")
        if ipa:
            clauses.append(LANGUAGE_SWITCH.sub("", ipa) + (mark.strip() or "." * ends_sentence))
    return " ".join(clauses)
