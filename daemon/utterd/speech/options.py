"""The pipeline's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from utterd.engines.protocol import Options
from utterd.text.items import Boundary, Prosody
from utterd.text.pronounce.lexicon import Lexicon
from utterd.voices import DEFAULT_VOICE

DEADLINE_SECONDS, LONGEST_DEADLINE_SECONDS = 0.14, 2.0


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
    max_models: int = 4
    """How many may be loaded at once, besides eSpeak."""


@dataclass(frozen=True)
class NamedVoice:
    """A voice with settings of its own, for clients that can send nothing but a name."""

    voice: str
    speaker: str | None = None
    prosody: Prosody = Prosody()
    options: Options = ()
    temperature: float | None = None
    lead_in: float | None = None
    tail: float | None = None
    """None leaves these two to `Gaps`."""


@dataclass(frozen=True)
class SpeechOptions:
    default_voice: str = DEFAULT_VOICE
    language_voices: Mapping[str, str] = field(default_factory=dict)
    named_voices: Mapping[str, NamedVoice] = field(default_factory=dict)
    detect_language: bool = True
    """Whether the text chooses the voice, for a request that names no voice and no language."""
    lexicon: Lexicon = Lexicon()
    literal: bool = False
    gaps: Gaps = Gaps()
    workers: WorkerOptions = WorkerOptions()
    preload: tuple[str, ...] = ()
    """Voices that, like the default, never make room for another once they are loaded."""
    default_speaker: str | None = None
    """Of the default voice: a name, or a place among its speakers counted from 0."""
    rate: float = 1.0
    temperature: float | None = None
    """These two are for background requests, and not for named voices, which have their own."""
    chimes: Mapping[str, Path] = field(default_factory=dict)
    """The files that SSML's `<audio>` may play, by the `chime_key` of their names."""
    deadline_seconds: float = DEADLINE_SECONDS
    """How long a screen reader waits in silence for a quick voice, before eSpeak takes over."""
