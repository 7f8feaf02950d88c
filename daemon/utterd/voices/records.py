"""Reads, writes and validates the JSON records that describe installed voices and models.

A record may have been edited or corrupted. Every value is checked when it is read, so that a bad
record disables only its own voice and cannot break other requests later.
"""

import os
import re
import stat
from pathlib import Path, PurePosixPath
from typing import TypeVar

import msgspec

from utterd.engines import BUILT_IN, FALLBACK, NoManifest, manifest
from utterd.engines.protocol import ModelInfo
from utterd.errors import UtterdError

FORMAT = 1

_MAX_BYTES = 4 * 2**20
_MAX_SENTENCE_CHARS = 1000
_SAMPLE_RATES = (1000, 384000)
_LEVELS_DB = (-1000, 60)
_MODEL_ID = re.compile(r"\w[\w.+-]{0,199}")
_LANGUAGE = re.compile(r"\w[\w.@ -]{0,63}")


class Damaged(Exception):
    """A record cannot be used. The message says which, and why."""


class _Record(msgspec.Struct, frozen=True):
    format: int


class ModelRecord(_Record, frozen=True):
    engine: str
    info: ModelInfo
    checksums: dict[str, str]
    converter: int | None = None
    """The `Manifest.converter` that wrote the files. None if the release did not record it."""


class VoiceRecord(_Record, frozen=True):
    model: str
    language: str
    level_db: float
    publisher: str
    url: str
    checksums: dict[str, str]
    test_sentence: str | None = None
    """None if the model's test sentence is used."""
    order: int = 0
    """Higher for a voice that was installed later. 0 if the release did not record it."""
    is_slow_on_cpu: bool = False
    """Whether it was too slow to stream on the CPU when it was last installed or updated."""
    cpu_pace: float | None = None
    """Seconds of audio made in a second at that time. None if the release did not record it."""


_R = TypeVar("_R", ModelRecord, VoiceRecord)


def read_record(path: Path, kind: type[_R]) -> _R:
    try:
        content = _read_small_file(path)
        version = msgspec.json.decode(content, type=_Record).format
        if version > FORMAT:
            raise UtterdError(f"{path} has format {version}, from a newer utterd. Upgrade utterd.")
        record = msgspec.json.decode(content, type=kind)
    except OSError as error:
        raise Damaged(f"{path}: {error.strerror}") from None
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise Damaged(f"{path}: {error}") from None
    if field := impossible_field(record):
        raise Damaged(f"{path}: its {field} is impossible")
    if isinstance(record, ModelRecord) and not _has_engine(record.engine):
        raise Damaged(f"{path}: its engine, {record.engine[:40]!r}, is not installed")
    return record


def encode_record(record: ModelRecord | VoiceRecord) -> bytes:
    """Return the file's content. A record that could not be read back is refused."""
    if field := impossible_field(record):
        raise UtterdError(f"The voice's files give an impossible {field}. Fetch them again.")
    return msgspec.json.format(msgspec.json.encode(record))


def impossible_field(record: ModelRecord | VoiceRecord) -> str | None:
    """Name the first field whose value has the right type but is not valid."""
    sound: dict[str, object] = {
        "format": record.format >= 1,
        "list of checksums": all(map(_is_inside, record.checksums)),
    }
    if isinstance(record, VoiceRecord):
        sound |= {
            "model": _MODEL_ID.fullmatch(record.model),
            "language": _LANGUAGE.fullmatch(record.language),
            "level_db": _LEVELS_DB[0] <= record.level_db <= _LEVELS_DB[1],
            "cpu_pace": (record.cpu_pace or 0) >= 0,
            "test_sentence": record.test_sentence is None or _is_sentence(record.test_sentence),
        }
    else:
        sound |= {
            "engine": record.engine != FALLBACK,
            "sample_rate": _SAMPLE_RATES[0] <= record.info.sample_rate <= _SAMPLE_RATES[1],
            "language": _LANGUAGE.fullmatch(record.info.language),
            "test_sentence": _is_sentence(record.info.test_sentence),
            "list of speakers": "\0" not in "".join(record.info.speakers),
            "converter": (record.converter or 0) >= 0,
        }
    return next((field for field, is_sound in sound.items() if not is_sound), None)


def _read_small_file(path: Path) -> bytes:
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)  # a FIFO would wait for a writer
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise ValueError("it is not a file")
        if status.st_size > _MAX_BYTES:
            raise ValueError("it is too large")
        return os.read(descriptor, status.st_size)
    finally:
        os.close(descriptor)


def _is_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return "\0" not in name and not path.is_absolute() and ".." not in path.parts


def _is_sentence(text: str) -> bool:
    return bool(text.strip()) and len(text) <= _MAX_SENTENCE_CHARS and "\0" not in text


def _has_engine(name: str) -> bool:
    try:
        return name in BUILT_IN or bool(manifest(name))
    except NoManifest:  # the engine needs mending, so its voices must not be called damaged
        raise
    except (UtterdError, ImportError):
        return False
