"""Plays speech on the default sound device."""

import asyncio
import contextlib
from collections.abc import AsyncIterable, Callable
from types import ModuleType
from typing import Any

from utterd.errors import UtterdError
from utterd.speech import PCM_WIDTH, Audio, SpeechEvent, Started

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


class _Device:
    """Keeps the stream, so that it is closed even if we are cancelled while it opens."""

    def __init__(self, sounddevice: ModuleType) -> None:
        self._sounddevice = sounddevice
        self.stream: Any = None

    def open(self, sample_rate: int) -> None:
        self.stream = self._sounddevice.RawOutputStream(sample_rate, channels=1, dtype="int16")
        self.stream.start()


async def play(events: AsyncIterable[SpeechEvent]) -> None:
    """Return when the last sample has been heard. Cancelling stops the sound at once."""
    sounddevice = await asyncio.to_thread(load_sounddevice)  # it probes every device
    device = _Device(sounddevice)
    try:
        async for event in events:
            if isinstance(event, Started):
                await _in_thread(device.open, event.sample_rate)
                size = round(event.sample_rate * _WRITE_SECONDS) * PCM_WIDTH
            elif isinstance(event, Audio):
                for start in range(0, len(event.pcm), size):
                    await _in_thread(device.stream.write, event.pcm[start : start + size])
        await _in_thread(device.stream.stop)
    except sounddevice.PortAudioError as error:
        raise UtterdError(
            f"Cannot play sound ({error}). Check that an output device is available, {_OR_A_FILE}"
        ) from None
    finally:
        if device.stream:
            await _in_thread(device.stream.close)


async def _in_thread(call: Callable[..., object], *arguments: object) -> None:
    """Call a function in a thread, and wait for it even if cancelled.

    Closing a stream that the thread is still using would crash.
    """
    task = asyncio.create_task(asyncio.to_thread(call, *arguments))
    try:
        await asyncio.shield(task)
    finally:
        with contextlib.suppress(Exception):
            await task
