"""Reads the recording that a voice is made from."""

from pathlib import Path

import numpy as np
import soundfile
import soxr

from utterd.audio.samples import Samples
from utterd.errors import UtterdError

SHORTEST_SECONDS, LONGEST_SECONDS = 1, 30
_SILENT_PEAK = 0.001


def read_recording(path: Path, sample_rate: int) -> Samples:
    """Return the recording as mono audio at this sample rate."""
    try:
        with path.open("rb") as content, soundfile.SoundFile(content) as file:
            rate, most = file.samplerate, LONGEST_SECONDS * file.samplerate
            channels = file.read(most + 1, "float32", always_2d=True)
    except soundfile.SoundFileError:
        raise UtterdError(
            f"{path.name} is not a recording that can be read. Save it as WAV, FLAC, Ogg or MP3."
        ) from None
    if not SHORTEST_SECONDS * rate <= len(channels) <= most:
        raise UtterdError(
            f"{path.name} must last {SHORTEST_SECONDS} to {LONGEST_SECONDS} seconds. "
            "Give about ten seconds of clear speech."
        )
    mono = channels.mean(axis=1)
    if not np.isfinite(mono).all() or np.abs(mono).max() < _SILENT_PEAK:
        raise UtterdError(f"{path.name} holds no sound. Check the microphone and record it again.")
    return np.asarray(mono if rate == sample_rate else soxr.resample(mono, rate, sample_rate))
