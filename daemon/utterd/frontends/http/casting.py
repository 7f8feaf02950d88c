"""Works out, before a tagged text is spoken, which voices it needs and how slow it gets."""

import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.inline_tags import TaggedText
from utterd.speech import SLOWEST, Item, Pause, Turn
from utterd.tasks import TimeSlice

SLOWEST_SPEED, FASTEST_SPEED = 0.25, 4.0
_MOST_VOICES = 64


@dataclass
class Cast:
    text: TaggedText
    speed: float
    voices: dict[str, None] = field(default_factory=dict)
    """Those that the tags name, in order."""
    stretch: float = 1.0
    """What the whole audio's speed is multiplied by, if any of it is too slow for the pipeline."""
    _offsets: list[int] = field(default_factory=list)
    _speakers: list[str | None] = field(default_factory=list)

    @classmethod
    async def of(cls, text: TaggedText, speed: float) -> "Cast":
        cast, offset, time_slice = cls(text, speed), 0, TimeSlice()
        for item in text.items():
            await time_slice.check()
            if isinstance(item, str):
                offset += len(item)
            elif isinstance(item, Turn):
                cast._note(item, offset)
        return cast

    def items(self, names: Mapping[str, str]) -> Iterator[Item]:
        """Yield what the pipeline is to speak. `names` has its name for each of `voices`."""
        for item in self.text.items():
            if isinstance(item, Turn):
                voice = None if item.voice is None else names[item.voice]
                yield Turn(voice, self._speed_of(item) / self.speed)
            elif isinstance(item, Pause):
                yield replace(item, seconds=item.seconds * self.stretch)
            else:
                yield item

    def voice_at(self, offset: int) -> str | None:
        """Return who speaks the word at an offset, or None for the request's own voice."""
        return self._speakers[bisect.bisect_right(self._offsets, offset) - 1]

    def _note(self, turn: Turn, offset: int) -> None:
        self.stretch = min(self.stretch, self._speed_of(turn) / SLOWEST)
        if self._speakers[-1:] != [turn.voice]:
            self._offsets.append(offset)
            self._speakers.append(turn.voice)
        if turn.voice is not None:
            self.voices[turn.voice] = None
        if len(self.voices) > _MOST_VOICES:
            message = f"The text names over {_MOST_VOICES} voices. Send it in parts."
            raise HttpError(413, "too_long", message)

    def _speed_of(self, turn: Turn) -> float:
        return min(max(self.speed * turn.rate, SLOWEST_SPEED), FASTEST_SPEED)
