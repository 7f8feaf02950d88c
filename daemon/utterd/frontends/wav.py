"""Writes speech to a WAV file."""

import contextlib
import shutil
import sys
import tempfile
import wave
from collections.abc import AsyncIterable, Iterator
from pathlib import Path
from typing import IO

from utterd.errors import UtterdError
from utterd.speech import PCM_WIDTH, Audio, SpeechEvent, Started

_IN_MEMORY_BYTES = 64 << 20


async def write_wav(events: AsyncIterable[SpeechEvent], path: Path) -> None:
    """Write to the path, or to standard output for `-`. Speech that fails overwrites nothing."""
    with drafted(path) as draft, wave.open(draft, "wb") as wav:
        wav.setparams((1, PCM_WIDTH, 1, 0, "NONE", ""))
        async for event in events:
            if isinstance(event, Started):
                wav.setframerate(event.sample_rate)
            elif isinstance(event, Audio):
                wav.writeframesraw(event.pcm)


@contextlib.contextmanager
def drafted(path: Path) -> Iterator[IO[bytes]]:
    """Give a temporary file, whose content goes to the path if nothing is raised."""
    if not path.parent.is_dir():
        raise UtterdError(f"The folder {path.parent} does not exist. Create it first.")
    with tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES) as draft:
        yield draft
        draft.seek(0)
        if path == Path("-"):
            shutil.copyfileobj(draft, sys.stdout.buffer)
        else:
            with path.open("wb") as file:
                shutil.copyfileobj(draft, file)
