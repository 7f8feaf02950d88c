"""Installed voices on disk.

    models/ID/model.json      the engine's files beside it; shared by every voice that names ID
    voices/NAME/voice.json    the voice's prompt beside it

A folder is finished in `staging/` and then renamed into place, so readers need no lock and never
see half of one. `downloads/` keeps what an unfinished install has fetched.

A model is never deleted merely because no voice seems to use it: `voices/` may be on a disk that is
not mounted. It must also be marked, by the change that built it or removed one of its voices.
"""

import contextlib
import fcntl
import logging
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from utterd.atomic import replace_file
from utterd.errors import UtterdError
from utterd.voices import ownership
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
_MODEL_ID = re.compile(r"\w[\w.-]*-[0-9a-f]{16}(\+\d+)?")
_UNUSED_MARK = ".utterd-delete-if-unused"


@dataclass(frozen=True)
class InstalledVoice:
    name: str
    folder: Path
    record: VoiceRecord
    model_folder: Path
    model: ModelRecord
    parts: tuple[tuple["InstalledVoice", float], ...] = ()
    """If it is a mix, its voices and their shares. The folder is then its first part's."""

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
        self._marked: set[str] = set()

    @property
    def download_folder(self) -> Path:
        return self.root / "downloads"

    def names(self) -> list[str]:
        """Return the installed voices' names. A folder with no record is somebody else's."""
        return [path.name for path in _list(self.root / "voices") if _may_be_voice(path)]

    def spelling(self, name: str) -> str | None:
        """Return the installed name that differs from this one in case at most."""
        return next((n for n in self.names() if n.casefold() == name.casefold()), None)

    def get(self, name: str) -> InstalledVoice | None:
        """Return the voice, or None if it is not installed. A damaged one is an error."""
        installed = self.spelling(name)
        return self._load(installed) if installed else None

    def voices(self) -> list[InstalledVoice]:
        """Return the voices that can be read, and warn once of each that cannot.

        A store that cannot be listed is an error, so that nobody takes it for an empty one.
        """
        self._require_readable()
        return self.scan()[0]

    def scan(self) -> tuple[list[InstalledVoice], dict[str, str]]:
        """Return the voices that can be read, and what is wrong with each of the others.

        This never raises, so a daemon can go on with eSpeak. A fault of the store has the key "".
        """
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

    def order_for(self, name: str) -> int:
        """Return a new voice's `order`. A voice that is being reinstalled keeps its old one."""
        orders = {each: record.order for each, record in self.records().items()}
        return orders.get(name, max(orders.values(), default=0) + 1)

    def lacking_models(self) -> list[str]:
        """Return the catalogue's voices whose model is gone, as after a backup that left it out."""
        return [
            name
            for name, record in self.records().items()
            if record.url and not os.path.lexists(self.model_folder(record.model) / _MODEL_FILE)
        ]

    def model_ids(self) -> list[str]:
        return [path.name for path in _list(self.root / "models") if _MODEL_ID.fullmatch(path.name)]

    def model_folder(self, model_id: str) -> Path:
        return self.root / "models" / model_id

    def model(self, model_id: str) -> ModelRecord | None:
        try:
            return read_record(self.model_folder(model_id) / _MODEL_FILE, ModelRecord)
        except Damaged:
            return None

    @contextlib.contextmanager
    def changing(self, keep_replaced: bool = False) -> Iterator[Path]:
        """Lock the store against other writers, and yield an empty folder to work in.

        If the change fails, only the new models that no voice uses are deleted. If it succeeds,
        every marked model that no voice uses is deleted. `keep_replaced` spares those that were in
        use when the change began.
        """
        self._require_readable()
        self.root.mkdir(parents=True, exist_ok=True)
        with (self.root / "lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                _log.info("Waiting for another install to finish.")
                fcntl.flock(lock, fcntl.LOCK_EX)
            earlier = set(self.model_ids())
            kept = {record.model for record in self.records().values() if keep_replaced}
            try:
                with ownership.work_folder(self.root / "staging") as staging:
                    yield staging
            except BaseException:
                self._delete_unused_models(kept=earlier)
                raise
            self._delete_unused_models(kept)
            with contextlib.suppress(OSError):
                ownership.delete_stale_downloads(self.download_folder)

    def commit_model(self, staged: Path, model_id: str, record: ModelRecord) -> None:
        """Install or repair a model. It is deleted when the change ends, unless a voice uses it."""
        folder, old = self.model_folder(model_id), self.model(model_id)
        (staged / _MODEL_FILE).write_bytes(encode_record(record))
        (staged / _UNUSED_MARK).touch()
        replaced = (
            [*ownership.own_files(folder, old.checksums), folder / _MODEL_FILE] if old else []
        )
        ownership.put_in_place(staged, folder, _MODEL_FILE, replaced)

    def commit_voice(self, staged: Path, name: str, record: VoiceRecord) -> InstalledVoice:
        """Install a voice, replacing any of that name, as when a lost model is fetched again."""
        folder, old = self.root / "voices" / name, self.records().get(name)
        (staged / _VOICE_FILE).write_bytes(encode_record(record))
        replaced = (
            [*ownership.own_files(folder, old.checksums), folder / _VOICE_FILE] if old else []
        )
        ownership.put_in_place(staged, folder, _VOICE_FILE, replaced)
        return self._load(name)

    def replace_record(self, name: str, record: VoiceRecord) -> None:
        self._mark(self._load(name).record.model)
        replace_file(self.root / "voices" / name / _VOICE_FILE, encode_record(record))

    def remove(self, name: str) -> None:
        """Delete a voice, and its model if no other voice uses it. Other people's files stay."""
        self._required(name)  # a mistyped name changes nothing at all
        with self.changing():
            name = self._required(name)
            folder, record = self.root / "voices" / name, self.records().get(name)
            for model_id in [record.model] if record else self.model_ids():
                self._mark(model_id)
            if record and not folder.is_symlink():
                files = ownership.own_files(folder, record.checksums)
                ownership.delete_files(folder, [folder / _VOICE_FILE, *files])
                _report_leftovers(folder)
            else:
                ownership.set_aside(folder)

    def record_files(self) -> list[Path]:
        """Return where each voice's and model's record should be."""
        voices = [folder / _VOICE_FILE for folder in self.root.glob("voices/*")]
        return voices + [folder / _MODEL_FILE for folder in self.root.glob("models/*")]

    def require(self, name: str) -> InstalledVoice:
        return self._load(self._required(name))

    def _require_readable(self) -> None:
        for folder in ("voices", "models"):
            _list(self.root / folder)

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

    def _mark(self, model_id: str) -> None:
        """Mark a model for deletion if unused. The mark is a file, so it survives a crash."""
        if model_id in self.model_ids():
            with contextlib.suppress(OSError):  # a full disk must not stop a voice's removal
                (self.model_folder(model_id) / _UNUSED_MARK).touch()
            self._marked.add(model_id)

    def _delete_unused_models(self, kept: set[str]) -> None:
        """Delete the marked models that no voice uses. What fails is tried by the next change."""
        marked, self._marked = self._marked, set()
        try:
            records = self.records()
            are_all_known = len(records) == len(self.names())  # a damaged voice may need any model
            used = {record.model for record in records.values()}
            for model_id in self.model_ids():
                mark = self.model_folder(model_id) / _UNUSED_MARK
                if model_id in used:
                    mark.unlink(missing_ok=True)
                elif (
                    are_all_known and model_id not in kept and (model_id in marked or mark.exists())
                ):
                    self._delete_model(model_id)
        except (OSError, UtterdError) as error:
            _log.warning("An unused model may be left in %s: %s", self.root / "models", error)

    def _delete_model(self, model_id: str) -> None:
        folder, files = self.model_folder(model_id), []
        with contextlib.suppress(UtterdError):  # a newer utterd's model is left alone
            if not folder.is_symlink() and (record := self.model(model_id)):
                files = [*ownership.own_files(folder, record.checksums), folder / _MODEL_FILE]
        ownership.delete_files(folder, [*files, folder / _UNUSED_MARK])
        _report_leftovers(folder)


def cure(name: str) -> str:
    return f"Run `utterd voices remove {name}`, then install it again."


def _list(folder: Path) -> list[Path]:
    """List a folder of the store. A missing one is empty, but an unreadable one is an error."""
    try:
        return sorted(folder.iterdir())
    except FileNotFoundError:
        for path in [folder, *folder.parents]:
            if path.is_symlink() and not path.exists():
                raise UtterdError(
                    f"{path} is a link to {path.readlink()}, which is not there. "
                    "Mount its disk, or mend the link."
                ) from None
        return []
    except OSError as error:
        raise UtterdError(
            f"Cannot read {error.filename} ({error.strerror}). Check its owner and permissions."
        ) from None


def _may_be_voice(folder: Path) -> bool:
    """Say whether a folder has a voice's record, or cannot be looked into."""
    if not _NAME.fullmatch(folder.name):
        return False
    try:
        (folder / _VOICE_FILE).lstat()
    except FileNotFoundError:
        return not folder.exists() and folder.is_symlink()
    except OSError as error:
        return not isinstance(error, NotADirectoryError)
    return True


def _report_leftovers(folder: Path) -> None:
    if folder.exists():
        _log.warning("%s is kept: utterd cannot tell that it made the files left in it.", folder)
