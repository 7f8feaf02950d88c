"""Plays speech on the default sound device."""

import asyncio
import contextlib
from collections.abc import AsyncIterable, Awaitable
from types import ModuleType

from utterd.errors import UtterdError
from utterd.speech.request import PCM_WIDTH, Audio, SpeechEvent, Started

_WRITE_SECONDS = 0.02  # a write cannot be interrupted, so this is how long stopping takes
_OR_A_FILE = "or write a file with: utterd say -o speech.wav"


def load_sounddevice() -> ModuleType:
    try:
        import sounddevice
    except OSError:
        raise UtterdError(
            "Playing sound needs PortAudio, which is missing. Install it (libportaudio2 on "
            f"Debian and Ubuntu, portaudio elsewhere), {_OR_A_FILE}"
        ) from None
    module: ModuleType = sounddevice
    return module


async def play(events: AsyncIterable[SpeechEvent]) -> None:
    """Return when the last sample has been heard. Cancelling stops the sound at once."""
    sounddevice = await asyncio.to_thread(load_sounddevice)  # it probes every device
    stream = None
    try:
        async for event in events:
            if isinstance(event, Started):
                stream = sounddevice.RawOutputStream(event.sample_rate, channels=1, dtype="int16")
                stream.start()
            elif isinstance(event, Audio) and stream:
                size = round(stream.samplerate * _WRITE_SECONDS) * PCM_WIDTH
                for start in range(0, len(event.pcm), size):
                    await _finish(asyncio.to_thread(stream.write, event.pcm[start : start + size]))
        if stream:
            await _finish(asyncio.to_thread(stream.stop))
    except sounddevice.PortAudioError as error:
        raise UtterdError(
            f"Cannot play sound ({error}). Check that an output device is available, {_OR_A_FILE}"
        ) from None
    finally:
        if stream:
            stream.close()


async def _finish(call: Awaitable[object]) -> None:
    """Even when cancelled, wait for the thread: closing a stream under it would crash."""
    task = asyncio.ensure_future(call)
    try:
        await asyncio.shield(task)
    finally:
        with contextlib.suppress(Exception):
            await task
