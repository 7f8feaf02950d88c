"""Turns text into audio and marks. Front ends and other programs import from this module alone.

The module `pipeline` describes how a request is handled. Each name here is imported on first use,
so that a worker process, or a client that only builds requests, starts without loading the rest.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from utterd.errors import BadRequest, Busy, TooLong, UnknownVoice, UtterdError
    from utterd.speech.effects import resampled, slowed
    from utterd.speech.options import SpeechOptions
    from utterd.speech.outcomes import Client, Outcome
    from utterd.speech.phonemes import phonemes_of
    from utterd.speech.pipeline import Pipeline, Status
    from utterd.speech.request import (
        PCM_WIDTH,
        Audio,
        Delivery,
        Priority,
        Request,
        SpeechEvent,
        Started,
        TextStream,
        Word,
    )
    from utterd.speech.selection import VoiceSelector
    from utterd.text.items import LOUDEST, SLOWEST, Item, Mark, Pause, Prosody, Turn
    from utterd.text.rule import Subject
    from utterd.text.tags import base_language, canonical_tag
    from utterd.text.verbosity import CAPITAL, Capitals, Punctuation, Verbosity, ends_with_role
    from utterd.voices.builtin import display_name, espeak_voice
    from utterd.voices.mixes import MAX_VOICE_CHARS, BadMix
    from utterd.voices.store import InstalledVoice, Store

__all__ = [
    "CAPITAL",
    "LOUDEST",
    "MAX_VOICE_CHARS",
    "PCM_WIDTH",
    "SLOWEST",
    "Audio",
    "BadMix",
    "BadRequest",
    "Busy",
    "Capitals",
    "Client",
    "Delivery",
    "InstalledVoice",
    "Item",
    "Mark",
    "Outcome",
    "Pause",
    "Pipeline",
    "Priority",
    "Prosody",
    "Punctuation",
    "Request",
    "SpeechEvent",
    "SpeechOptions",
    "Started",
    "Status",
    "Store",
    "Subject",
    "TextStream",
    "TooLong",
    "Turn",
    "UnknownVoice",
    "UtterdError",
    "Verbosity",
    "VoiceSelector",
    "Word",
    "base_language",
    "canonical_tag",
    "display_name",
    "ends_with_role",
    "espeak_voice",
    "phonemes_of",
    "resampled",
    "slowed",
]

# These modules are searched in order for a name. Those that are quickest to import come first.
_HOMES = """
errors text.items text.tags speech.request text.verbosity voices.store voices.builtin
voices.mixes speech.outcomes speech.options speech.selection speech.pipeline speech.effects
speech.phonemes
""".split()


def __getattr__(name: str) -> Any:
    for home in _HOMES if name in __all__ else ():
        if name in (names := vars(importlib.import_module(f"utterd.{home}"))):
            return names[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
