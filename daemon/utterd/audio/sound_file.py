"""Decodes a short sound file to mono, in memory that does not grow with its channels or rate."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np
import soundfile

from utterd.audio.resample import Resampler
from utterd.audio.samples import Chain, Samples

MAX_SECONDS = 30
_HIGHEST_RATE = 48_000
_BLOCK_SAMPLES = 1 << 16
_WHOLE_ENOUGH = 0.98  # encoders disagree about padding
_UNKNOWN_FRAMES = 2**63 - 1
_UNKNOWN_WAV_BYTES = 0x7F000000  # a program that writes to a pipe states about 2 or 4 GiB
_WAV_SHORTFALL = re.compile(r"^data : (\d+) \(should be (\d+)\)", re.MULTILINE)
_TOO_LONG = f"it is over {MAX_SECONDS} s long. Shorten it."
_CUT_SHORT = "it is cut short or damaged. Copy it again."


class UnfitSound(Exception):
    """The file's content cannot be played. The message gives the cause and the cure."""


@dataclass(frozen=True)
class Sound:
    samples: Samples
    sample_rate: int


class _ForwardFile(soundfile.SoundFile):  # type: ignore[misc]
    """A file that is read without seeking, which fails in a FLAC that states no length."""

    def seekable(self) -> bool:
        return False


def check_header(content: BinaryIO) -> None:
    """Raise `UnfitSound` if the header alone shows that the file cannot be played."""
    with _opened(content):
        pass


def decode(content: BinaryIO) -> Sound:
    """Return the whole sound, at no more than 48 kHz, or raise `UnfitSound`."""
    with _opened(content) as (file, stated_frames):
        rate = min(file.samplerate, _HIGHEST_RATE)
        stage = Chain() if rate == file.samplerate else Resampler(file.samplerate, rate)
        block_frames, pieces, frames = _BLOCK_SAMPLES // file.channels, [], 0
        try:
            while len(block := file.read(block_frames, dtype="float32", always_2d=True)):
                frames += len(block)
                if frames > MAX_SECONDS * file.samplerate:
                    raise UnfitSound(_TOO_LONG)
                pieces.append(stage.push(np.nan_to_num(block.mean(axis=1), posinf=0, neginf=0)))
        except soundfile.SoundFileError:
            raise UnfitSound(_CUT_SHORT) from None
    if not frames or frames < _WHOLE_ENOUGH * stated_frames:
        raise UnfitSound(_CUT_SHORT)
    return Sound(np.concatenate([*pieces, stage.flush()]), rate)


@contextlib.contextmanager
def _opened(content: BinaryIO) -> Iterator[tuple[_ForwardFile, int]]:
    """Yield the open sound, and the number of frames that it states, or 0 if it states none."""
    has_length_tag = _has_mp3_length_tag(content)
    try:
        file = _ForwardFile(content)
    except soundfile.SoundFileError:
        raise UnfitSound("it is not WAV, FLAC, MP3 or Ogg. Save it as one of those.") from None
    with file:
        is_stated = file.frames != _UNKNOWN_FRAMES and (file.format != "MP3" or has_length_tag)
        if is_stated and file.frames > MAX_SECONDS * file.samplerate:
            raise UnfitSound(_TOO_LONG)
        if _ends_early(file.extra_info):
            raise UnfitSound(_CUT_SHORT)
        yield file, file.frames if is_stated else 0


def _has_mp3_length_tag(content: BinaryIO) -> bool:
    """Say whether the first MP3 frame gives the length. If not, libsndfile only estimates it."""
    id3, start = content.read(10), 0
    if id3.startswith(b"ID3"):
        start = 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(id3[6:])))
    content.seek(start)
    frame = content.read(64)
    content.seek(0)
    return b"Xing" in frame or b"Info" in frame


def _ends_early(log: str) -> bool:
    """Say whether a WAV or Ogg file is cut short, which libsndfile tells only in its log."""
    if shortfall := _WAV_SHORTFALL.search(log):
        stated, present = map(int, shortfall.groups())
        return stated < _UNKNOWN_WAV_BYTES and present < _WHOLE_ENOUGH * stated
    return "lacks an end-of-stream bit" in log and "Junk after the last page" in log
