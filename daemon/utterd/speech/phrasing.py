"""Decides how a sentence is put to an engine, and what is left for the audio stages. Pure."""

import functools
from dataclasses import dataclass

from utterd.engines.protocol import Traits, Utterance
from utterd.speech.request import Delivery, Priority
from utterd.text.items import FASTEST, HIGHEST, LOUDEST, LOWEST, SLOWEST, Prosody, Sentence
from utterd.text.languages import find_language
from utterd.text.verbosity import echo_vocabulary

_FASTEST_LETTER = 2.0  # a letter has no context to be guessed from


@dataclass(frozen=True)
class Phrasing:
    utterance: Utterance
    stretch: float
    pitch: float
    volume: float


def within_limits(prosody: Prosody) -> Prosody:
    return Prosody(
        min(max(prosody.rate, SLOWEST), FASTEST),
        min(max(prosody.pitch, LOWEST), HIGHEST),
        min(max(prosody.volume, 0.0), LOUDEST),
    )


def phrase(
    sentence: Sentence, prosody: Prosody, delivery: Delivery, language: str, traits: Traits
) -> Phrasing:
    prosody = within_limits(prosody * sentence.prosody)
    bare = sentence.text.rstrip(".,:")
    is_letter = len(bare) == 1 and bare.isalpha()
    echoes = delivery.priority is Priority.INTERACTIVE or delivery.verbosity.spell
    if not delivery.raw and (is_letter or (echoes and bare.lower() in _echo_words(language))):
        # The same utterance at any rate, so that it is always found in the cache.
        utterance = echo_utterance(bare)
        stretch = min(prosody.rate, _FASTEST_LETTER) if is_letter else prosody.rate
    else:
        speed = min(max(prosody.rate, traits.slowest), traits.fastest)
        timed = any(anchor.word for anchor in sentence.anchors)
        utterance = Utterance(sentence.text, delivery.seed, delivery.temperature, speed, timed)
        stretch = prosody.rate / speed
    return Phrasing(utterance, stretch, prosody.pitch, prosody.volume)


def echo_utterance(text: str) -> Utterance:
    """Return a letter or a word on its own. As a capital with a full stop, a letter is named."""
    return Utterance(f"{text.upper() if len(text.upper()) == 1 else text.lower()}.", clear=True)


@functools.lru_cache(32)
def _echo_words(language: str) -> frozenset[str]:
    return frozenset(word.lower() for word in echo_vocabulary(find_language(language)))
