"""Text in, audio and marks out. This module is all that a front end or a program imports.

`pipeline` tells how a request travels. The names load on first use, so that a worker process, or
a client that only builds requests, does not pay for the rest.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from utterd.errors import BadRequest, Busy, TooLong, UnknownVoice, UtterdError
    from utterd.speech.options import SpeechOptions
    from utterd.speech.pipeline import Outcome, Pipeline, Status
    from utterd.speech.request import (
        PCM_WIDTH,
        Audio,
        Delivery,
        Priority,
        Request,
        SpeechEvent,
        Started,
        TextStream,
    )
    from utterd.speech.selection import VoiceSelector
    from utterd.text.items import Item, Mark, Pause, Prosody
    from utterd.text.verbosity import Verbosity
    from utterd.voices.store import InstalledVoice, Store

__all__ = [
    "PCM_WIDTH",
    "Audio",
    "BadRequest",
    "Busy",
    "Delivery",
    "InstalledVoice",
    "Item",
    "Mark",
    "Outcome",
    "Pause",
    "Pipeline",
    "Priority",
    "Prosody",
    "Request",
    "SpeechEvent",
    "SpeechOptions",
    "Started",
    "Status",
    "Store",
    "TextStream",
    "TooLong",
    "UnknownVoice",
    "UtterdError",
    "Verbosity",
    "VoiceSelector",
]

# The modules that hold those names, the lightest first.
_HOMES = ("errors", "text.items", "speech.request", "speech.selection", "speech.pipeline")


def __getattr__(name: str) -> Any:
    for home in _HOMES if name in __all__ else ():
        if name in (names := vars(importlib.import_module(f"utterd.{home}"))):
            return names[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
