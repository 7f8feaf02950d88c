"""The contract between utterd and a model family.

There are three lifetimes. A `Model` is loaded once per worker process. A `Voice` is a prompt for
it, computed once and kept. An `Utterance` is one sentence, and leaves nothing behind.
"""

import math
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from utterd.audio.samples import Samples
    from utterd.engines.runtime import Runtime

ENGLISH_TEST_SENTENCE = "The morning train was late, so we walked along the river."
_SAFE_PACE = 1.2
_AMPLE_PACE = 2.0  # enough to compute each growing chunk while the ones before it play

Files = Mapping[str, Path]
"""A publisher's files, by the role that the engine gives them. The catalogue uses these roles."""

RECORDING = "recording"
"""A role in a prompt. A recording is of a person, and is installed only with their consent."""
TRANSCRIPT, SPEAKER = "transcript", "speaker"
"""Roles for the details that a user types. The engine gets each as a text file."""


@dataclass(frozen=True)
class Source:
    """What a voice is made from. Voices with the same model files share one installed model."""

    model: Files
    """Empty for a prompt that comes without its model."""
    prompt: Files = field(default_factory=dict)
    details: tuple[str, ...] = ()
    """Those that the prompt can take."""
    needs: tuple[str, ...] = ()
    """Files that an installed model must have, to take a prompt that comes without one."""


@dataclass(frozen=True)
class ModelInfo:
    """What is known of a model without loading it. Stored at install."""

    sample_rate: int
    language: str
    test_sentence: str
    speakers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Traits:
    """What the pipeline has to respect when it drives a loaded model."""

    max_chars: int
    pausable: bool
    """Whether another utterance may run between two chunks of this one."""
    slowest: float = 1.0
    fastest: float = 1.0
    """The range of `Utterance.speed` in which the model still sounds good."""
    pace: float = math.inf
    """Seconds of audio per second of work, from a model that may not keep up on its device."""
    by_sentence: bool = False
    """Whether most of a sentence's work comes before its first audio."""
    chunk_seconds: float = 0.0
    """The longest chunk, from a model that gives its pace."""

    def keeps_up(self, rate: float = 1.0) -> bool:
        """Say whether audio can be played at this rate as it is computed."""
        return self.pace >= _SAFE_PACE * rate

    def head_start(self, rate: float = 1.0) -> float:
        """Return the seconds of a sentence to collect before playing it, lest it stutter."""
        if not self.keeps_up(rate):
            return math.inf
        return self.chunk_seconds / self.pace if self.pace < _AMPLE_PACE * rate else 0.0


@dataclass(frozen=True)
class Finding:
    """The result of one check of a voice, as a sentence."""

    passed: bool
    text: str


@dataclass(frozen=True)
class Steering:
    """Keeps a language model from rambling. None leaves a value to the engine."""

    repetition_penalty: float | None = None
    end_boost: float | None = None


@dataclass(frozen=True)
class Utterance:
    text: str
    """Plain words. Nothing in them may be taken as a control or a special token."""
    seed: int = 0
    temperature: float | None = None
    """The amount of noise: 0 for none, None for the voice's own."""
    speed: float = 1.0
    timed: bool = False
    """Whether a `Timing` is wanted. An engine that has no durations ignores this."""
    clear: bool = False
    """A letter or a word on its own, where being understood matters more than sounding natural."""
    steering: Steering = Steering()
    awaited: bool = field(default=True, compare=False)
    """False if the listener has audio in hand, so that the first chunk need not be hurried."""
    yielding: bool = field(default=False, compare=False)
    """True if a screen reader may want the model at any moment, so that steps must be short."""


@dataclass(frozen=True)
class Timing:
    """The sample at which each space-separated word starts. Sent before the first audio."""

    word_starts: tuple[int, ...]


Synthesis = Generator["Samples | Timing", None, None]


class Voice(Protocol):
    def speak(self, utterance: Utterance) -> Synthesis:
        """Yield audio as it is computed. The generator may be closed at any point.

        During long work, an empty chunk gives other utterances their turn.
        """


class Model(Protocol):
    @property
    def traits(self) -> Traits: ...

    def voice(self, folder: Path, speaker: str | None) -> Voice:
        """Prepare the prompt that `convert_prompt` left in the folder."""


class Engine(Protocol):
    """An engine is a module with these functions.

    It may also have `check_prompt(files)`, to refuse a user's files before a model is fetched for
    them; `check(folder) -> list[Finding]`, to test an installed model in its own way; and a
    `NOTICE` of credits and conditions, which every install shows.
    """

    def locate(self, path: Path) -> Source:
        """Find the files in a folder or file that is laid out as the publisher ships it."""

    def convert_model(self, files: Files, folder: Path, precision: str | None) -> ModelInfo:
        """Write everything that `load` needs into the folder."""

    def convert_prompt(self, files: Files, model_folder: Path, folder: Path) -> None:
        """Write everything that `Model.voice` needs into the folder."""

    def load(self, folder: Path, runtime: "Runtime") -> Model: ...
