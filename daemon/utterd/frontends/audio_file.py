"""Writes speech to a file, in the format that its name asks for."""

import contextlib
import functools
import io
from collections.abc import AsyncIterable, Awaitable, Callable
from pathlib import Path
from typing import IO, Any

from utterd.errors import UtterdError
from utterd.frontends.wav import drafted, write_wav
from utterd.speech import Audio, SpeechEvent, Started

_COMPRESSED = ("mp3", "ogg", "opus", "flac")
_NOT_WRITTEN = """
aac ac3 aif aifc aiff alac amr ape au caf gsm m4a m4b m4r mka mp2 oga pcm raw spx weba wma wv
3gp avi mkv mov mp4 mpeg mpg ogv webm wmv
ass lrc srt ssa sub ttml vtt
csv doc docx epub htm html json md odt pdf rtf ssml text txt xml yaml yml
gif gz jpeg jpg png svg zip
""".split()
_RATES = {
    "mp3": (8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000),
    "opus": (8000, 12000, 16000, 24000, 48000),
}

Writer = Callable[[AsyncIterable[SpeechEvent]], Awaitable[None]]


def writer_for(path: Path) -> Writer:
    """Return what writes speech to the path. A name that asks for no format gets WAV."""
    name = path.suffix.lower().removeprefix(".")
    if name in _NOT_WRITTEN:
        raise UtterdError(
            f"Speech cannot be written as {path.suffix}. Choose .wav, .mp3, .ogg, .opus or .flac."
        )
    if name in _COMPRESSED:
        return functools.partial(_write_compressed, path=path, name=name)
    return functools.partial(write_wav, path=path)


async def _write_compressed(events: AsyncIterable[SpeechEvent], path: Path, name: str) -> None:
    from utterd.frontends.encoders import open_compressed
    from utterd.speech import resampled

    with drafted(path) as draft, _ErrorKeepingFile(draft) as sink, contextlib.ExitStack() as stack:
        async for event in resampled(events, functools.partial(_nearest_rate, name)):
            if isinstance(event, Started):
                file = stack.enter_context(open_compressed(name, event.sample_rate, sink))
            elif isinstance(event, Audio):
                file.buffer_write(event.pcm, dtype="int16")
            sink.check()


class _ErrorKeepingFile(io.RawIOBase):
    """A file that keeps its first error for later, since libsndfile's callbacks would drop it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._error: OSError | None = None

    def __exit__(self, *_: object) -> None:
        self.check()

    def check(self) -> None:
        if self._error:
            raise self._error

    def write(self, data: Any) -> int:
        self._attempt(self._file.write, data)
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._attempt(self._file.seek, offset, whence)

    def _attempt(self, call: Callable[..., int], *arguments: Any) -> int:
        try:
            return call(*arguments)
        except OSError as error:
            self._error = self._error or error
            return 0


def _nearest_rate(name: str, rate: int) -> int:
    """Return the lowest rate that the format takes and that loses nothing, or else its highest."""
    taken = _RATES.get(name, (rate,))
    return min((each for each in taken if each >= rate), default=taken[-1])
