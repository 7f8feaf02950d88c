"""The contract between utterd and a model family.

There are three lifetimes. A `Model` is loaded once per worker process. A `Voice` is a prompt for
it, computed once and kept. An `Utterance` is one sentence, and leaves nothing behind.
"""

import math
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from utterd.audio.samples import Samples
    from utterd.engines.runtime.sessions import Runtime

ENGLISH_TEST_SENTENCE = "The morning train was late, so we walked along the river."
VOICE_TYPES = (
    "male1",
    "male2",
    "male3",
    "female1",
    "female2",
    "female3",
    "child_male",
    "child_female",
)
"""speech-dispatcher's kinds of voice. One that has speakers of these names is asked for them."""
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
    """These two hold for every voice that gives no `VoiceInfo`."""
    speakers: tuple[str, ...] = ()


@dataclass(frozen=True)
class VoiceInfo:
    """The language of one voice, for a model that speaks several. Stored at install."""

    language: str
    test_sentence: str


@dataclass(frozen=True)
class Traits:
    """What the pipeline has to respect when it drives a loaded model."""

    max_chars: int
    """Where the reader cuts a sentence. A character can be dozens of phonemes or tokens, so an
    engine must also cut by what its model is really given, as `splitting` does."""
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
    takes_ipa: bool = False
    """Whether it can be given a `phonetic` utterance."""
    slots: int | None = None
    """How many utterances may be open at once, if each takes state from a pool."""

    def keeps_up(self, rate: float = 1.0) -> bool:
        """Say whether audio can be played at this rate as it is computed."""
        return self.pace >= _SAFE_PACE * self._stretch(rate)

    def most_at_once(self) -> int | None:
        """Return how many background utterances may be open, if their number must be limited.

        A slot is kept for a screen reader, and no more are begun than can all be played.
        """
        if self.pausable and self.slots is None:
            return None
        return max(1, int(min((self.slots or 1) - 1, self.pace / _SAFE_PACE)))

    def head_start(self, rate: float = 1.0) -> float:
        """Return the seconds of a sentence to collect before playing it, lest it stutter."""
        if not self.keeps_up(rate):
            return math.inf
        is_ample = self.pace >= _AMPLE_PACE * self._stretch(rate)
        return 0.0 if is_ample else self.chunk_seconds / self.pace

    def _stretch(self, rate: float) -> float:
        """Return the part of a rate that the model does not make itself, and so must pay for."""
        return rate / min(max(rate, self.slowest), self.fastest)


@dataclass(frozen=True)
class Finding:
    """The result of one check of a voice, as a sentence."""

    passed: bool
    text: str


@dataclass(frozen=True)
class Manifest:
    """What an engine declares about itself, so that shared code need not know it by name."""

    heavy: bool = False
    """It may not keep up without a GPU, so a lighter voice of the language is preferred."""
    options: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """The settings of its own that a named voice may give, each with its lowest and highest.
    `(False, True)` is a switch."""
    converter: int = 1
    """Raised when `convert_model` starts to write better files, so that updates can be offered."""
    notice: str = ""
    """Credits and conditions, which every install shows."""
    uses_runtime: bool = True
    """If not, `load` gets None, and ONNX Runtime is never imported."""
    check_prompt: Callable[[Files], None] | None = None
    """Refuses a user's files before a model is fetched for them."""
    check: Callable[[Path], list[Finding]] | None = None
    """Tests an installed model in the engine's own way."""
    check_download: Callable[[Files], None] | None = None
    """Refuses a catalogue voice by the files that have come so far. The smallest come first."""
    predates_converter_1: Callable[[Path], bool] | None = None
    """Tells by its files whether a model with no recorded converter is older than version 1."""
    chosen_if_slow: bool = True
    """Whether a language alone may choose its voices on a machine where they cannot keep up."""


Options = tuple[tuple[str, float], ...]
"""Values for a `Manifest.options`, by name. An engine passes over those that it does not know."""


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
    options: Options = ()
    awaited: bool = field(default=True, compare=False)
    """False if the listener has audio in hand, so that the first chunk need not be hurried."""
    yielding: bool = field(default=False, compare=False)
    """True if a screen reader may want the model at any moment, so that steps must be short."""
    phonetic: bool = False
    """Whether each `[[...]]` in the text is one word's sounds, in IPA."""


@dataclass(frozen=True)
class Timing:
    """The sample at which each space-separated word starts. Sent before those words' audio.

    An engine that speaks an utterance in parts sends one before each, with all the words so far.
    """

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
    """An engine is a module with a manifest and these functions.

    The daemon imports it to read the manifest, so it must leave native libraries to the functions.
    """

    MANIFEST: Manifest

    def locate(self, path: Path) -> Source:
        """Find the files in a folder or file that is laid out as the publisher ships it."""

    def convert_model(self, files: Files, folder: Path, precision: str | None) -> ModelInfo:
        """Write everything that `load` needs into the folder."""

    def convert_prompt(self, files: Files, model_folder: Path, folder: Path) -> VoiceInfo | None:
        """Write everything that `Model.voice` needs into the folder."""

    def load(self, folder: Path, runtime: "Runtime") -> Model: ...
