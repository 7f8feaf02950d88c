"""Installed voices on disk.

    models/ID/model.json      the engine's files beside it; shared by every voice that names ID
    voices/NAME/voice.json    the voice's prompt beside it

A folder is finished in `staging/` and then renamed into place, so readers need no lock and
never see half of one.
"""

import contextlib
import fcntl
import logging
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from utterd.engines.protocol import ModelInfo
from utterd.errors import UtterdError

FORMAT = 1

_log = logging.getLogger(__name__)
_NAME = re.compile(r"\w[\w.+-]{0,79}")
_MODEL_FILE, _VOICE_FILE = "model.json", "voice.json"


class _Record(msgspec.Struct, frozen=True):
    format: int


class ModelRecord(_Record, frozen=True):
    engine: str
    info: ModelInfo
    checksums: dict[str, str]


class VoiceRecord(_Record, frozen=True):
    model: str
    language: str
    level_db: float
    publisher: str
    url: str
    checksums: dict[str, str]


_R = TypeVar("_R", bound=_Record)


@dataclass(frozen=True)
class InstalledVoice:
    name: str
    folder: Path
    record: VoiceRecord
    model_folder: Path
    model: ModelRecord

    @property
    def language(self) -> str:
        return self.record.language


def check_name(name: str) -> None:
    if name.lower().partition("-")[0] == "espeak":
        raise UtterdError(f"{name[:100]!r} is kept for eSpeak's own voices. Choose another name.")
    if not _NAME.fullmatch(name):
        raise UtterdError(
            f"{name[:100]!r} cannot be a voice's name. Use up to 80 letters, digits and - _ . +, "
            "starting with a letter or digit."
        )


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._reported: set[str] = set()

    def names(self) -> list[str]:
        try:
            folders = list((self.root / "voices").iterdir())
        except (FileNotFoundError, NotADirectoryError):
            return []
        return sorted(
            folder.name for folder in folders if _NAME.fullmatch(folder.name) and folder.is_dir()
        )

    def spelling(self, name: str) -> str | None:
        """Return the installed name that differs from this one in case at most."""
        return next((n for n in self.names() if n.casefold() == name.casefold()), None)

    def get(self, name: str) -> InstalledVoice | None:
        """Return the voice, or None if it is not installed. A damaged one is an error."""
        installed = self.spelling(name)
        return self._load(installed) if installed else None

    def voices(self) -> list[InstalledVoice]:
        """Return the voices that can be read, and warn once of each that cannot."""
        voices = []
        for name in self.names():
            try:
                voices.append(self._load(name))
            except UtterdError as error:
                if name not in self._reported:
                    self._reported.add(name)
                    _log.warning("%s", error)
        return voices

    def model_folder(self, model_id: str) -> Path:
        return self.root / "models" / model_id

    def model(self, model_id: str) -> ModelRecord | None:
        try:
            return _read(self.model_folder(model_id) / _MODEL_FILE, ModelRecord)
        except (OSError, msgspec.MsgspecError):
            return None

    @contextlib.contextmanager
    def changing(self) -> Iterator[Path]:
        """Keep other writers out, and give an empty folder to work in."""
        staging = self.root / "staging"
        self.root.mkdir(parents=True, exist_ok=True)
        with (self.root / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                _log.info("Waiting for another install to finish.")
                fcntl.flock(lock, fcntl.LOCK_EX)
            shutil.rmtree(staging, ignore_errors=True)  # left by a killed install
            staging.mkdir()
            try:
                yield staging
            finally:
                self._discard_unused_models(staging)
                shutil.rmtree(staging, ignore_errors=True)

    def commit_model(self, staged: Path, model_id: str, record: ModelRecord) -> None:
        shutil.rmtree(self.model_folder(model_id), ignore_errors=True)  # if so, it was damaged
        _commit(staged, self.model_folder(model_id), _MODEL_FILE, record)

    def commit_voice(self, staged: Path, name: str, record: VoiceRecord) -> InstalledVoice:
        _commit(staged, self.root / "voices" / name, _VOICE_FILE, record)
        return self._load(name)

    def remove(self, name: str) -> None:
        with self.changing() as staging:
            (self.root / "voices" / self._required(name)).rename(staging / "removed")

    def require(self, name: str) -> InstalledVoice:
        return self._load(self._required(name))

    def _required(self, name: str) -> str:
        if installed := self.spelling(name):
            return installed
        raise UtterdError(
            f"The voice {name!r} is not installed. To see which are, run: utterd voices list"
        )

    def _load(self, name: str) -> InstalledVoice:
        folder = self.root / "voices" / name
        try:
            record = _read(folder / _VOICE_FILE, VoiceRecord)
            model_folder = self.model_folder(record.model)
            model = _read(model_folder / _MODEL_FILE, ModelRecord)
        except (OSError, msgspec.MsgspecError) as error:
            raise UtterdError(f"The voice {name} is damaged ({error}). {cure(name)}") from None
        return InstalledVoice(name, folder, record, model_folder, model)

    def _discard_unused_models(self, staging: Path) -> None:
        try:
            folders = [self.root / "voices" / name for name in self.names()]
            used = {_read(folder / _VOICE_FILE, VoiceRecord).model for folder in folders}
        except (OSError, msgspec.MsgspecError, UtterdError):
            return  # a voice that cannot be read might need any of them
        for folder in self.root.glob("models/*"):
            if folder.name not in used:
                folder.rename(staging / f"unused-{folder.name}")


def cure(name: str) -> str:
    return f"Run `utterd voices remove {name}`, then install it again."


def _read(path: Path, kind: type[_R]) -> _R:
    content = path.read_bytes()
    version = msgspec.json.decode(content, type=_Record).format
    if version > FORMAT:
        raise UtterdError(f"{path} has format {version}, from a newer utterd. Upgrade utterd.")
    return msgspec.json.decode(content, type=kind)


def _commit(staged: Path, target: Path, record_file: str, record: _Record) -> None:
    (staged / record_file).write_bytes(msgspec.json.format(msgspec.json.encode(record)))
    for path in [*staged.rglob("*"), staged]:
        _sync(path)
    target.parent.mkdir(exist_ok=True)
    staged.rename(target)
    _sync(target.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
