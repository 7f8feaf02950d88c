"""What speech is made of once markup is gone."""

import itertools
import re
from dataclasses import dataclass, replace
from enum import IntEnum


@dataclass(frozen=True)
class Pause:
    """A silence of a given length, in place of the usual gap."""

    seconds: float


@dataclass(frozen=True)
class Mark:
    """A place in the text that is reported when the audio gets there."""

    name: str


@dataclass(frozen=True)
class Chime:
    """A recorded sound, by its name among those that are configured."""

    name: str


SLOWEST, FASTEST = 0.5, 5.0
LOWEST, HIGHEST = 0.5, 2.0
LOUDEST = 4.0


@dataclass(frozen=True)
class Prosody:
    """Factors, with 1 as the voice's own."""

    rate: float = 1.0
    pitch: float = 1.0
    volume: float = 1.0

    def __mul__(self, other: "Prosody") -> "Prosody":
        return Prosody(self.rate * other.rate, self.pitch * other.pitch, self.volume * other.volume)


class Boundary(IntEnum):
    """What separates a sentence from the one before, weakest first."""

    WORD = 0
    CLAUSE = 1
    SENTENCE = 2
    PARAGRAPH = 3


@dataclass(frozen=True)
class Anchor:
    """A mark, and the index of the word that it precedes."""

    word: int
    mark: Mark


@dataclass(frozen=True)
class Speaker:
    """The language and voice that markup asks for. None leaves either to the request."""

    language: str | None = None
    voice: str | None = None


SOUNDS = re.compile(r"\[\[([^\[\] ]*)\]\]")
"""A word that is given in IPA, as it stands in a sentence."""


@dataclass(frozen=True)
class Sentence:
    """Words that an engine can say in one go, separated by single spaces."""

    text: str
    anchors: tuple[Anchor, ...] = ()
    boundary: Boundary = Boundary.SENTENCE
    prosody: Prosody = Prosody()
    speaker: Speaker = Speaker()
    written: tuple[str, ...] = ()
    """For each of the text's `SOUNDS`, the words that it stands for. They may be none."""

    def as_written(self) -> "Sentence":
        """Return the sentence for an engine that cannot be given sounds."""
        written = iter(self.written)
        groups = [SOUNDS.sub(lambda _: next(written, ""), w).split() for w in self.text.split(" ")]
        starts = list(itertools.accumulate(map(len, groups), initial=0))
        anchors = tuple(Anchor(starts[min(a.word, len(groups))], a.mark) for a in self.anchors)
        text = re.sub(r" (?=[.,;:!?])", "", " ".join(itertools.chain(*groups)))
        return replace(self, text=text, anchors=anchors, written=())


Item = str | Pause | Mark
"""A piece of a request. Strings may be cut anywhere, even inside a word."""

Passage = Sentence | Pause | Mark | Chime
"""A piece of what will be heard."""
