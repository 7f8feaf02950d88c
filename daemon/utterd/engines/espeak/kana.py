"""Gives eSpeak its Japanese in kana. For a kanji it would say "Chinese letter"."""

import functools
import logging
import re
from dataclasses import replace

from utterd.engines.extras import MissingExtra
from utterd.engines.openjtalk import KANJI, in_kana
from utterd.engines.protocol import Utterance
from utterd.text.sounds import Sound

_log = logging.getLogger(__name__)
_GAP = "\u2002"  # eSpeak takes it for a space, and an utterance's words are not split at it
# A kana alone is a letter: は is then "ha", and not "wa".
_KANA_IN_A_TEXT = re.compile(r"[ぁ-ヺ] ?\w|\w ?[ぁ-ヺ]")


def readable(text: str, *, insists: bool = False) -> str:
    """Return Japanese as eSpeak can read it.

    Without the extra it is returned as it is, unless it has kanji and the caller `insists`.
    """
    has_kanji = KANJI.search(text)
    if not (has_kanji or _KANA_IN_A_TEXT.search(text)):
        return text
    try:
        return in_kana(text, _GAP)
    except MissingExtra:
        if has_kanji and insists:
            raise
        if has_kanji:
            _warn_once()
        return text


def with_kana(utterance: Utterance) -> Utterance:
    """Return a Japanese utterance in kana, word for word, or raise `MissingExtra`."""
    read = functools.partial(readable, insists=not utterance.best_effort)
    words, sounds = read(utterance.text).split(" "), list(utterance.sounds)
    for index, (word, sound) in enumerate(zip(utterance.text.split(" "), sounds, strict=False)):
        if sound:
            covered = word[len(sound.before) : len(word) - len(sound.after)]
            before = read(sound.before) + _GAP * sound.before[-1:].isalnum()
            after = _GAP * sound.after[:1].isalnum() + _after_a_word(sound.after, read(sound.after))
            sounds[index] = Sound(sound.pronunciation, before, after)
            words[index] = before + covered + after
    return replace(utterance, text=" ".join(words), sounds=tuple(sounds))


def _after_a_word(written: str, kana: str) -> str:
    """Read は and へ as the particles that they are after a word, which OpenJTalk cannot see."""
    particle = {"は": "ワ", "へ": "エ"}.get(written[:1])
    return particle + kana[1:] if particle else kana


@functools.cache
def _warn_once() -> None:
    _log.warning("eSpeak NG cannot read kanji. %s", MissingExtra("ja"))
