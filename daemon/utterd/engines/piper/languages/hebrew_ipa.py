"""Turns a pointed Hebrew word into the IPA that Piper's Hebrew voices were trained on."""

import re
import unicodedata
from dataclasses import dataclass

DAGESH, SHIN_DOT, SIN_DOT = "\u05bc", "\u05c1", "\u05c2"
_SHVA, _HIRIQ, _HOLAM, _GERESH = "\u05b0", "\u05b4", "\u05b9", "\u05f3"
_VOWELS = {
    "\u05c7": "o",  # qamats qatan
    "\u05bb": "u",  # qubuts
    _HIRIQ: "i",
    "\u05b5": "e",  # tsere
    "\u05b6": "e",  # segol
    "\u05b7": "a",  # patah
    "\u05b8": "a",  # qamats
    "\u05b2": "a",  # hataf patah
    "\u05b1": "e",  # hataf segol
    "\u05b3": "o",  # hataf qamats
    _HOLAM: "o",  # piper-tts knows it only on vav, and so leaves out words such as "not"
    _SHVA: "ə",
}
_CONSONANTS = dict(
    zip(
        "אבגדהוזחטיךכלםמןנסעףפץצקרשת",
        "ʔ v g d h v z χ t j χ χ l m m n n s ʔ f f ts ts k ʁ ʃ t".split(),
        strict=True,
    )
)
_WITH_DAGESH = {"ב": "b", "כ": "k", "ך": "k", "פ": "p", "ף": "p"}
_WITH_GERESH = {"ג": "dʒ", "ז": "ʒ", "צ": "tʃ", "ץ": "tʃ"}
_UNHEARD_STOP = re.compile("ʔ(?![aeiouˈ])")


@dataclass
class _Letter:
    sign: str
    points: str = ""

    @property
    def vowel(self) -> str:
        return next((ipa for point, ipa in _VOWELS.items() if point in self.points), "")


@dataclass
class _Syllable:
    onset: str
    vowel: str
    is_doubled: bool = False
    coda: str = ""


def word_ipa(word: str) -> str:
    """Return a word's IPA with its stress. A word with no vowel has none."""
    syllables = _without_silent_shvas(_syllables(_letters(word)))
    if not syllables:
        return ""
    stressed = syllables[0 if len(syllables) == 2 and syllables[1].coda else -1]
    stressed.vowel = "ˈ" + stressed.vowel
    return _UNHEARD_STOP.sub("", "".join(s.onset + s.vowel + s.coda for s in syllables))


def _letters(word: str) -> list[_Letter]:
    letters: list[_Letter] = []
    for sign in word:
        previous = letters[-1].sign if letters else ""
        if not (unicodedata.combining(sign) or (sign == _GERESH and previous in _WITH_GERESH)):
            letters.append(_Letter(sign))
        elif letters:
            letters[-1].points += sign
    return letters


def _syllables(letters: list[_Letter]) -> list[_Syllable]:
    """Start a syllable at each vowel or shva. Consonants without one wait for the next."""
    syllables, waiting, is_silent = [], "", False
    for letter, following in zip(letters, [*letters[1:], None], strict=False):
        if is_silent:
            is_silent = False
            continue
        consonant, vowel = _sounds(letter, following)
        if vowel:
            onset = waiting + consonant.replace("ʔ", "")
            syllables.append(_Syllable(onset, vowel, DAGESH in letter.points))
        waiting = "" if vowel else waiting + consonant
        is_silent = bool(following and _only_spells(following, letter))
    if syllables:
        syllables[-1].coda = waiting
    return syllables


def _only_spells(letter: _Letter, previous: _Letter) -> bool:
    """Say whether a yod or a vav is there only to spell the vowel of the letter before it."""
    if letter.sign == "י":
        return _HIRIQ in previous.points and not letter.vowel
    has_holam = _HOLAM in previous.points and previous.sign != "ו"
    return letter.sign == "ו" and not letter.points and has_holam


def _sounds(letter: _Letter, following: _Letter | None) -> tuple[str, str]:
    """Return a letter's consonant and vowel. Either may be empty."""
    sign, points, vowel = letter.sign, letter.points, letter.vowel
    if sign == "ו" and DAGESH in points and not vowel:
        return "", "u"
    if sign == "ו" and _HOLAM in points and DAGESH not in points:
        return "", "o"
    if _HOLAM in points and following and following.sign == "ו" and _HOLAM in following.points:
        vowel = ""  # written twice
    if sign == "ה" and not following and DAGESH not in points:
        return "", vowel
    if sign == "ש" and SIN_DOT in points:
        return "s", vowel
    special = _WITH_GERESH if _GERESH in points else _WITH_DAGESH if DAGESH in points else {}
    return special.get(sign) or _CONSONANTS.get(sign, ""), vowel


def _without_silent_shvas(syllables: list[_Syllable]) -> list[_Syllable]:
    """A shva is silent, except at a word's start, under a dagesh, or after a silent one."""
    kept: list[_Syllable] = []
    follows_silent = False
    for syllable in syllables:
        is_heard = syllable.vowel != "ə" or not kept or syllable.is_doubled or follows_silent
        if is_heard:
            syllable.vowel = syllable.vowel.replace("ə", "e")
            kept.append(syllable)
        else:
            kept[-1].coda += syllable.onset + syllable.coda
        follows_silent = not is_heard
    return kept
