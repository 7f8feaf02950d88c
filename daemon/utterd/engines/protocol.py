"""The interface that every engine implements.

There are three lifetimes. A `Model` is loaded once per worker process. A `Voice` is the model plus
a prompt, which is the data that makes it sound like one speaker. It is prepared once and kept. An
`Utterance` is one sentence, and leaves no state behind.
"""

import math
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from utterd.text.sounds import Sound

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
"""speech-dispatcher's voice types. If a model has a speaker of that name, the type selects it."""
SAFE_PACE = 1.2
# At this pace, each longer chunk is computed while the ones before it play.
_AMPLE_PACE = 2.0

Files = Mapping[str, Path]
"""A publisher's files by role. A role is a name such as "config", which the catalogue uses too."""

RECORDING = "recording"
"""The role of a recording of a person. It is installed only with that person's consent."""
TRANSCRIPT, SPEAKER = "transcript", "speaker"
"""Roles for the details that a user gives as options. The engine gets each as a text file."""


@dataclass(frozen=True)
class Source:
    """What a voice is made from. Voices with the same model files share one installed model."""

    model: Files
    """Empty if the user gave only a prompt, without the model's files."""
    prompt: Files = field(default_factory=dict)
    details: tuple[str, ...] = ()
    """The details that the user may give for this prompt: `TRANSCRIPT`, `SPEAKER` or both."""
    needs: tuple[str, ...] = ()
    """If `model` is empty, the files that an installed model must have to be used instead."""


@dataclass(frozen=True)
class ModelInfo:
    """What is known of a model without loading it. Stored at install."""

    sample_rate: int
    language: str
    test_sentence: str
    """The language and test sentence apply to every voice that has no `VoiceInfo`."""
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
    """Longer sentences are cut before they reach the engine. One character can become dozens of
    phonemes or tokens, so an engine must also limit those. `splitting` helps with that."""
    pausable: bool
    """Whether another utterance may run between two chunks of this one."""
    slowest: float = 1.0
    fastest: float = 1.0
    """The range of `Utterance.speed` in which the model still sounds good. An engine that uses
    `fast_speech` has no upper limit."""
    pace: float = math.inf
    """Seconds of audio made per second of work. Set it if the model may be too slow to stream."""
    by_sentence: bool = False
    """Whether most of a sentence's work comes before its first audio."""
    chunk_seconds: float = 0.0
    """The length of the longest chunk. Set it together with `pace`."""
    takes_ipa: bool = False
    """Whether the model accepts an utterance with `sounds`."""
    phoneme_language: str | None = None
    """The language whose sounds the model was trained on, if that may not be the voice's own. Some
    American Piper voices were trained on eSpeak NG's British phonemes."""
    slots: int | None = None
    """How many utterances may be in progress at once, or None if the model has no limit."""

    def keeps_up(self, rate: float = 1.0) -> bool:
        """Say whether audio can be played at this rate as it is computed."""
        return self.pace >= SAFE_PACE * self._stretch(rate)

    def most_at_once(self) -> int | None:
        """Return how many background utterances may be in progress, or None for no limit.

        One slot is reserved for a screen reader, and the model must be fast enough for all the
        others to play at the same time.
        """
        if self.pausable and self.slots is None:
            return None
        return max(1, int(min((self.slots or 1) - 1, self.pace / SAFE_PACE)))

    def head_start(self, rate: float = 1.0) -> float:
        """Return how many seconds of a sentence to buffer so that playback does not stutter."""
        if not self.keeps_up(rate):
            return math.inf
        is_ample = self.pace >= _AMPLE_PACE * self._stretch(rate)
        return 0.0 if is_ample else self.chunk_seconds / self.pace

    def _stretch(self, rate: float) -> float:
        """Return the part of a rate that time stretching supplies, beyond the model's own range."""
        return rate / min(max(rate, self.slowest), self.fastest)


@dataclass(frozen=True)
class Finding:
    """The result of one check of a voice, as a sentence."""

    passed: bool
    text: str


@dataclass(frozen=True)
class DataFile:
    """A file that a model needs from another publisher. The catalogue lists it under `data`."""

    name: str
    """Its name in the catalogue, and in the model's folder."""
    purpose: str
    is_optional: bool
    """Whether the voice can speak without it, though less well."""


