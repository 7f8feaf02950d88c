"""What speech is made of once markup is gone."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum

from utterd.text.sounds import Ipa, Sound

_SPACE_AT_A_STOP = re.compile(r" (?=[.,;:!?]+(?: |$))|(?<=[、，；：。！？]) ")


@dataclass(frozen=True)
class Pause:
    """A silence of a given length, in place of the usual gap."""

    seconds: float
    is_exact: bool = False
    """Whether it keeps its length at any rate."""


@dataclass(frozen=True)
class Mark:
    """A place in the text that is reported when the audio gets there."""

    name: str


@dataclass(frozen=True)
class Chime:
    """A recorded sound, by its name among those that are configured."""

    name: str


SLOWEST, FASTEST = 0.5, 6.5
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


@dataclass(frozen=True, slots=True)
class WrittenWord:
    """A word as a reader of the source sees it, such as `$12.50`.

    `start` and `end` count code points in the source as it was given, markup included.
    """

    text: str
    start: int
    end: int
    before: str = ""
    after: str = ""
    """The punctuation around it, and any words beside it that are not spoken."""


@dataclass(frozen=True, slots=True)
class SpokenWord:
    text: str
    """Has the punctuation that follows the word. It has no letters if only sounds were given."""
    span: tuple[int, int]
    """The part of the source that it was read from."""
    written: WrittenWord
    """Shared by the words that are said for one written word."""
    sound: Sound | None = None

    @property
    def shown(self) -> str:
        """Return the word for people to read, with any IPA in double brackets."""
        match self.sound:
            case Sound(Ipa(ipa), before, after):
                return before + " ".join(f"[[{word}]]" for word in ipa.split()) + after
        return self.text


@dataclass(frozen=True)
class Sentence:
    """Words that an engine can say in one go."""

    words: tuple[SpokenWord, ...]
    anchors: tuple[Anchor, ...] = ()
    boundary: Boundary = Boundary.SENTENCE
    prosody: Prosody = Prosody()
    speaker: Speaker = Speaker()

    @classmethod
    def plain(cls, text: str, offset: int = 0) -> "Sentence":
        """Return a sentence that is said just as it is written, at an offset in the source."""
        words = []
        for word in text.split(" "):
            span = offset, offset + len(word)
            words.append(SpokenWord(word, span, WrittenWord(word, *span)))
            offset += len(word) + 1
        return cls(tuple(words))

    @property
    def text(self) -> str:
        """Return the words with a space between each two, so that `split(" ")` gives them back."""
        return " ".join(word.text for word in self.words)

    @property
    def shown(self) -> str:
        return _SPACE_AT_A_STOP.sub("", " ".join(filter(None, (w.shown for w in self.words))))

    def as_written(self) -> "Sentence":
        """Return the sentence for an engine that cannot be given sounds."""
        words: list[SpokenWord] = []
        places = []
        for word in self.words:
            places.append(len(words))
            if not word.sound or any(map(str.isalnum, word.text)):
                words.append(replace(word, sound=None))
            elif words:  # keep its punctuation
                words[-1] = replace(words[-1], text=words[-1].text + word.text)
        places.append(len(words))
        anchors = tuple(Anchor(places[anchor.word], anchor.mark) for anchor in self.anchors)
        return replace(self, words=tuple(words), anchors=anchors)


@dataclass(frozen=True)
class Turn:
    """Who speaks the text that follows, and how fast. Markup in that text applies on top."""

    voice: str | None = None
    """None for the request's own."""
    rate: float = 1.0


Item = str | Pause | Mark | Turn
"""A piece of a request. Strings may be cut anywhere, even inside a word."""

Passage = Sentence | Pause | Mark | Chime
"""A piece of what will be heard."""
