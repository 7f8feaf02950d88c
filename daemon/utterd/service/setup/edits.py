"""Writes files and links in other programs' folders. Each change can be repeated and undone.

An existing file is renamed to a backup, which undo restores. A file that set-up wrote and the user
then edited is neither replaced nor removed. Each step yields a line that says what it did.
"""

import contextlib
import os
import sysconfig
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from string import Template

from utterd import paths
from utterd.atomic import replacing
from utterd.errors import UtterdError
from utterd.service.setup import stamp


def program(name: str) -> Path:
    """Return where one of this installation's commands is."""
    for scheme in (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")):
        if (path := Path(sysconfig.get_path("scripts", scheme), name)).exists():
            return path
    raise UtterdError(f"The command {name} is missing. Install utterd again, with pip or pipx.")


def template(folder: str, name: str, **values: str) -> str:
    return Template((paths.shipped(folder) / name).read_text("utf-8")).substitute(values)


def backup_of(path: Path) -> Path:
    # Hidden, or speech-dispatcher would take it for another module.
    return path.with_name(f".{path.name}.before-utterd")


def was_written(path: Path) -> bool:
    """Say whether set-up wrote a file, whether or not it has been edited since."""
    return stamp.has_stamp(_content(path))


def write_files(contents: Mapping[Path, str]) -> Iterator[str]:
    """Write files that belong together. None takes its place until all have been written."""
    if edited := next(filter(_is_edited, contents), None):
        raise UtterdError(
            f"{edited} has been edited since set-up wrote it, so nothing was changed. "
            "To have it written afresh, move it away and run this again."
        )
    foreign = [path for path in contents if not was_written(path)]
    with _set_aside(foreign) as steps, contextlib.ExitStack() as drafts:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            file = drafts.enter_context(replacing(path))
            file.write(stamp.stamped(content.encode()))
            file.flush()
    yield from steps
    yield from (f"Wrote {path}." for path in contents)


def remove_files(files: Sequence[Path]) -> Iterator[str]:
    """Remove files that belong together. If one has to stay, so do the others, which it needs."""
    for path in files:
        is_linked = path.is_symlink() and was_written(path)
        if is_linked or _is_edited(path):
            reason = "is a link that set-up did not make" if is_linked else "has been edited"
            yield f"{path} {reason}, so it stays. Delete it yourself, then run this again."
            return
    for path in files:
        yield from _put_back(path, is_ours=was_written(path))


def link(path: Path, target: Path) -> Iterator[str]:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    with _set_aside([] if _is_our_link(path) else [path]) as steps:
        draft.symlink_to(target)
        try:
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    yield from steps
    yield f"Linked {path}."


def remove_link(path: Path) -> Iterator[str]:
    yield from _put_back(path, is_ours=_is_our_link(path))


@contextlib.contextmanager
def _set_aside(files: Iterable[Path]) -> Iterator[list[str]]:
    """Move those of the files that exist to their backups' names, and back if the block fails."""
    steps = []
    with contextlib.ExitStack() as on_failure:
        for path in filter(os.path.lexists, files):
            if os.path.lexists(backup := backup_of(path)):
                raise UtterdError(f"{path} and {backup} are both in the way. Move one.")
            path.rename(backup)
            on_failure.callback(backup.replace, path)
            steps.append(f"Kept the earlier file as {backup}.")
        yield steps
        on_failure.pop_all()


def _put_back(path: Path, *, is_ours: bool) -> Iterator[str]:
    if os.path.lexists(backup_of(path)) and (is_ours or not os.path.lexists(path)):
        backup_of(path).replace(path)
        yield f"Restored the earlier {path}."
    elif is_ours:
        path.unlink()
        yield f"Removed {path}."


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _is_edited(path: Path) -> bool:
    content = _content(path)
    return stamp.has_stamp(content) and not stamp.is_unedited(content)


def _is_our_link(path: Path) -> bool:
    """Say whether a link leads to the command of that name in an installation, present or gone."""
    if not (path.is_symlink() and path.readlink().name == path.name):
        return False
    if not path.exists():
        return path.readlink().parent.name == "bin"
    return f"from utterd.cli.{path.name} import".encode() in _content(path)
