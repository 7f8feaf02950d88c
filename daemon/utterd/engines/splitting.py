"""Splits an utterance that is too long for a model to take at once."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from utterd.engines.protocol import Synthesis, Timing, Utterance
from utterd.text.sounds import Ipa, Sound

_Pieces = TypeVar("_Pieces", bound=Sequence[Sequence[str]])
# Such wide ranges take milliseconds to compile, so that is left until a text is too long.
_SPACE_OR_CLAUSE_END = r" |(?<=[、。，；：！？])(?=[\w「“])|(?<=[ぁ-鿿][,;:])(?=\w)"
_PHRASE_END = "(?<=[ぁ-ゖ的了])(?=[ァ-ヺ一-鿿])|(?<![เแโใไ])(?=[เแโใไ])"
_LONGEST_AFFIX = 12  # a longer end of a word is a clause of a language without spaces


def halved_to_fit(text: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Cut near the middle until every part fits."""
    if len(text) < 2 or fits(text):
        yield text
        return
    cut = _best_cut(text)
    yield from halved_to_fit(text[:cut], fits)
    yield from halved_to_fit(text[cut:].lstrip(), fits)


def _best_cut(text: str) -> int:
    """Return the break nearest the middle: at a space, or where a text without spaces has one."""
    middle = len(text) // 2
    for pattern in map(re.compile, (_SPACE_OR_CLAUSE_END, _PHRASE_END)):
        if cuts := [found.start() for found in pattern.finditer(text, 1, len(text) - 1)]:
            return min(cuts, key=lambda index: abs(index - middle))
    return middle


def in_parts(
    utterance: Utterance,
    fits: Callable[[Utterance], bool],
    speak: Callable[[Utterance], Synthesis],
) -> Synthesis:
    """Speak in parts that fit. Each `Timing` covers all the words up to its part's end."""
    starts: list[int] = []
    ends: list[int] = []
    samples = 0
    for first_word, part in _parts(utterance, fits, 0):
        offset = samples
        for piece in speak(part):
            if isinstance(piece, Timing):
                silent = [offset] * (first_word - len(starts))  # the words of parts with no sound
                begun = max(0, len(starts) - first_word)  # a word that was cut in two
                starts += silent + [offset + at for at in piece.word_starts[begun:]]
                ends = (ends + silent)[:first_word] + [offset + at for at in piece.word_ends]
                yield Timing(tuple(starts), tuple(ends) if piece.word_ends else ())
            else:
                samples += len(piece)
                yield piece


def _parts(
    utterance: Utterance, fits: Callable[[Utterance], bool], first_word: int
) -> Iterator[tuple[int, Utterance]]:
    """Yield each part after the index of its first word. A word's sound stays with it."""
    text, sounds = utterance.text, utterance.sounds
    if not any(sounds):
        end = 0
        for part in halved_to_fit(text, lambda t: fits(replace(utterance, text=t, sounds=()))):
            start = text.index(part, end)
            end = start + len(part)
            yield first_word + text.count(" ", 0, start), replace(utterance, text=part, sounds=())
    elif fits(utterance):
        yield first_word, utterance
    elif len(words := text.split(" ")) > 1:
        for half in slice(0, len(words) // 2), slice(len(words) // 2, None):
            shorter = replace(utterance, text=" ".join(words[half]), sounds=sounds[half])
            yield from _parts(shorter, fits, first_word + half.start)
    else:
        for shorter in _halves_of_a_word(utterance):
            yield from _parts(shorter, fits, first_word)


def _halves_of_a_word(word: Utterance) -> list[Utterance]:
    """Cut a word's long end or its IPA in two. Any other overlong word is said as written."""
    match word.sounds:
        case [Sound(how, before, after)] if len(before) > max(_LONGEST_AFFIX, len(after)):
            cut = _best_cut(before)
            rest = replace(word, text=word.text[cut:], sounds=(Sound(how, before[cut:], after),))
            return [replace(word, text=before[:cut], sounds=()), rest]
        case [Sound(how, before, after)] if len(after) > _LONGEST_AFFIX:
            cut = _best_cut(after) - len(after)
            rest = replace(word, text=word.text[:cut], sounds=(Sound(how, before, after[:cut]),))
            return [rest, replace(word, text=after[cut:], sounds=())]
        case [Sound(Ipa(ipa), before, after)] if len(ipa) > 1:
            first, second = halved_to_fit(ipa, lambda part: part != ipa)
            return [
                replace(word, text=before, sounds=(Sound(Ipa(first), before=before),)),
                replace(word, text=after, sounds=(Sound(Ipa(second), after=after),)),
            ]
    return [replace(word, sounds=())]


def in_phoneme_parts(
    utterance: Utterance,
    phonemize: Callable[[Utterance], _Pieces],
    most: int,
    speak: Callable[[Utterance, _Pieces], Synthesis],
) -> Synthesis:
    """Speak an utterance in parts of at most so many phonemes. Each part is phonemised once."""
    pieces = functools.cache(phonemize)
    return in_parts(
        utterance,
        lambda part: sum(map(len, pieces(part))) <= most,
        lambda part: speak(part, pieces(part)),
    )
