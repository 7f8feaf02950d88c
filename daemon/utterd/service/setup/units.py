"""Writes and removes the systemd units for this installation."""

import grp
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from utterd.errors import UtterdError
from utterd.service import systemd
from utterd.service.setup import edits

# Long enough for the daemon to replace a hung worker by itself first.
_NOTIFY = "Type=notify\nWatchdogSec=120"
_GPU_GROUPS = ("video", "render")
_HOMES = ("/home", "/root")
_HIDDEN = ("/tmp", "/var/tmp")


def user_unit() -> Path:
    return platformdirs.user_config_path() / "systemd" / "user" / "utterd.service"


def user_service(*, undo: bool) -> Iterator[str]:
    service, socket = user_unit(), user_unit().with_suffix(".socket")
    if undo:
        yield from _remove([service, socket], "systemctl --user")
        return
    activated = systemd.is_available()
    content = _service(
        "user.service",
        socket="Requires=utterd.socket\nAfter=utterd.socket" * activated,
        also="Also=utterd.socket" * activated,
    )
    if activated:
        listener = edits.template("systemd", "user.socket")
        yield from edits.write_files({service: content, socket: listener})
    else:
        yield from edits.write_files({service: content})
        yield from edits.remove_files([socket])
        yield systemd.how_to_add()
    yield "Now run: systemctl --user daemon-reload && systemctl --user enable --now utterd"


def system_service(*, undo: bool, etc: Path = Path("/etc")) -> Iterator[str]:
    service, user = etc / "systemd/system/utterd.service", etc / "sysusers.d/utterd.conf"
    if not os.access(etc, os.W_OK):
        raise UtterdError("The system service is set up by root. Run this again with sudo.")
    if undo:
        yield from _remove([service, user], "systemctl")
        return
    places = [edits.program("utterd"), Path(sys.executable).resolve(), Path(__file__).resolve()]
    in_home = any(place.is_relative_to(home) for place in places for home in _HOMES)
    groups = {group.gr_name for group in grp.getgrall()}
    content = _service(
        "system.service",
        gpu_groups=" ".join(group for group in _GPU_GROUPS if group in groups),
        protect_home="read-only" if in_home else "yes",
    )
    yield from edits.write_files(
        {service: content, user: edits.template("systemd", "sysusers.conf")}
    )
    if closed := next((f for place in places for f in place.parents if _is_closed(f)), None):
        yield f"Warning: the service cannot read {closed}. Install utterd and Python elsewhere."
    if not systemd.is_available():
        yield systemd.how_to_add()
    yield "Its settings go in /etc/utterd/config.yaml."
    yield "Now run: systemd-sysusers && systemctl daemon-reload && systemctl enable --now utterd"


def _service(name: str, **values: str) -> str:
    # systemd refuses a program whose path has quotes, backslashes or control characters.
    program = str(edits.program("utterd"))
    if not program.isprintable() or set(program) & set("\"'\\"):
        raise UtterdError(f"systemd cannot run {program!r}. Install utterd under a plainer path.")
    readiness = _NOTIFY if systemd.is_available() else "Type=exec"
    quoted = f'"{program.replace("%", "%%")}"'
    return edits.template("systemd", name, program=quoted, readiness=readiness, **values)


def _remove(files: list[Path], systemctl: str) -> Iterator[str]:
    written = list(filter(edits.was_written, files))
    steps = list(edits.remove_files(files))
    removed = [file for file in written if not edits.was_written(file)]
    for file in removed:
        for link in (folder / file.name for folder in file.parent.glob("*.wants")):
            # `enable` made this link. It stays if an earlier unit has come back.
            if not link.exists() and link.resolve() == file.resolve():
                link.unlink()
    yield from steps
    if removed:
        yield f"Now run: {systemctl} stop 'utterd.*'; {systemctl} daemon-reload"


def _is_closed(folder: Path) -> bool:
    return str(folder) in _HIDDEN or not folder.stat().st_mode & stat.S_IXOTH
