"""Changes to other programs' files that can be made twice, and undone. Each says what it did."""

import os
import re
import shutil
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from string import Template

from utterd import paths
from utterd.errors import UtterdError

_STAMP = "# Written by utterd setup.\n"
_BEGIN, _END = b"# Added by utterd setup. Its --undo removes these lines.\n", b"# End of utterd.\n"
_BLOCK = re.compile(
    b"\n?" + re.escape(_BEGIN[:-1]) + b".*?" + re.escape(_END[:-1]) + b"\r?\n?", re.S
)


def program(name: str) -> Path:
    """Return where one of this installation's commands is."""
    for scheme in (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")):
        if (path := Path(sysconfig.get_path("scripts", scheme), name)).exists():
            return path
    raise UtterdError(f"The command {name} is missing. Install utterd again, with pip or pipx.")


def template(folder: str, name: str, **values: str) -> str:
    return Template((paths.shipped(folder) / name).read_text("utf-8")).substitute(values)


def write_file(path: Path, content: str) -> Iterator[str]:
    yield from _make_way(path)
    path.write_text(_STAMP + content, encoding="utf-8")
    yield f"Wrote {path}."


def link(path: Path, target: Path) -> Iterator[str]:
    yield from _make_way(path)
    path.symlink_to(target)
    yield f"Linked {path}."


def remove(path: Path) -> Iterator[str]:
    if _is_ours(path):
        path.unlink()
        yield f"Removed {path}."
    if os.path.lexists(_backup(path)) and not os.path.lexists(path):
        _backup(path).rename(path)
        yield f"Restored the earlier {path}."


def own_lines(path: Path) -> bytes | None:
    """Return a file's content without our lines, or None if it exists only for their sake."""
    if not path.exists():
        return None
    before, ours, after = _parts(path)
    joint = b"\n" if before and after and not before.endswith(b"\n") else b""
    content = before + joint + after
    return None if ours and not content and not _backup(path).exists() else content


def our_lines(path: Path) -> list[str]:
    return os.fsdecode(_parts(path)[1]).strip().splitlines()[1:-1]


def set_lines(path: Path, lines: list[str]) -> Iterator[str]:
    """Keep our lines in a file that is the user's. With none, take them out."""
    before, ours, after = _parts(path)
    if lines:
        if path.exists() and not ours:
            shutil.copy2(path, _backup(path))
            yield f"Kept a copy in {_backup(path)}."
        path.parent.mkdir(parents=True, exist_ok=True)
        block = os.fsencode("".join(f"{line}\n" for line in lines))
        path.write_bytes(before + b"\n" + _BEGIN + block + _END + after)
        yield f"Added to {path}: {'; '.join(lines)}"
    elif ours:
        if (theirs := own_lines(path)) is None:
            path.unlink()
        else:
            path.write_bytes(theirs)
        _backup(path).unlink(missing_ok=True)
        yield f"Took utterd's lines out of {path}."


def _parts(path: Path) -> tuple[bytes, bytes, bytes]:
    """Return what is before our lines, those lines, and what is after them."""
    content = path.read_bytes() if path.exists() else b""
    block = _BLOCK.search(content)
    return (
        (content[: block.start()], block[0], content[block.end() :])
        if block
        else (content, b"", b"")
    )


def _make_way(path: Path) -> Iterator[str]:
    path.parent.mkdir(parents=True, exist_ok=True)
    if _is_ours(path):
        path.unlink()
    elif os.path.lexists(path):
        if os.path.lexists(_backup(path)):
            raise UtterdError(f"{path} and {_backup(path)} are both in the way. Move one.")
        path.rename(_backup(path))
        yield f"Kept the earlier file as {_backup(path)}."


def _is_ours(path: Path) -> bool:
    if path.is_symlink():
        return path.readlink().name == path.name == "sd_utterd"
    return path.is_file() and path.read_bytes().startswith(_STAMP.encode())


def _backup(path: Path) -> Path:
    # Hidden, or speech-dispatcher would take it for another module.
    return path.with_name(f".{path.name}.before-utterd")
