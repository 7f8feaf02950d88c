"""Keeps a marked block of lines in `speechd.conf`, a file that is the user's."""

import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from utterd.atomic import replace_file, replacing
from utterd.errors import UtterdError
from utterd.service.setup import speechd_symbols
from utterd.service.setup.edits import backup_of

SYSTEM_CONFIG = Path("/etc/speech-dispatcher/speechd.conf")
INCLUDE, DEFAULT = f'Include "{SYSTEM_CONFIG}"', "DefaultModule utterd"

_BEGIN, _END = b"# Added by utterd setup. Its --undo removes these lines.", b"# End of utterd."
_BLOCK = re.compile(b"\n?" + re.escape(_BEGIN) + b".*?" + re.escape(_END) + b"\r?\n?", re.S)
# Its lines count as one, so that the EndClient of a user's own section is never taken for ours.
_SECTION = speechd_symbols.section(speechd_symbols.ORCA_WITH_UTTERD).encode()
_SECTION_PATTERN = b"".join(re.escape(line) + rb"\r?\n" for line in _SECTION.splitlines())
_LINE = re.compile(_SECTION_PATTERN + rb"|.+\n?|\n")
_FIXED_LINES = (b"", _BEGIN, _END, INCLUDE.encode(), DEFAULT.encode(), _SECTION)
_OUR_MODULE = re.compile(rb'AddModule "utterd" ".*/sd_utterd" "utterd\.conf"')


def user_config() -> Path:
    return platformdirs.user_config_path("speech-dispatcher") / "speechd.conf"


def own_lines(path: Path) -> bytes | None:
    """Return the file's content without our lines, or None if set-up created the whole file."""
    before, ours, after = _parts(path)
    joint = b"\n" if before and after and not before.endswith(b"\n") else b""
    content = before + joint + after
    is_theirs = content or (path.exists() and (not ours or backup_of(path).exists()))
    return content if is_theirs else None


def our_lines(path: Path) -> list[str]:
    return [os.fsdecode(line.strip()) for line in _parts(path)[1]]


def add_lines(path: Path, lines: list[str]) -> Iterator[str]:
    """Put these lines in our block. The first change also makes a backup, if there is none."""
    before, ours, after = _parts(path)
    if path.exists() and not ours and not os.path.lexists(backup_of(path)):
        with replacing(backup_of(path), mode=stat.S_IMODE(path.stat().st_mode)) as copy:
            copy.write(before)
        yield f"Kept a copy in {backup_of(path)}."
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, b"\n".join([before, _BEGIN, *map(os.fsencode, lines), _END, after]))
    yield f"Added to {path}: " + "; ".join(lines).replace("\n", "; ")


def remove_lines(path: Path) -> Iterator[str]:
    """Take our lines out. The copy goes too, if the file is now the same as the copy."""
    if not (ours := our_lines(path)):
        return
    theirs, backup = own_lines(path), backup_of(path)
    if theirs is None and not path.is_symlink():
        path.unlink()
    else:
        # If set-up created the file, it is kept for the user's additions. It must then still
        # include the system's file, which it would otherwise replace.
        inherited = f"{INCLUDE}\n".encode() if INCLUDE in ours else b""
        replace_file(path, inherited + (theirs or b""))
    yield f"Took utterd's lines out of {path}."
    if backup.is_file() and not backup.is_symlink() and backup.read_bytes() == theirs:
        backup.unlink()
    elif os.path.lexists(backup):
        yield f"The earlier copy differs from it, and stays in {backup}."


def _parts(path: Path) -> tuple[bytes, list[bytes], bytes]:
    """Return what is before our lines, those lines, and the rest.

    What the user has written between our marks belongs to the rest.
    """
    if path.is_symlink() and not path.exists():
        raise UtterdError(
            f"{path} links to {path.readlink()}, which is missing. Restore that or remove the link."
        )
    content = path.read_bytes() if path.exists() else b""
    if not (block := _BLOCK.search(content)):
        return content, [], b""
    lines = _LINE.findall(block[0].removeprefix(b"\n"))
    added = b"".join(line for line in lines if not _is_ours(line))
    return content[: block.start()], list(filter(_is_ours, lines)), added + content[block.end() :]


def _is_ours(line: bytes) -> bool:
    bare = line.replace(b"\r", b"").strip()
    return bare in _FIXED_LINES or bool(_OUR_MODULE.fullmatch(bare))