@dataclass(frozen=True)
class Manifest:
    """What an engine declares about itself, so that shared code need not know it by name."""

    heavy: bool = False
    """Whether it may be too slow without a GPU. Lighter voices of a language are chosen first."""
    options: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """The engine's own settings for a named voice, each with its lowest and highest value. An
    on/off setting has `(False, True)`."""
    converter: int = 1
    """The converter's version. Increase it when `convert_model` writes better files, so that
    installed voices are offered an update."""
    notice: str = ""
    """Credits and conditions, which every install shows."""
    uses_runtime: bool = True
    """Whether it uses ONNX Runtime. If not, that is never imported, and `load` gets None."""
    check_prompt: Callable[[Files], None] | None = None
    """Raises `UtterdError` if the user's prompt files are unusable. It runs before a model is
    downloaded for them."""
    check: Callable[[Path], list[Finding]] | None = None
    """Runs extra tests on a model's folder, after an install and in `utterd voices verify`."""
    check_download: Callable[[Files], None] | None = None
    """Raises `UtterdError` if the files downloaded so far show that a catalogue voice is unusable.
    It runs after each file, and the smallest are downloaded first."""
    missing_data: Callable[[Path], list[DataFile]] | None = None
    """Returns what a converted model's folder still needs. An install or an update fetches it."""
    predates_converter_1: Callable[[Path], bool] | None = None
    """Says whether a model's folder is older than converter version 1. It is asked only about
    models that were installed before the version was recorded."""
    chosen_if_slow: bool = True
    """Whether a voice that is too slow on this machine still speaks when a request gives only a
    language. If not, eSpeak NG speaks instead."""
    languages: tuple[str, ...] = ()
    """Those that each of its voices can pronounce, if `Utterance.language` asks it to."""
    mixes: bool = False
    """Whether its model is a `Mixer`, so that a request may name a mix of its voices."""
    takes_phonemes: bool = False
    """Whether its voices are `Transcriber`s that also speak an utterance which `is_phonemes`."""


Options = tuple[tuple[str, float], ...]
"""Values for `Manifest.options`, by name. An engine ignores names that it does not know."""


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
    sounds: tuple[Sound | None, ...] = ()
    """How to say each of the words in `text.split(" ")`. Empty if all are left to the engine."""
    best_effort: bool = False
    """Whether a poor reading is better than a refusal, as it is for a screen reader."""
    is_phonemes: bool = False
    """Whether `text` is not words, but the model's own phonemes, as `Transcriber` gives them."""
    language: str | None = None
    """One of `Manifest.languages` to pronounce the text in, or None for the voice's own."""

    @property
    def is_letter(self) -> bool:
        """Whether it is a letter's name. If it can, an engine says them all at one pitch, because
        a screen reader marks a capital by raising the pitch."""
        return self.clear and len(self.text.rstrip(".")) == 1


@dataclass(frozen=True)
class Timing:
    """The sample at which each space-separated word starts. Sent before those words' audio.

    An engine that speaks an utterance in parts sends one before each, with all the words so far.
    """

    word_starts: tuple[int, ...]
    word_ends: tuple[int, ...] = ()
    """The sample at which each word ends. That is the next word's start, unless a pause follows.

    Empty if the engine knows only the starts. A word with no sound of its own has no length.
    """


Synthesis = Generator["Samples | Timing", None, None]


class Voice(Protocol):
    def speak(self, utterance: Utterance) -> Synthesis:
        """Yield audio as it is computed. The generator may be closed at any point.

        During long work, an empty chunk gives other utterances their turn.
        """


@runtime_checkable
class Transcriber(Protocol):
    """A voice that turns words into phonemes may show them, for `utterd normalize --phonemes`."""

    def transcribe(self, utterance: Utterance) -> list[str]:
        """Return the phonemes that its model would be given, in pieces.

        If the utterance is `timed`, the pieces at odd indices are its words.
        """


class Model(Protocol):
    @property
    def traits(self) -> Traits: ...

    def voice(self, folder: Path, speaker: str | None) -> Voice:
        """Prepare the prompt that `convert_prompt` left in the folder."""


class Mixer(Protocol):
    """A model that can speak with a weighted sum of its voices. See `Manifest.mixes`."""

    def mix(self, parts: Sequence[tuple[Voice, float]]) -> Voice:
        """Return the sum of these voices, each times its share, in the language of the first.

        The shares add up to 1, or to less if some are negative. This is called for each
        utterance, so it must be quick.
        """


def is_average(shares: Iterable[float]) -> bool:
    """Say whether a mix lies between its parts, as it does if nothing is subtracted."""
    return math.isclose(sum(shares), 1)


class Engine(Protocol):
    """An engine is a module with a manifest and these functions.

    The daemon imports it to read the manifest, so import native libraries inside the functions.
    """

    MANIFEST: Manifest

    def locate(self, path: Path) -> Source:
        """Find the files in a folder or file that is laid out as the publisher ships it."""

    def convert_model(self, files: Files, folder: Path, precision: str | None) -> ModelInfo:
        """Write everything that `load` needs into the folder."""

    def convert_prompt(self, files: Files, model_folder: Path, folder: Path) -> VoiceInfo | None:
        """Write everything that `Model.voice` needs into the folder."""

    def load(self, folder: Path, runtime: "Runtime") -> Model: ...
