"""Writes speech to a WAV file."""

import contextlib
import shutil
import sys
import tempfile
import wave
from collections.abc import AsyncIterable, Iterator
from pathlib import Path
from typing import IO

from utterd.atomic import replacing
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
    """Give a file that can seek, whose content goes to the path if nothing is raised.

    An ordinary file is replaced whole. A pipe or a device is written to, and stays what it is.
    """
    if not path.parent.is_dir():
        raise UtterdError(f"The folder {path.parent} does not exist. Create it first.")
    if path.is_dir():
        raise UtterdError(f"{path} is a folder. Name a file in it.")
    if path == Path("-") or _is_stream(path):
        with tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES) as spool:
            yield spool
            spool.seek(0)
            if path == Path("-"):
                shutil.copyfileobj(spool, sys.stdout.buffer)
            else:
                with path.open("ab") as stream:
                    shutil.copyfileobj(spool, stream)
        return
    try:
        with replacing(path) as draft:
            yield draft
    except OSError as error:
        if error.filename != str(path) or isinstance(error, ConnectionError):
            raise
        raise UtterdError(
            f"Cannot write {path}: {error.strerror}. Nothing was changed. "
            "Check the free space and the permissions there, or choose another place."
        ) from None


def _is_stream(path: Path) -> bool:
    """Say whether the path is a pipe, a device, or an open descriptor such as /dev/stdout."""
    if not path.exists():
        return False
    while path.is_symlink():
        if path.parent.resolve().is_relative_to("/proc"):
            return True
        path = path.parent / path.readlink()
    return not path.is_file()
