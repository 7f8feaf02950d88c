"""The sounds of a language, and the nearest of them to any other sound.

A voice has learnt only the phonemes that eSpeak NG writes for its language. They are found by
having eSpeak read a sample of that language: numbers, and the names in Unicode's CLDR.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from utterd.engines.espeak.features import STRESS, distance, is_sound, is_vowel
from utterd.engines.espeak.library import SEPARATOR, espeak
from utterd.engines.espeak.phonemes import LANGUAGE_SWITCH
from utterd.text.tags import base_language

_PRIMARY, _LONG, _NASAL = "ˈ", "ː", "\u0303"
_RARE = 2  # a phoneme that is seen less often comes from a foreign name
_MARGINAL = {"en": ("ɾ", "ʔ", "r", "x")}
"""eSpeak writes these only for a weak t or in a few names, so a voice hardly knows them."""
_USUAL_SUBSTITUTES = {"ɲ": "nj", "ʎ": "lj", "ʝ": "j", "β": "b", "ɣ": "ɡ", "ʋ": "v", "ʔ": ""}
_USUAL_SUBSTITUTES |= {"ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz"}
_BREAK = re.compile(f"[ {SEPARATOR}]")
_inventories: dict[str, "Inventory"] = {}


class Inventory:
    def __init__(self, counts: Counter[tuple[str, str]], marginal: tuple[str, ...] = ()) -> None:
        """Take the count of each phoneme, as IPA with any stress mark and as eSpeak's mnemonic."""
        self.mnemonics: dict[str, str] = {}
        """What eSpeak's synthesiser calls each phoneme."""
        seen: Counter[tuple[str, bool]] = Counter()
        for (marked, mnemonic), count in counts.most_common():
            phoneme = marked.lstrip(STRESS)
            if phoneme and is_sound(_decomposed(phoneme)[0]):
                self.mnemonics.setdefault(phoneme, mnemonic.lstrip("',%="))
                seen[phoneme, marked[0] == _PRIMARY] += count
        usual = [key for key, count in seen.most_common() if count >= _RARE]
        # Some vowels, such as the last of "happy", are never stressed.
        self._usual = {
            stressed: [
                phoneme
                for phoneme, was_stressed in usual
                if (was_stressed or not stressed or not is_vowel(_decomposed(phoneme)))
                and phoneme not in marginal
            ]
            for stressed in (False, True)
        }
        longest_first = sorted(self.mnemonics, key=len, reverse=True)
        known = "".join(f"{re.escape(phoneme)}|" for phoneme in longest_first)
        self._phoneme = re.compile(f"[{STRESS}]?(?:{known}[^{STRESS}])[{_LONG}\u0300-\u036f]*")

    def split(self, word: str) -> list[str]:
        """Return the phonemes in a word's IPA. A stress mark is moved to its vowel."""
        phonemes, stress = [], ""
        for marked in self._phoneme.findall(word.replace(SEPARATOR, "")):
            phoneme = marked.lstrip(STRESS)
            stress = marked.removesuffix(phoneme) or stress
            if is_vowel(_decomposed(phoneme)):
                phoneme, stress = stress + phoneme, ""
            phonemes.append(phoneme)
        return phonemes

    def nearest(self, marked: str) -> list[str]:
        """Return this language's phonemes for one of any language. A stress mark is kept."""
        phoneme = marked.lstrip(STRESS)
        stress = marked.removesuffix(phoneme)
        usual = self._usual[stress == _PRIMARY]
        found = [phoneme] if phoneme in usual else list(_substitutes(phoneme, usual))
        return [stress + first for first in found[:1]] + found[1:]


def inventory() -> Inventory:
    """Return the inventory of eSpeak's present language. The first call takes some 0.1 s."""
    language = espeak().language
    if language not in _inventories:
        counts = Counter(_phonemes_in(_sample(language)))
        _inventories[language] = Inventory(counts, _MARGINAL.get(base_language(language), ()))
    return _inventories[language]


def _substitutes(phoneme: str, usual: list[str]) -> Iterator[str]:
    letters = "".join(
        letter if letter in usual else _USUAL_SUBSTITUTES.get(letter, letter)
        for letter in _decomposed(phoneme)
    )
    sounds = list(dict.fromkeys(filter(is_sound, letters)))  # a doubled consonant is said once
    if "".join(sounds) in usual and len(sounds) > 1:
        yield "".join(sounds)
        return
    if len(sounds) == 2 and all(map(is_vowel, sounds)):
        diphthongs = [other for other in usual if list(map(is_vowel, _sounds(other))) == [True] * 2]
        apart = {other: sum(map(distance, sounds, _sounds(other))) for other in diphthongs}
        if close := [other for other in apart if apart[other] < 1.3]:
            yield min(close, key=apart.__getitem__)
            return
    for sound in sounds if usual else ():
        yield min(usual, key=lambda other: _unlikeness(sound, letters, other))
    if _NASAL in letters and not any(_NASAL in _decomposed(other) for other in usual):
        yield from _substitutes("n", usual)


def _unlikeness(sound: str, letters: str, other: str) -> float:
    """Return how poorly a phoneme stands for a sound that has the marks among these letters."""
    first, *rest = _sounds(other)
    glides = len(rest) == 1 and is_vowel(first) and rest[0] in "ɪʊ" and first in "eo"
    marks = {mark for mark in _decomposed(other) if not is_sound(mark)}
    unshared = marks ^ {mark for mark in letters if not is_sound(mark)}
    by_marks = sum(0.1 if mark == _LONG else 0.5 for mark in unshared)
    return distance(sound, first) + by_marks + (0.3 if glides else 2 * len(rest))


def _sounds(phoneme: str) -> list[str]:
    return list(filter(is_sound, _decomposed(phoneme)))


def _decomposed(phoneme: str) -> str:
    return unicodedata.normalize("NFD", phoneme).replace("c\u0327", "ç")


def _sample(language: str) -> list[str]:
    import babel

    words = [str(number) for number in [*range(101), 1000, 1_000_000]]
    try:
        locale = babel.Locale.parse({"cmn": "zh"}.get(base := base_language(language), base))
    except (babel.UnknownLocaleError, ValueError):
        return words
    calendar = locale.months["format"]["wide"], locale.days["format"]["wide"]
    units = (unit.get("long", "") for unit in locale.unit_display_names.values())
    tables = *calendar, locale.territories, locale.languages
    names = " ".join([*units, *(name for table in tables for name in table.values())])
    return words + list(dict.fromkeys(names.split()))


def _phonemes_in(words: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each phoneme as IPA and as a mnemonic, except where eSpeak turns to English."""
    for start in range(0, len(words), 8):
        text = " ".join(words[start : start + 8])
        ipa, mnemonics = (espeak().phonemes(text, ipa=ipa).split(" ") for ipa in (True, False))
        is_foreign = False
        for word, names in zip(ipa, mnemonics, strict=False):
            switches = len(LANGUAGE_SWITCH.findall(word))
            phonemes, named = _BREAK.split(word), _BREAK.split(names)
            if not (is_foreign or switches) and len(phonemes) == len(named):
                yield from zip(phonemes, named, strict=True)
            is_foreign ^= switches % 2 == 1
