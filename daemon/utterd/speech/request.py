"""What a front end asks for, and what it gets back."""

import asyncio
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from utterd.errors import BadRequest
from utterd.text.items import Item, Mark, Prosody
from utterd.text.verbosity import Verbosity

if TYPE_CHECKING:
    from utterd.text.pronounce.lexicon import Lexicon

PCM_WIDTH = 2
_SAMPLE_RATES = range(8000, 192_001)
_SMALL_CHARS = 1000


class Priority(IntEnum):
    INTERACTIVE = 0
    """Someone is waiting on each keystroke."""
    BACKGROUND = 1
    IDLE = 2
    """Nobody is waiting. For the pipeline's own use."""


class TextStream:
    """Text that may still be arriving. One side puts and closes; the pipeline takes."""

    def __init__(self) -> None:
        self.closed = False
        self.first_put: float | None = None
        self.chars = 0
        """How long the text is so far."""
        self._items: deque[Item] = deque()
        self._rest: Iterator[Item] = iter(())
        self._changed = asyncio.Event()
        self._last_put = time.monotonic()

    @classmethod
    def of(cls, *items: Item) -> "TextStream":
        """Return a whole message."""
        stream = cls()
        for item in items:
            stream.put(item)
        stream.close()
        return stream

    @classmethod
    def drawn_from(cls, items: Iterable[Item]) -> "TextStream":
        """Return a whole message, whose pieces are made only as they are needed."""
        stream = cls.of()
        stream._rest, stream.first_put = iter(items), time.monotonic()
        return stream

    def put(self, item: Item) -> None:
        if item != "":
            self._count(item)
            last = self._items[-1] if self._items else None
            if isinstance(item, str) and isinstance(last, str) and len(last) < _SMALL_CHARS:
                self._items[-1] = last + item  # apart, tokens take ten times their text's memory
            else:
                self._items.append(item)
            self._last_put = time.monotonic()
            self.first_put = self.first_put or self._last_put
            self._changed.set()

    def close(self) -> None:
        self.closed = True
        self._changed.set()

    async def take(self, patience: float | None) -> Item | None:
        """Return the next item, or None at the end.

        Raise TimeoutError once the stream has been idle for `patience` seconds.
        """
        if not self._items and not self.closed:
            self._changed.clear()
            left = None if patience is None else self._last_put + patience - time.monotonic()
            async with asyncio.timeout(left):
                await self._changed.wait()
        return self._items.popleft() if self._items else self._count(next(self._rest, None))

    def _count(self, item: Item | None) -> Item | None:
        self.chars += len(item) if isinstance(item, str) else 0
        return item


@dataclass(frozen=True, kw_only=True)
class Delivery:
    """How to say a text. Unless it is strict, what cannot be met is replaced, not refused."""

    voice: str | None = None
    speaker: str | None = None
    language: str | None = None
    """Chooses the voice when `voice` names none that is installed."""
    priority: Priority = Priority.BACKGROUND
    prosody: Prosody = Prosody()
    seed: int = 0
    temperature: float | None = None
    verbosity: Verbosity = Verbosity()
    raw: bool = False
    """Give the engine the text as it is, and return the engine's samples as they are."""
    phonemes: bool = False
    """Whether a `raw` text is the model's own phonemes. It is not sent to a running daemon."""
    sample_rate: int | None = None
    """In hertz. None for the voice's own."""
    markup: bool = True
    """Whether tags and entities, such as SSML's, are obeyed. If not, they are text."""
    strict: bool = False
    """Whether a voice or speaker that is not installed raises `UnknownVoice`."""
    language_first: bool = False
    """Whether `voice` gives way, to eSpeak if need be, when it does not speak `language`."""
    pronounced_as: str | None = None
    """A language that the voices are to read in, though it may not be their own. One that cannot
    raises `BadRequest`. It is not sent to a running daemon."""
    voice_type: str | None = None
    """One of speech-dispatcher's, such as `female1`, for a request that names no voice."""
    word_times: bool = False
    """Whether to send a `Word` event for each written word that is spoken."""
    queued: bool = False
    """Whether the listener has other requests to play first, so that no short deadline applies."""
    lexicon: "Lexicon | None" = None
    """Replaces the pipeline's own, to try out an entry. It is not sent to a running daemon."""

    def __post_init__(self) -> None:
        if self.phonemes and not self.raw:
            raise BadRequest("Phonemes are given to the model as they are, so set `raw` too.")
        if self.sample_rate is not None and self.sample_rate not in _SAMPLE_RATES:
            low, high = _SAMPLE_RATES[0], _SAMPLE_RATES[-1]
            raise BadRequest(f"The sample rate must be a whole number from {low} to {high}.")


@dataclass(frozen=True)
class Request:
    text: TextStream
    delivery: Delivery = Delivery()


@dataclass(frozen=True)
class Started:
    """Always the first event. The rate holds for the whole request."""

    sample_rate: int
    voice: str


@dataclass(frozen=True)
class Audio:
    pcm: bytes
    """Whole frames of 16-bit little-endian mono, never empty."""


@dataclass(frozen=True)
class Word:
    """A written word, and when it is spoken. It is sent just after its audio."""

    text: str
    """As a reader sees it, without markup or the punctuation around it: `$12.50`."""
    offset: int
    end_offset: int
    """Where it starts and ends in the text as it was given, in code points, markup included."""
    start: float
    end: float
    """Seconds from the start of the request's audio."""
    before: str = ""
    after: str = ""
    """The punctuation around it, and any words beside it that are not spoken."""
    ends_sentence: bool = False
    """Whether it is the last word of a sentence, a heading or the text."""


SpeechEvent = Started | Audio | Mark | Word
