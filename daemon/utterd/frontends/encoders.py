"""Turns 16-bit mono PCM into the usual audio formats, as a stream or into a file."""

import importlib
import io
import struct
from dataclasses import dataclass, field
from typing import IO, Any, Protocol

import soundfile

from utterd.speech import PCM_WIDTH, BadRequest

SAMPLE_RATE = 24000
"""A rate that every format takes. Opus does not take the 22,050 Hz of many voices."""

_UNKNOWN_SIZE = 0xFFFFFFFF
_WAV_BYTES_AFTER_SIZE = 36
_FLAC_HEADER_BYTES = 42  # the signature and STREAMINFO
_SET_OGG_PAGE_LATENCY, _OGG_PAGE_MS = 0x1302, 50.0


@dataclass(frozen=True)
class Format:
    media_type: str
    settings: dict[str, Any] = field(default_factory=dict)
    """The arguments for libsndfile, if the format is compressed."""
    delay_samples: int = 0
    """The silence that a decoder gives before the first sample of a stream."""


FORMATS = {
    # A stream cannot go back to write its length, so players reckon that from a constant bit rate.
    "mp3": Format(
        "audio/mpeg",
        {"format": "MP3", "bitrate_mode": "CONSTANT", "compression_level": 0.6},
        # The frame that is left empty for that length, LAME's delay, and the decoder's.
        delay_samples=576 + 576 + 529,
    ),
    "opus": Format("audio/ogg", {"format": "OGG", "subtype": "OPUS"}),
    "aac": Format("audio/aac", delay_samples=1024),
    # The lowest level has the shortest blocks, and so the least delay.
    "flac": Format("audio/flac", {"format": "FLAC", "subtype": "PCM_16", "compression_level": 0}),
    "wav": Format("audio/wav"),
    "pcm": Format("audio/pcm"),
}


class Encoder(Protocol):
    def push(self, pcm: bytes) -> bytes:
        """Take whole samples, and return whatever is ready to be sent."""

    def finish(self) -> bytes:
        """Return the rest, and free the encoder. A second call returns nothing."""

    def final_header(self) -> bytes:
        """After `finish`, return what replaces the file's first bytes to give its true length."""


def load_aac() -> None:
    """Import the library for AAC, which is slow, or raise `BadRequest` if it is not installed."""
    try:
        importlib.import_module("utterd.frontends.aac")
    except ImportError:
        raise BadRequest(
            "`aac` needs the extra utterd[aac]. Ask for mp3, opus, flac, wav or pcm, or install "
            "utterd again with it, as in: pip install '.[aac]'. For the image, build with AAC=yes."
        ) from None


def stream_encoder(name: str, sample_rate: int = SAMPLE_RATE) -> Encoder:
    if FORMATS[name].settings:
        return _Compressed(name, sample_rate)
    return _Aac(sample_rate) if name == "aac" else _Uncompressed(sample_rate, is_wav=name == "wav")


def open_compressed(name: str, sample_rate: int, file: IO[bytes] | io.RawIOBase) -> Any:
    """Return a `soundfile.SoundFile` that writes MP3, Opus, FLAC, or for `ogg` Vorbis.

    In a file that can really seek, closing it also fills in the length.
    """
    settings = {"format": "OGG", "subtype": "VORBIS"} if name == "ogg" else FORMATS[name].settings
    return soundfile.SoundFile(file, "w", sample_rate, 1, **settings)


class _Uncompressed:
    def __init__(self, sample_rate: int, *, is_wav: bool) -> None:
        self._sample_rate, self._is_wav = sample_rate, is_wav
        self._header = _wav_header(sample_rate) if is_wav else b""
        self._size = 0

    def push(self, pcm: bytes) -> bytes:
        self._size += len(pcm)
        return self.finish() + pcm

    def finish(self) -> bytes:
        header, self._header = self._header, b""
        return header

    def final_header(self) -> bytes:
        return _wav_header(self._sample_rate, self._size) if self._is_wav else b""


class _Aac:
    def __init__(self, sample_rate: int) -> None:
        load_aac()
        from utterd.frontends.aac import AacFile

        self._sink = _Sink()
        self._file = AacFile(self._sink, sample_rate)

    def push(self, pcm: bytes) -> bytes:
        self._file.write(pcm)
        return self._sink.take()

    def finish(self) -> bytes:
        self._file.close()
        return self._sink.take()

    def final_header(self) -> bytes:
        return b""


class _Compressed:
    def __init__(self, name: str, sample_rate: int) -> None:
        self._sink = _Sink(_FLAC_HEADER_BYTES if name == "flac" else 0)
        self._file = open_compressed(name, sample_rate, self._sink)
        if self._file.format == "OGG":
            _shorten_pages(self._file)

    def push(self, pcm: bytes) -> bytes:
        self._file.buffer_write(pcm, dtype="int16")
        return self._sink.take()

    def finish(self) -> bytes:
        self._file.close()
        return self._sink.take()

    def final_header(self) -> bytes:
        return bytes(self._sink.header)


class _Sink(io.RawIOBase):
    """A file whose bytes are taken away as they are written. Rewrites of those are dropped.

    libsndfile rewrites its header when it closes. In a pipe, the header would land at the end.
    """

    def __init__(self, header_bytes: int = 0) -> None:
        self.header = bytearray(header_bytes)
        """The file's first bytes, as they were last written."""
        self._held = bytearray()
        self._taken = self._position = 0

    def take(self) -> bytes:
        ready, self._held = bytes(self._held), bytearray()
        self._taken += len(ready)
        return ready

    def write(self, data: Any) -> int:
        in_header = data[: max(0, len(self.header) - self._position)]
        self.header[self._position : self._position + len(in_header)] = in_header
        start = self._position - self._taken
        fresh, start = data[max(0, -start) :], max(0, start)
        self._held[start : start + len(fresh)] = fresh
        self._position += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._taken + len(self._held))[whence]
        return self._position

    def writable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position


def _shorten_pages(file: Any) -> None:
    """Have Ogg send a page every 50 ms, not every second. soundfile has no public call for it."""
    ffi, library = soundfile._ffi, soundfile._snd
    latency = ffi.new("double*", _OGG_PAGE_MS)
    library.sf_command(file._file, _SET_OGG_PAGE_LATENCY, latency, ffi.sizeof("double"))


def _wav_header(sample_rate: int, size: int = _UNKNOWN_SIZE) -> bytes:
    """Return the header for so many bytes of samples. By default, it says that is not known."""
    whole = min(size + _WAV_BYTES_AFTER_SIZE, _UNKNOWN_SIZE)
    layout = struct.pack("<HHIIHH", 1, 1, sample_rate, sample_rate * PCM_WIDTH, PCM_WIDTH, 16)
    riff = struct.pack("<4sI4s4sI", b"RIFF", whole, b"WAVE", b"fmt ", len(layout))
    return riff + layout + struct.pack("<4sI", b"data", size)
