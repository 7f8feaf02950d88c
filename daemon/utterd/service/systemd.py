"""Talks to systemd: readiness, watchdog, sockets and journal. It needs the `systemd` extra."""

import importlib.util
import logging
import os
import shlex
import socket
import sys
from pathlib import Path


def how_to_add() -> str:
    """Return what a plain installation lacks, and the commands that add it to this one."""
    python = shlex.quote(sys.executable)
    if Path(sys.prefix, "pipx_metadata.json").exists():
        install = f"pipx inject {shlex.quote(Path(sys.prefix).name)} systemd-python"
    elif importlib.util.find_spec("pip"):
        install = f"{python} -m pip install systemd-python"
    else:
        install = f"uv pip install --python {python} systemd-python"
    return (
        "Without systemd-python there is no readiness, watchdog or socket activation. To add it, "
        "run these (the first is for Debian and Ubuntu), and then this command again:\n"
        f"  sudo apt install gcc libsystemd-dev pkg-config python3-dev\n  {install}"
    )


def is_available() -> bool:
    return bool(importlib.util.find_spec("systemd") and importlib.util.find_spec("systemd.daemon"))


def notify(state: str) -> None:
    if "NOTIFY_SOCKET" in os.environ and is_available():
        from systemd.daemon import notify as send

        send(state)


def inherited_sockets() -> list[socket.socket]:
    if "LISTEN_FDS" not in os.environ or not is_available():
        return []
    from systemd.daemon import listen_fds

    return [socket.socket(fileno=descriptor) for descriptor in listen_fds()]


def watchdog_seconds() -> float | None:
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    return int(microseconds) / 1e6 if microseconds.isdecimal() else None


def log_to_journal() -> None:
    """If stderr goes to the journal, log there directly, with priorities and fields like VOICE."""
    stream = os.fstat(sys.stderr.fileno())
    if os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}" and is_available():
        from systemd.journal import JournalHandler

        logging.getLogger().handlers = [JournalHandler(SYSLOG_IDENTIFIER="utterd")]
