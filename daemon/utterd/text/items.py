"""What speech is made of once markup is gone."""

from dataclasses import dataclass
from enum import IntEnum


@dataclass(frozen=True)
class Pause:
    """A silence of a given length, in place of the usual gap."""

    seconds: float


@dataclass(frozen=True)
class Mark:
    """A place in the text that is reported when the audio gets there."""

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
class Sentence:
    """Words that an engine can say in one go, separated by single spaces."""

    text: str
    anchors: tuple[Anchor, ...] = ()
    boundary: Boundary = Boundary.SENTENCE
    prosody: Prosody = Prosody()


Item = str | Pause | Mark
"""A piece of a request. Strings may be cut anywhere, even inside a word."""

Passage = Sentence | Pause | Mark
"""A piece of what will be heard."""
