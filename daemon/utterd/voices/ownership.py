"""Tells the files that utterd made in the store from everybody else's, and deletes only its own.

People keep their own files in utterd's data folder, so a file's place proves nothing. The proofs:

- in a voice or a model, the folder's record lists the file, with the checksum that it has;
- a download lies in a folder whose name ends in a hash of the file's name;
- a work folder has a name of ours, with 128 random bits in it.
"""

import contextlib
import errno
import filecmp
import hashlib
import itertools
import logging
import os
import re
import shutil
import stat
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from utterd.atomic import replacing, sync
from utterd.checksums import digest

_log = logging.getLogger(__name__)
_WORK_FOLDER = re.compile(r"utterd-[0-9a-f]{32}")
_DOWNLOAD_KEPT_SECONDS = 7 * 24 * 3600


def own_files(folder: Path, checksums: Mapping[str, str]) -> list[Path]:
    """Return the recorded files that are unchanged. Files reached by a symlink are left out."""
    real, files = folder.parent.resolve() / folder.name, []
    for name, checksum in checksums.items():
        path = folder / name
        with contextlib.suppress(OSError):
            is_plain = os.path.realpath(path) == str(real / name) and path.is_file()
            if is_plain and digest(path, "sha256") == checksum:
                files.append(path)
    return files


def delete_files(folder: Path, files: Iterable[Path]) -> None:
    """Delete these files in order, and then the folders that this empties, `folder` included."""
    emptied = {folder}
    for path in files:
        path.unlink(missing_ok=True)
        emptied.update(parent for parent in path.parents if parent.is_relative_to(folder))
    for each in sorted(emptied, reverse=True):
        remove_if_empty(each)


def remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def set_aside(path: Path) -> None:
    """Rename something that is in the way and may not be ours. The store ignores the new name."""
    names = (path.with_name(f"{path.name} (set aside {n})") for n in itertools.count(1))
    aside = path.rename(next(name for name in names if not os.path.lexists(name)))
    _log.warning("%s is kept, as utterd cannot tell that it made it. You may delete it.", aside)


def put_in_place(staged: Path, target: Path, record: str, replaced: list[Path]) -> None:
    """Move a finished folder to `target`, in one step if nothing is there.

    Otherwise its files move one by one, and the file named `record` last. `replaced` are our own
    files in `target`, which go. Any other file stays, and is set aside if it is in the way.
    """
    paths = sorted(staged.rglob("*"))
    for path in [*paths, staged]:
        sync(path)
    target.parent.mkdir(exist_ok=True)
    if os.path.lexists(target) and not target.is_dir():
        set_aside(target)
    if target.exists() or not _renamed(staged, target):
        target.mkdir(exist_ok=True)
        places = {path: target / path.relative_to(staged) for path in paths}
        for path in sorted(paths, key=lambda path: path == staged / record):
            _move(path, places[path], replaced)
        delete_files(target, set(replaced) - set(places.values()))
    sync(target.parent)


def _renamed(source: Path, target: Path) -> bool:
    """Rename, or return False if the two are on different disks."""
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        return False
    return True


def _move(source: Path, target: Path, replaced: list[Path]) -> None:
    if source.is_dir() and target.is_dir():
        return
    if os.path.lexists(target) and target not in replaced and not _is_copy(source, target):
        set_aside(target)
    if source.is_dir():
        target.mkdir()
    elif not _renamed(source, target):
        with source.open("rb") as old, replacing(target) as new:
            shutil.copyfileobj(old, new)


def _is_copy(source: Path, target: Path) -> bool:
    """Say whether `target` has the same content, as after an install that was killed."""
    are_files = source.is_file() and target.is_file() and not target.is_symlink()
    return are_files and filecmp.cmp(source, target, shallow=False)


@contextlib.contextmanager
def work_folder(parent: Path) -> Iterator[Path]:
    """Give an empty folder, and delete it afterwards. Hold the store's lock.

    Folders left by killed installs are deleted first, since this install may need the space.
    """
    _delete_work_folders(parent)
    folder = parent / f"utterd-{os.urandom(16).hex()}"
    try:
        folder.mkdir(parents=True)
        yield folder
    finally:
        _delete_work_folders(parent)
        remove_if_empty(parent)


def _delete_work_folders(parent: Path) -> None:
    for folder in parent.glob("utterd-*"):
        if _WORK_FOLDER.fullmatch(folder.name):
            shutil.rmtree(folder, ignore_errors=True)


def download_path(folder: Path, key: str, name: str) -> Path:
    """Return where to download a file. `key` tells it from other files of the same name."""
    proof = hashlib.sha256(os.fsencode(f"utterd/{key}/{name}")).hexdigest()[:16]
    return folder / f"{key}-{proof}" / name


def delete_stale_downloads(folder: Path) -> None:
    """Delete our downloads that are empty, or that no install has touched for a week."""
    oldest = time.time() - _DOWNLOAD_KEPT_SECONDS
    for path in list(folder.glob("*/*")):
        if path == download_path(folder, path.parent.name.partition("-")[0], path.name):
            status = path.lstat()
            if stat.S_ISREG(status.st_mode) and (not status.st_size or status.st_mtime < oldest):
                delete_files(path.parent, [path])
    remove_if_empty(folder)
