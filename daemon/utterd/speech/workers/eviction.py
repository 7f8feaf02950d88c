"""Decides which loaded model to unload, to make room for another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

_PAUSE_SECONDS = 0.2  # a shorter pause may be just the gap between two steps
_STALLED_SECONDS = 3.0
_TURN_SECONDS = 5.0  # several times what a load takes, so that most of the time goes to speech

_Key = TypeVar("_Key")


@dataclass(frozen=True)
class Usage:
    loaded_seconds: float
    unused_seconds: float
    in_mid_sentence: bool


def model_to_unload(models: Mapping[_Key, Usage], waited_seconds: float) -> _Key | None:
    """Return the least recently used model that may be unloaded, or None to wait.

    A model that is still speaking may be unloaded once it has been loaded for `_TURN_SECONDS` and
    the new model has waited as long. Otherwise a few endless requests would keep every other voice
    from loading.
    """

    def can_be_spared(usage: Usage) -> bool:
        rest = _STALLED_SECONDS if usage.in_mid_sentence else _PAUSE_SECONDS
        had_its_turn = min(usage.loaded_seconds, waited_seconds) > _TURN_SECONDS
        return usage.unused_seconds > rest or had_its_turn

    spare = [key for key, usage in models.items() if can_be_spared(usage)]
    return max(spare, key=lambda key: models[key].unused_seconds, default=None)
