"""Replaces a file atomically. Every file that utterd replaces goes through this module.

The new content goes to a hidden draft in the same folder, which is synced and then renamed over the
file. A writer locks its draft, so a draft without a lock was left by a killed process.
"""

import contextlib
import errno
import fcntl
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


@contextlib.contextmanager
def replacing(path: Path, mode: int = 0o666, *, keep_mode: bool = True) -> Iterator[BinaryIO]:
    """Give a file to write, which takes the place of `path` if nothing is raised.

    A link stays a link, and an existing file keeps its owner and, with `keep_mode`, its
    permissions. A new file gets `mode`, less the umask. An error in writing names `path`.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    clear_drafts(target.parent)
    draft = target.with_name(f".utterd-draft-{os.urandom(16).hex()}")
    try:
        with _create_locked(draft, mode) as file:
            with contextlib.suppress(FileNotFoundError):
                _inherit(file, target.stat(), keep_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        if error.errno and error.filename in (None, str(draft), draft):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    with contextlib.suppress(OSError):  # the file is in place, and not every folder can be synced
        sync(target.parent)


def replace_file(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Put this content in the file, as `replacing` does."""
    with replacing(path, mode) as file:
        file.write(content)


def clear_drafts(folder: Path) -> None:
    """Delete the drafts that killed writers have left in a folder."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(".utterd-draft-" + "[0-9a-f]" * 32):
            with contextlib.suppress(OSError), draft.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                draft.unlink()


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _create_locked(draft: Path, mode: int) -> BinaryIO:
    while True:
        file = os.fdopen(os.open(draft, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode), "w+b")
        with contextlib.suppress(OSError):  # where locks do not work, no draft is cleared either
            fcntl.flock(file, fcntl.LOCK_EX)
        if draft.exists():
            return file
        file.close()  # another writer cleared it before we had the lock


def _inherit(file: BinaryIO, status: os.stat_result, keep_mode: bool) -> None:
    with contextlib.suppress(OSError):  # only root can give a file away
        os.fchown(file.fileno(), status.st_uid, status.st_gid)
    if keep_mode:
        with contextlib.suppress(PermissionError):  # FAT has no permissions
            os.fchmod(file.fileno(), stat.S_IMODE(status.st_mode))
