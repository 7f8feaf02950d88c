"""Gives a sentence's words their sounds, where eSpeak NG would guess wrongly.

What markup or the user's lexicon said about a word stands. Homographs come next, then the
corrections and the dictionary. eSpeak NG gets the words that are left.
"""

import re
from collections.abc import Iterator

from utterd.text.items import Sentence
from utterd.text.pronounce.corrections import corrections_for
from utterd.text.pronounce.dictionary import dictionary_ipa
from utterd.text.pronounce.dictionary.arpabet import Accent
from utterd.text.pronounce.homographs import find_homographs, is_homograph
from utterd.text.sounds import Ipa, Sound
from utterd.text.tags import base_language, canonical_tag, has_american_accent

_LETTERS = re.compile(r"[^\W\d_]+")
# These leave the sounds of the letters before them as they are. The "n't" of "don't" does not.
_AFTER_A_WORD = re.compile(r"'s\b|(?!'\w)")


def sounds_of(
    sentence: Sentence, language: str, phoneme_language: str | None = None
) -> tuple[Sound | None, ...]:
    """Return each word's sound for a voice of a language, or nothing if no word has one.

    `phoneme_language` is that of the phonemes that the voice was trained on, if it may differ.
    """
    tag = canonical_tag(phoneme_language or language) or "und"
    accent = Accent.AMERICAN if has_american_accent(tag) else Accent.BRITISH
    if accent is Accent.BRITISH and has_american_accent(canonical_tag(language) or ""):
        accent = Accent.AMERICAN_IN_BRITISH_SIGNS
    words = [word.text for word in sentence.words]
    sounds = [word.sound for word in sentence.words]
    homographs = find_homographs(words, tag)
    for index, word in enumerate(words):
        if sounds[index]:
            continue
        if found := homographs.get(index):
            sounds[index] = Sound(Ipa(found.ipa), word[: found.start], word[found.end :])
        else:
            sounds[index] = next(_looked_up(word, base_language(tag), accent), None)
    return tuple(sounds) if any(sounds) else ()


def _looked_up(word: str, code: str, accent: Accent) -> Iterator[Sound]:
    """Yield the sound of each run of letters in a word that has an entry."""
    for letters in _LETTERS.finditer(word):
        ipa = corrections_for(code).get(letters[0].lower())
        if not ipa and code == "en" and not is_homograph(letters[0]):
            ipa = dictionary_ipa(letters[0], accent)
            if word[: letters.start()].endswith("'"):
                continue  # the end of "O'Brien" is no word of its own
        if ipa and _AFTER_A_WORD.match(word, letters.end()):
            yield Sound(Ipa(ipa), word[: letters.start()], word[letters.end() :])
