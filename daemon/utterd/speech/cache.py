"""Keeps an engine's output for short phrases, in memory only."""

from collections import OrderedDict
from collections.abc import Hashable, Iterator, Sequence

from utterd.audio.samples import Samples
from utterd.engines.protocol import Timing

Recording = Sequence[Samples | Timing]
_FIRST_SLICE_SAMPLES = 1024


class PhraseCache:
    """Recordings by key. When full, it forgets the one that was used longest ago."""

    def __init__(self, max_bytes: int) -> None:
        self._room = max_bytes
        self._recordings: OrderedDict[Hashable, Recording] = OrderedDict()

    def get(self, key: Hashable) -> Recording | None:
        if key not in self._recordings:
            return None
        self._recordings.move_to_end(key)
        return self._recordings[key]

    def put(self, key: Hashable, recording: Recording) -> None:
        if key in self._recordings:
            return
        self._recordings[key] = recording
        self._room -= _size(recording)
        while self._room < 0:
            self._room += _size(self._recordings.popitem(last=False)[1])


def in_growing_slices(recording: Recording) -> Iterator[Samples | Timing]:
    """Yield a recording with its start cut small, to be heard before the rest is stretched."""
    given = 0
    for piece in recording:
        if isinstance(piece, Timing):
            yield piece
            continue
        rest = piece
        while len(rest):
            size = min(len(rest), max(_FIRST_SLICE_SAMPLES, given // 3))
            yield rest[:size]
            rest, given = rest[size:], given + size


def _size(recording: Recording) -> int:
    overhead = 1024
    return overhead + sum(piece.nbytes for piece in recording if not isinstance(piece, Timing))
