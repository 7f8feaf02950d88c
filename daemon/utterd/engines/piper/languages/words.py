"""What the phonemisers share: words with sounds, vowel marks, numbers, and pieces for timing."""

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from unicode_rbnf import RbnfEngine

from utterd.engines.espeak.library import SEPARATOR, espeak
from utterd.engines.espeak.phonemes import MARKS
from utterd.engines.espeak.pronunciations import covered, pronounced
from utterd.engines.protocol import Utterance
from utterd.text.sounds import Borrowed, Sound

LATIN_WORD = "[A-Za-zÀ-ÖØ-öø-ɏ]+(?:'[a-z]+)?"

_LONGEST_NUMBER = 15  # a longer row of digits is a code
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


def given_sounds(utterance: Utterance, language: str) -> dict[int, tuple[str, Sound]]:
    """Return the IPA and the sound of each word that has one, by the word's index."""
    if not any(utterance.sounds):
        return {}
    espeak().set_voice(language)
    given = pronounced(utterance.text.split(" "), utterance.sounds)
    return {
        index: (given[index].replace(SEPARATOR, ""), sound)
        for index, sound in enumerate(utterance.sounds)
        if sound and index in given
    }


def english_ipa(word: str, language: str) -> str:
    """Return an English word in the sounds that eSpeak NG has for another language."""
    espeak().set_voice(language)
    return pronounced([word], [Sound(Borrowed("en-us"))]).get(0, "").replace(SEPARATOR, "")


def read_words(
    utterance: Utterance,
    language: str,
    read: Callable[[str], str],
    from_ipa: Callable[[str], str],
) -> list[str]:
    """Return each word's phonemes: its sound in the voice's signs, or else what `read` gives."""
    given, said = given_sounds(utterance, language), []
    for index, word in enumerate(utterance.text.split(" ")):
        if index in given:
            ipa, sound = given[index]
            said.append(read(sound.before) + from_ipa(ipa) + read(sound.after))
        else:
            said.append(read(word))
    return said


def as_pieces(
    words: Iterable[Sequence[str]], is_spaced: Callable[[Sequence[str]], bool] = bool
) -> list[list[str]]:
    """Return the words' phonemes at odd indices, with punctuation and spaces between them.

    `is_spaced` says whether a space goes before a word that has these phonemes.
    """
    pieces: list[list[str]] = [[]]
    has_begun = False
    for word in words:
        end = len(word)
        while end and word[end - 1] in MARKS:
            end -= 1
        if is_spaced(word):
            pieces[-1] += " " * has_begun
            has_begun = True
        pieces += [list(word[:end]), list(word[end:])]
    return pieces


def with_vowel_marks(utterance: Utterance, mark: Callable[[list[str]], list[str]]) -> Utterance:
    """Rewrite an utterance's text, and with it the ends of the words that have sounds.

    `mark` gets the whole text in parts, for context, and returns each part with its marks.
    """
    words = utterance.text.split(" ")
    sounds = utterance.sounds or (None,) * len(words)
    parts = []
    for word, sound in zip(words, sounds, strict=True):
        ends = (sound.before, sound.after) if sound else ("", "")
        parts += [ends[0], covered(word, sound) if sound else word, ends[1], " "]
    marked = mark(parts[:-1])
    rewritten = tuple(
        sound and Sound(sound.pronunciation, before, after)
        for sound, before, after in zip(utterance.sounds, marked[::4], marked[2::4], strict=False)
    )
    text = " ".join("".join(marked[at : at + 3]) for at in range(0, len(marked), 4))
    return replace(utterance, text=text, sounds=rewritten)


def without_thousands_commas(text: str) -> str:
    return _THOUSANDS_COMMA.sub("", text)


def number_in_words(number: str, language: str) -> str:
    """Spell a number such as `-1.5` by Unicode's rules (CLDR)."""
    if len(number) > _LONGEST_NUMBER:
        return " ".join(number_in_words(digit, language) for digit in number if digit.isdecimal())
    return _number_rules(language).format_number(number).text


@functools.cache
def _number_rules(language: str) -> RbnfEngine:
    return RbnfEngine.for_language(language)
