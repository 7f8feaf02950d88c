"""Writes Japanese in the signs that Kokoro 1.0 was trained on, which are those of misaki.

They have no pitch accent and no devoiced vowels. A doubled consonant is `ʔ`, a long vowel `ː`.
"""

import re
import unicodedata
from dataclasses import replace

from utterd.engines.kokoro.phonemes.unspaced import Token, UnspacedPhonemizer, rewritten
from utterd.engines.openjtalk import Word, read_words

_VOWELS = "aiɯeo"
# A consonant and its row of kana, in the order of the vowels.
_ROWS = (
    " アイウエオ,k カキクケコ,ɡ ガギグゲゴ,s サシスセソ,ʣ ザジズゼゾ,t タチツテト,d ダヂヅデド,"
    "n ナニヌネノ,h ハヒフヘホ,b バビブベボ,p パピプペポ,m マミムメモ,j ヤ・ユ・ヨ,ɾ ラリルレロ,"
    "v ヷヸヴヹヺ, ァィゥェォ,j ャ・ュ・ョ"
)
_KANA = {
    kana: consonant + "ʲ" * bool(consonant and vowel == "i") + vowel
    for consonant, row in (row.split(" ") for row in _ROWS.split(","))
    for kana, vowel in zip(row, _VOWELS, strict=True)
}
_KANA |= {"シ": "ɕi", "ジ": "ʥi", "チ": "ʨi", "ヂ": "ʥi", "ニ": "ɲi", "ヒ": "çi", "フ": "ɸɯ"}
_KANA |= {"ス": "sɨ", "ズ": "zɨ", "ツ": "ʦɨ", "ヅ": "zɨ", "ワ": "βa", "ヮ": "βa", "ヲ": "o"}
_KANA |= {"ヰ": "i", "ヱ": "e", "ヵ": "ka", "ヶ": "ke", "ッ": "ʔ", "ー": "ː", "ン": "ɴ"}
_GLIDING = {"イ": "j", "ウ": "β", "ク": "kᵝ", "グ": "ɡᵝ"}
"""The consonant of a kana before a small vowel, where it is not the kana's own."""
_PALATALS = "ʲjɕʥʨɲç"
_MORA = re.compile("([^ァィゥェォャュョッーン])([ァィゥェォャュョ])|.")
_NASALS = {"m": "mpb", "ŋ": "kɡ", "ɲ": "ɲʨʥ", "n": "ntdɾz"}
"""What ン becomes before each of these consonants."""
_REPEATED_VOWEL = re.compile("(?<=i)i|(?<=[ɯɨ])ɯ|(?<=e)e|(?<=o)o|(?<=a)a")
_IPA = {"tɕ": "ʨ", "dʑ": "ʥ", "ʑ": "ʥ", "tʃ": "ʨ", "dʒ": "ʥ", "ʃ": "ɕ", "ts": "ʦ", "dz": "ʣ"}
_IPA |= {"u": "ɯ", "ɯᵝ": "ɯ", "w": "β", "ɰ": "β", "g": "ɡ", "r": "ɾ", "ɽ": "ɾ", "ˈ": "", "ˌ": ""}
_LONGEST_SPELT = 3


class JapanesePhonemizer(UnspacedPhonemizer):
    def __init__(self, vocabulary: dict[str, int]) -> None:
        super().__init__("ja", vocabulary)

    def read(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        for word in read_words(text):
            signs = None if _is_unread(word, text) else kana_signs(word.kana)
            previous = tokens[-1].signs if tokens else None
            is_attached = bool(previous and signs) and (
                word.is_ending or (previous or "").endswith("ʔ") or word.kana[0] in "ッー"
            )
            if is_attached and previous and signs:
                joined = _assimilated(previous + signs)
                tokens[-1] = replace(tokens[-1], signs=joined[: len(previous)])
            tokens.append(Token(word.start, word.end, signs, is_attached))
        return tokens

    def from_ipa(self, ipa: str) -> str:
        return rewritten(ipa.replace("\u0361", ""), _IPA)


def kana_signs(katakana: str) -> str:
    """Return the signs for one word's katakana."""
    signs = "".join(map(_mora, _MORA.finditer(katakana)))
    return _assimilated(_REPEATED_VOWEL.sub("ː", signs))


def _mora(match: re.Match[str]) -> str:
    if not match[1]:
        return _KANA[match[0]]
    consonant, small = _KANA[match[1]][:-1], _KANA[match[2]]
    if small[0] != "j":
        consonant = _GLIDING.get(match[1], consonant)
        return consonant + "ʲ" * (small == "i" and consonant in ("t", "d", "ʦ", "ɸ", "v")) + small
    palatal = consonant + "ʲ" * (consonant[-1:] not in _PALATALS) if consonant else "j"
    return palatal + small[1].replace("ɯ", "ɨ")


def _assimilated(signs: str) -> str:
    for nasal, following in _NASALS.items():
        signs = re.sub(f"ɴ(?=[{following}])", nasal, signs)
    return signs


def _is_unread(word: Word, text: str) -> bool:
    """Say whether OpenJTalk has no reading, or would spell a Latin word that is no abbreviation."""
    written = unicodedata.normalize("NFKC", text[word.start : word.end])
    is_latin = written.isascii() and written.isalpha()
    is_word = is_latin and len(written) > _LONGEST_SPELT and not written.isupper()
    return not word.kana or (is_word and not word.is_known)
