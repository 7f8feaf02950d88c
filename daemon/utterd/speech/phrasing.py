"""Decides how a sentence is put to an engine, and what is left for the audio stages."""

import functools
from dataclasses import dataclass

from utterd.engines import FALLBACK
from utterd.engines.protocol import Traits, Utterance
from utterd.speech.request import Delivery, Priority
from utterd.speech.selection import SelectedVoice
from utterd.text.items import FASTEST, HIGHEST, LOUDEST, LOWEST, SLOWEST, Prosody, Sentence
from utterd.text.languages import find_language
from utterd.text.pronounce.sentence import sounds_of
from utterd.text.sounds import Sound
from utterd.text.verbosity import echo_vocabulary

_FASTEST_LETTER = 2.0  # a letter has no context to be guessed from
# A model draws out a lone letter, and a typist needs it over before the next key. Past the limit,
# which leaves about 0.12 s, most letters can no longer be told apart.
_ECHO_SPEED, _FASTEST_ECHO = 1.3, 2.8
# If eSpeak takes over a longer sentence, word times let it go on from where the voice stopped.
_REPEATABLE_WORDS = 5


@dataclass(frozen=True)
class Urgency:
    """How the engine should divide its work. `Utterance` explains both fields."""

    awaited: bool
    yielding: bool


@dataclass(frozen=True)
class Phrasing:
    """What the engine is asked for, and the factors that the audio stages then apply."""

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
    sentence: Sentence,
    selected: SelectedVoice,
    delivery: Delivery,
    traits: Traits,
    urgency: Urgency,
) -> Phrasing:
    """Build the sentence's `Utterance`. Nothing changes it afterwards.

    A letter, or a key's name, is the same utterance at any rate, so it is always in the cache.
    """

    def sounds(words: Sentence) -> tuple[Sound | None, ...]:
        is_wanted = traits.takes_ipa and not delivery.raw
        language = selected.pronounced_as or selected.voice.language
        return sounds_of(words, language, traits.phoneme_language) if is_wanted else ()

    prosody = within_limits(selected.prosody * sentence.prosody)
    is_last_resort = selected.voice.model.engine == FALLBACK
    is_interactive = delivery.priority is Priority.INTERACTIVE
    build = functools.partial(
        Utterance,
        options=selected.options,
        is_phonemes=delivery.phonemes,
        language=selected.pronounced_as,
        awaited=urgency.awaited,
        yielding=urgency.yielding,
        best_effort=is_last_resort and is_interactive,
    )
    has_sounds = any(word.sound for word in sentence.words)
    bare = sentence.text.rstrip(".,:")
    is_letter = len(bare) == 1 and bare.isalpha()
    echoes = is_interactive or delivery.verbosity.spell
    is_key = echoes and bare.lower() in _echo_words(selected.voice.language)
    if not (delivery.raw or has_sounds) and (is_letter or is_key):
        # As a capital with a full stop, a letter is named and not read as a word.
        name = Sentence.plain(f"{bare.upper() if len(bare.upper()) == 1 else bare.lower()}.")
        utterance = build(name.text, clear=True, sounds=sounds(name))
        stretch = _letter_speed(prosody.rate, delivery.priority) if is_letter else prosody.rate
    else:
        temperature = selected.temperature if delivery.temperature is None else delivery.temperature
        speed = min(max(prosody.rate, traits.slowest), traits.fastest)
        timed = (
            any(anchor.word for anchor in sentence.anchors)
            or (delivery.word_times and sentence.words[0].written != sentence.words[-1].written)
            or (is_interactive and not is_last_resort and len(sentence.words) > _REPEATABLE_WORDS)
        )
        utterance = build(
            sentence.text, delivery.seed, temperature, speed, timed, sounds=sounds(sentence)
        )
        stretch = prosody.rate / speed
    return Phrasing(utterance, stretch, prosody.pitch, prosody.volume)


def _letter_speed(rate: float, priority: Priority) -> float:
    """Return how fast to say a letter. A screen reader's are shorter than others."""
    if priority is not Priority.INTERACTIVE:
        return min(rate, _FASTEST_LETTER)
    return min(_ECHO_SPEED * rate, _FASTEST_ECHO)


@functools.lru_cache(32)
def _echo_words(language: str) -> frozenset[str]:
    return frozenset(word.lower() for word in echo_vocabulary(find_language(language)))
