"""Keeps an audio file in memory while it is made, so that its header can give its true length."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from utterd.frontends.encoders import stream_encoder

_BLOCK_BYTES = 64 << 10


@dataclass
class Room:
    """The memory that some files share."""

    most_bytes: int
    used_bytes: int = 0

    @property
    def is_exceeded(self) -> bool:
        return self.used_bytes > self.most_bytes


class HeldFile:
    def __init__(self, format_name: str, room: Room) -> None:
        self.blocks: deque[bytearray] = deque()
        self.size = 0
        """How many bytes are held."""
        self.has_start = True
        """Whether nothing has been taken yet."""
        self._encoder, self._room = stream_encoder(format_name), room

    def push(self, pcm: bytes) -> None:
        self._keep(self._encoder.push(pcm))

    def finish(self) -> None:
        self._keep(self._encoder.finish())
        if self.has_start and (header := self._encoder.final_header()):
            self.blocks[0][: len(header)] = header

    def take(self) -> Iterator[bytes]:
        """Yield what is held, and free it as it goes."""
        while self.blocks:
            self.has_start = False
            block = self.blocks.popleft()
            self._count(-len(block))
            yield bytes(block)

    def close(self) -> None:
        self._encoder.finish()
        self.blocks.clear()
        self._count(-self.size)

    def _keep(self, encoded: bytes) -> None:
        if self.blocks and len(self.blocks[-1]) < _BLOCK_BYTES:
            self.blocks[-1] += encoded
        elif encoded:
            self.blocks.append(bytearray(encoded))
        self._count(len(encoded))

    def _count(self, size: int) -> None:
        self.size += size
        self._room.used_bytes += size
