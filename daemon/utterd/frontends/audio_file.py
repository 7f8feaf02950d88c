"""Writes speech to a file, in the format that its name asks for."""

import contextlib
import functools
from collections.abc import AsyncIterable, Awaitable, Callable
from pathlib import Path

from utterd.audio.resample import Resampler
from utterd.audio.samples import Chain, Stage, from_pcm, to_pcm
from utterd.errors import UtterdError
from utterd.frontends.wav import drafted, write_wav
from utterd.speech import Audio, SpeechEvent, Started

_COMPRESSED = ("mp3", "ogg", "opus", "flac")
_NOT_WRITTEN = "aac ac3 aif aiff alac amr au caf m4a m4b mka mp2 mp4 oga spx webm wma".split()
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
            f"utterd does not write {path.suffix}. Choose .wav, .mp3, .ogg, .opus or .flac."
        )
    if name in _COMPRESSED:
        return functools.partial(_write_compressed, path=path, name=name)
    return functools.partial(write_wav, path=path)


async def _write_compressed(events: AsyncIterable[SpeechEvent], path: Path, name: str) -> None:
    from utterd.frontends.encoders import open_compressed

    stage: Stage = Chain()
    with drafted(path) as draft, contextlib.ExitStack() as stack:
        async for event in events:
            if isinstance(event, Started):
                rate = _nearest_rate(name, event.sample_rate)
                if rate != event.sample_rate:
                    stage = Resampler(event.sample_rate, rate)
                file = stack.enter_context(open_compressed(name, rate, draft))
            elif isinstance(event, Audio):
                file.buffer_write(to_pcm(stage.push(from_pcm(event.pcm))), dtype="int16")
        file.buffer_write(to_pcm(stage.flush()), dtype="int16")


def _nearest_rate(name: str, rate: int) -> int:
    """Return the lowest rate that the format takes and that loses nothing, or else its highest."""
    taken = _RATES.get(name, (rate,))
    return min((each for each in taken if each >= rate), default=taken[-1])
