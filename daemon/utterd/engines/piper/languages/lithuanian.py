"""Reads Lithuanian word by word with eSpeak NG, and takes each word's accent from a dictionary.

The pitch accents are written `ˈ` (falling), `ˌ` (rising) and `ˋ` (short), before the syllable.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from utterd.engines.espeak.library import SEPARATOR, espeak
from utterd.engines.espeak.pronunciations import with_ends
from utterd.engines.piper.languages.words import as_pieces, given_sounds
from utterd.engines.piper.phonemes import read_ipa
from utterd.engines.protocol import Utterance

_ACCENTS, _VOWELS, _MODIFIERS = "ˈˌˋ", "aeiouɑɐɔɛɪʊæøɘəɜ", "ʲʷʰ\u0329"
_ENTRY = re.compile(rf"^([^\t\n]+)\t(\d\d?\t[{_ACCENTS}])$", re.MULTILINE)
_ACCENT = re.compile(f"[{_ACCENTS}]")
_NUCLEUS = re.compile(f"[{_VOWELS}][{_VOWELS}ː]*")
# All the consonants that start a word, or else the last one before the vowel.
_ONSET = re.compile(f"(?:(?<![^ ])[^{_VOWELS} ]*|[^{_VOWELS} ː]?[{_MODIFIERS}]*)$")
_PUNCTUATION = ".,!?:;"
_UNSAID = re.compile(r"(?<!\d)[.,:]|[.,:](?!\d)|[^\w.,:]|_")  # the signs inside a number stay

# The dictionary counts a word's vowels in its letters. In these, eSpeak's IPA has more or fewer.
_NUCLEUS_IN_IPA = {"palaikai": 3, "palaikų": 3, "potencialu": 4} | dict.fromkeys(
    "vaikai vaikų taika taikos paieška asociacijos asociacijų oficialų".split(), 2
)
# eSpeak takes the name of L for the abbreviation in "el. paštas", and a short I is not heard.
_LETTER_NAMES = {"el": "ˈel\u0329", "i": "ˈiː"}


def read_stresses(path: Path) -> dict[str, str]:
    """Return each word's entry: the index of its accented vowel, a tab, and the accent."""
    entries: dict[str, str] = {}  # there are few distinct ones, so they are shared
    text = path.read_text(encoding="utf-8", errors="replace")
    return {line[1]: entries.setdefault(line[2], line[2]) for line in _ENTRY.finditer(text)}


class Lithuanian:
    def __init__(self, stresses: Mapping[str, str]) -> None:
        self._stresses = stresses

    def phonemize(self, utterance: Utterance) -> list[list[str]]:
        espeak().set_voice("lt")
        words = unicodedata.normalize("NFC", utterance.text).split(" ")
        given, said = given_sounds(utterance, "lt"), []
        for index, (word, following) in enumerate(zip(words, [*words[1:], ""], strict=True)):
            if index in given:
                ipa = _in_voices_signs(with_ends(*given[index]))
            else:
                ipa = self._read(_UNSAID.sub("", word), following.lower())
            said.append(ipa + "".join(s for s in _UNSAID.findall(word) if s in _PUNCTUATION))
        return as_pieces(said, _has_sounds)

    def _read(self, word: str, following: str) -> str:
        key = word.lower()
        if key in _LETTER_NAMES and not (key == "el" and following.startswith("pašt")):
            return _LETTER_NAMES[key]
        ipa = _in_voices_signs(read_ipa(word)) if word else ""
        if entry := self._stresses.get(key):
            index, accent = entry.split("\t")
            return _accented(ipa, _NUCLEUS_IN_IPA.get(key, int(index)), accent)
        return ipa if _ACCENT.search(ipa) else _NUCLEUS.sub(r"ˈ\g<0>", ipa, count=1)


def _in_voices_signs(ipa: str) -> str:
    return unicodedata.normalize("NFD", ipa).replace(SEPARATOR, "").replace("ʂ", "s").strip()


def _accented(ipa: str, index: int, accent: str) -> str:
    """Put the accent before the syllable of that index, in place of eSpeak's stress."""
    plain = _ACCENT.sub("", ipa)
    nuclei = list(_NUCLEUS.finditer(plain))
    onset = _ONSET.search(plain, 0, nuclei[index].start()) if index < len(nuclei) else None
    return plain[: onset.start()] + accent + plain[onset.start() :] if onset else ipa


def _has_sounds(word: Sequence[str]) -> bool:
    return any(sign not in _PUNCTUATION for sign in word)
