"""Installed voices on disk.

    models/ID/model.json      the engine's files beside it; shared by every voice that names ID
    voices/NAME/voice.json    the voice's prompt beside it

A folder or a record is finished in `staging/` and then renamed into place, so readers need no lock
and never see half of one. `downloads/` keeps what an unfinished install has fetched.
"""

import contextlib
import fcntl
import logging
import os
import re
import shutil
import stat
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from utterd.errors import UtterdError
from utterd.voices.records import (
    FORMAT,
    Damaged,
    ModelRecord,
    VoiceRecord,
    encode_record,
    read_record,
)

__all__ = ["FORMAT", "InstalledVoice", "ModelRecord", "Store", "VoiceRecord", "check_name", "cure"]

_log = logging.getLogger(__name__)
_NAME = re.compile(r"\w[\w.+-]{0,79}")
_MODEL_FILE, _VOICE_FILE = "model.json", "voice.json"
_DOWNLOAD_KEPT_SECONDS = 7 * 24 * 3600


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

    @property
    def test_sentence(self) -> str:
        return self.record.test_sentence or self.model.info.test_sentence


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

    @property
    def download_folder(self) -> Path:
        return self.root / "downloads"

    def names(self) -> list[str]:
        try:
            with os.scandir(self.root / "voices") as entries:
                return sorted(
                    entry.name
                    for entry in entries
                    if _NAME.fullmatch(entry.name) and (entry.is_symlink() or entry.is_dir())
                )
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise UtterdError(
                f"Cannot read {error.filename} ({error.strerror}). Check its owner and permissions."
            ) from None

    def spelling(self, name: str) -> str | None:
        """Return the installed name that differs from this one in case at most."""
        return next((n for n in self.names() if n.casefold() == name.casefold()), None)

    def get(self, name: str) -> InstalledVoice | None:
        """Return the voice, or None if it is not installed. A damaged one is an error."""
        installed = self.spelling(name)
        return self._load(installed) if installed else None

    def voices(self) -> list[InstalledVoice]:
        """Return the voices that can be read, and warn once of each that cannot."""
        return self.scan()[0]

    def scan(self) -> tuple[list[InstalledVoice], dict[str, str]]:
        """Return what `voices` does, and what is wrong with each of the others."""
        voices, faults = [], {}
        try:
            names = self.names()
        except UtterdError as error:
            names, faults = [], {"": str(error)}
        for name in names:
            try:
                voices.append(self._load(name))
            except UtterdError as error:
                faults[name] = str(error)
        for name in sorted(faults.keys() - self._reported):
            _log.warning("%s", faults[name])
        self._reported = set(faults)
        return voices, faults

    def records(self) -> dict[str, VoiceRecord]:
        """Return each voice's record that can be read, whether or not its model is there."""
        records = {}
        for name in self.names():
            with contextlib.suppress(Damaged, UtterdError):
                records[name] = read_record(self.root / "voices" / name / _VOICE_FILE, VoiceRecord)
        return records

    def lacking_models(self) -> list[str]:
        """Return the catalogue's voices whose model is gone, as after a backup that left it out."""
        return [
            name
            for name, record in self.records().items()
            if record.url and not self.model_folder(record.model).exists()
        ]

    def model_ids(self) -> list[str]:
        return [folder.name for folder in self.root.glob("models/*")]

    def model_folder(self, model_id: str) -> Path:
        return self.root / "models" / model_id

    def model(self, model_id: str) -> ModelRecord | None:
        try:
            return read_record(self.model_folder(model_id) / _MODEL_FILE, ModelRecord)
        except Damaged:
            return None

    @contextlib.contextmanager
    def changing(self, keep_replaced: bool = False) -> Iterator[Path]:
        """Keep other writers out, and give an empty folder to work in.

        Afterwards unused models are deleted, except with `keep_replaced` those in use until now.
        """
        staging = self.root / "staging"
        self.root.mkdir(parents=True, exist_ok=True)
        with (self.root / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                _log.info("Waiting for another install to finish.")
                fcntl.flock(lock, fcntl.LOCK_EX)
            _delete(staging)  # left by a killed install
            staging.mkdir()
            kept = self._used_models() if keep_replaced else set()
            try:
                yield staging
            finally:
                for model_id in set(self.model_ids()) - self._used_models() - kept:
                    self._discard(self.model_folder(model_id))
                _delete(staging)
                self._discard_stale_downloads()

    def commit_model(self, staged: Path, model_id: str, record: ModelRecord) -> None:
        if os.path.lexists(self.model_folder(model_id)):  # then it is damaged
            self._discard(self.model_folder(model_id))
        _commit(staged, self.model_folder(model_id), _MODEL_FILE, record)

    def commit_voice(self, staged: Path, name: str, record: VoiceRecord) -> InstalledVoice:
        if name in self.lacking_models():
            self._discard(self.root / "voices" / name)
        _commit(staged, self.root / "voices" / name, _VOICE_FILE, record)
        return self._load(name)

    def replace_record(self, name: str, record: VoiceRecord) -> None:
        staged, folder = self.root / "staging" / _VOICE_FILE, self.root / "voices" / name
        staged.write_bytes(encode_record(record))
        _sync(staged)
        staged.replace(folder / _VOICE_FILE)
        _sync(folder)

    def remove(self, name: str) -> None:
        with self.changing():
            self._discard(self.root / "voices" / self._required(name))

    def record_files(self) -> list[Path]:
        """Return where each voice's and model's record should be."""
        voices = [folder / _VOICE_FILE for folder in self.root.glob("voices/*")]
        return voices + [self.model_folder(each) / _MODEL_FILE for each in self.model_ids()]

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
            record = read_record(folder / _VOICE_FILE, VoiceRecord)
            model_folder = self.model_folder(record.model)
            model = read_record(model_folder / _MODEL_FILE, ModelRecord)
        except Damaged as error:
            raise UtterdError(f"The voice {name} is damaged ({error}). {cure(name)}") from None
        return InstalledVoice(name, folder, record, model_folder, model)

    def _used_models(self) -> set[str]:
        try:
            paths = [self.root / "voices" / name / _VOICE_FILE for name in self.names()]
            return {read_record(path, VoiceRecord).model for path in paths}
        except (Damaged, UtterdError):
            return set(self.model_ids())  # a voice that cannot be read might need any of them

    def _discard_stale_downloads(self) -> None:
        oldest = time.time() - _DOWNLOAD_KEPT_SECONDS
        for folder in self.download_folder.glob("*"):
            files = [file.lstat() for file in folder.glob("*")]
            if not any(file.st_size and file.st_mtime > oldest for file in files):
                _delete(folder)
        with contextlib.suppress(OSError):  # unless it is empty
            self.download_folder.rmdir()

    def _discard(self, path: Path) -> None:
        """Take a folder out of sight in one step. It is deleted with `staging/`."""
        _make_ours(path)
        path.rename(self.root / "staging" / f"discarded-{uuid.uuid4()}")


def cure(name: str) -> str:
    return f"Run `utterd voices remove {name}`, then install it again."


def _make_ours(path: Path) -> None:
    """Restore the owner's rights to a folder, without which it cannot be moved or emptied."""
    with contextlib.suppress(OSError):
        if stat.S_ISDIR(mode := path.lstat().st_mode):
            path.chmod(mode | stat.S_IRWXU)
            for child in path.iterdir():
                _make_ours(child)


def _delete(folder: Path) -> None:
    _make_ours(folder)
    shutil.rmtree(folder, ignore_errors=True)


def _commit(
    staged: Path, target: Path, record_file: str, record: ModelRecord | VoiceRecord
) -> None:
    (staged / record_file).write_bytes(encode_record(record))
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
