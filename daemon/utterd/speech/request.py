"""What a front end asks for, and what it gets back."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass
from enum import IntEnum

from utterd.text.items import Item, Mark, Prosody
from utterd.text.verbosity import Verbosity

PCM_WIDTH = 2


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
        self._items: deque[Item] = deque()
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

    def put(self, item: Item) -> None:
        if item != "":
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
        return self._items.popleft() if self._items else None


@dataclass(frozen=True, kw_only=True)
class Delivery:
    """How to say a text. Every field is a wish: what cannot be met is replaced, not refused."""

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


SpeechEvent = Started | Audio | Mark
