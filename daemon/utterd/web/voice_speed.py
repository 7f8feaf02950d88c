"""Says whether this machine is quick enough for a voice, from what has been measured on it.

Every install times a test sentence on the CPU, and some engines time themselves whenever they
load. A voice with no figure of its own borrows that of a voice with the same model, or else of one
with the same engine and quality. Nothing is guessed.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from utterd.engines.protocol import SAFE_PACE
from utterd.speech import InstalledVoice
from utterd.voices.catalogue import CatalogueVoice
from utterd.voices.model_ids import first_id, make_id, published_identity


@dataclass(frozen=True)
class Speed:
    is_quick: bool
    pace: float | None
    """Seconds of audio made in a second. Old records say only that a voice was too slow."""
    device: str
    like: str | None = None
    """The voice that was measured, if that was one with another model."""


def model_of(entry: CatalogueVoice) -> str:
    return make_id(entry.engine, published_identity(entry.model), None)


class Speeds:
    def __init__(
        self,
        installed: Iterable[tuple[InstalledVoice, CatalogueVoice | None]],
        loaded: Mapping[str, tuple[str, float]],
    ) -> None:
        """`loaded` has the device and the pace of each running model, by the model's ID."""
        self._by_model: dict[str, Speed] = {}
        self._by_kind: dict[tuple[str, str], Speed] = {}
        for voice, entry in installed:
            if speed := _measured(voice, *loaded.get(voice.record.model, ("cpu", math.inf))):
                self._by_model.setdefault(first_id(voice.record.model), speed)
                if entry:
                    like = replace(speed, like=entry.name)
                    self._by_kind.setdefault((entry.engine, entry.quality), like)

    def of(self, model_id: str, entry: CatalogueVoice | None) -> Speed | None:
        of_kind = self._by_kind.get((entry.engine, entry.quality)) if entry else None
        return self._by_model.get(first_id(model_id), of_kind)


def _measured(voice: InstalledVoice, device: str, pace: float) -> Speed | None:
    if not math.isfinite(pace):
        if voice.record.cpu_pace is None:
            return Speed(False, None, "cpu") if voice.record.is_slow_on_cpu else None
        device, pace = "cpu", voice.record.cpu_pace
    return Speed(pace >= SAFE_PACE, pace, device)
