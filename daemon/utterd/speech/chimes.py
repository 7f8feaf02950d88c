"""The sounds that SSML's `<audio>` may play.

A request's text gives only a key into the list that is made here, and never a path or an address.
"""

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from utterd.audio.limiter import Limiter
from utterd.audio.loudness import Gain
from utterd.audio.resample import Resampler
from utterd.audio.samples import Chain, Samples
from utterd.errors import UtterdError

_log = logging.getLogger(__name__)
_ENDINGS = (".wav", ".flac", ".mp3", ".ogg", ".opus")
_MAX_SECONDS = 30


def find_chimes(folder: Path) -> dict[str, Path]:
    """Return the folder's sounds by name, with and without the ending. Warn of unfit ones."""
    try:
        files = sorted(path for path in folder.resolve().iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise UtterdError(
            f"Cannot read the chimes in {folder}: {error.strerror}. Create that folder, or correct "
            "`chimes` in the configuration."
        ) from None
    chimes: dict[str, Path] = {}
    for path in (path for path in files if path.suffix.lower() in _ENDINGS):
        try:
            with _opened(path):
                chimes[path.name.casefold()] = path
                chimes.setdefault(path.stem.casefold(), path)
        except UtterdError as error:
            _log.warning("%s", error)
    return chimes


def chime_samples(path: Path, sample_rate: int, volume: float) -> Samples:
    with _opened(path) as file:
        mono = np.nan_to_num(file.read(dtype="float32", always_2d=True).mean(axis=1))
        resampling = [Resampler(file.samplerate, sample_rate)] * (file.samplerate != sample_rate)
    stages = Chain(*resampling, Gain(volume), Limiter(sample_rate))
    return np.concatenate([stages.push(mono), stages.flush()])


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[Any]:
    import soundfile  # only now, since most installations have no chime

    def unfit(reason: str) -> UtterdError:
        return UtterdError(f"The chime {path} is left out: {reason}")

    try:
        if not path.is_file() or path.resolve().parent != path.parent:
            raise unfit("it is not a file in that folder. Copy the sound there.")
        with path.open("rb") as content, soundfile.SoundFile(content) as file:
            if file.frames > _MAX_SECONDS * file.samplerate:
                raise unfit(f"it is over {_MAX_SECONDS} s long. Shorten it.")
            yield file
    except OSError as error:
        raise unfit(f"{error.strerror}. Check its owner and permissions.") from None
    except soundfile.SoundFileError:
        raise unfit("it is not WAV, FLAC, MP3 or Ogg. Save it as one of those.") from None
