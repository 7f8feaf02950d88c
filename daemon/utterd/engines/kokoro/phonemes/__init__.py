"""Chooses a voice's phonemiser. Japanese and Mandarin have their own, and the rest use eSpeak's."""

import functools
from collections.abc import Callable

from utterd.engines.espeak.misaki import Phonemizer


def phonemizers(vocabulary: dict[str, int]) -> Callable[[str], Phonemizer]:
    """Return what gives the phonemiser for a locale. Each is made once, when it is first needed."""
    return functools.cache(lambda locale: phonemizer_for(locale, vocabulary))


def phonemizer_for(locale: str, vocabulary: dict[str, int]) -> Phonemizer:
    """Return the phonemiser with its dictionaries loaded, or raise `MissingExtra`."""
    if locale == "ja":
        from utterd.engines.kokoro.phonemes.japanese import JapanesePhonemizer

        return JapanesePhonemizer(vocabulary)
    if locale == "zh":
        from utterd.engines.kokoro.phonemes.mandarin import MandarinPhonemizer

        return MandarinPhonemizer(vocabulary)
    return Phonemizer(locale, vocabulary)
