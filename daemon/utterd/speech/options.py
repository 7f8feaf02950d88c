"""The pipeline's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from utterd.engines.protocol import Steering
from utterd.text.items import Boundary, Prosody
from utterd.text.lexicon import Lexicon
from utterd.voices import DEFAULT_VOICE


@dataclass(frozen=True)
class Gaps:
    """Seconds of silence. Those at boundaries shrink with the rate."""

    clause: float = 0.12
    sentence: float = 0.25
    paragraph: float = 0.45
    lead_in: float = 0.0
    tail: float = 0.0
    """These two go around background requests, for speakers that clip the start or the end."""

    def at(self, boundary: Boundary) -> float:
        return (0.0, self.clause, self.sentence, self.paragraph)[boundary]


@dataclass(frozen=True)
class WorkerOptions:
    device: str = "auto"
    voice_devices: Mapping[str, str] = field(default_factory=dict)
    """Exceptions to `device`, by the voice's name in lower case."""
    threads: int | None = None
    step_seconds: float = 30.0
    """How long one chunk may take before the worker counts as hung."""


@dataclass(frozen=True)
class NamedVoice:
    """A voice with settings of its own, for clients that can send nothing but a name."""

    voice: str
    speaker: str | None = None
    prosody: Prosody = Prosody()
    steering: Steering = Steering()


@dataclass(frozen=True)
class SpeechOptions:
    default_voice: str = DEFAULT_VOICE
    language_voices: Mapping[str, str] = field(default_factory=dict)
    named_voices: Mapping[str, NamedVoice] = field(default_factory=dict)
    lexicon: Lexicon = Lexicon()
    literal: bool = False
    gaps: Gaps = Gaps()
    workers: WorkerOptions = WorkerOptions()
