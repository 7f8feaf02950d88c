"""What the daemon and systemd tell each other. Without the `systemd` extra, nothing."""

import importlib.util
import logging
import os
import socket
import sys

MISSING = (
    "Without systemd-python there is no readiness, watchdog or socket activation. Install "
    "libsystemd-dev and pkg-config, then utterd's systemd extra"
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
    """If that is where our output goes, send it with priorities and fields, such as VOICE."""
    stream = os.fstat(sys.stderr.fileno())
    if os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}" and is_available():
        from systemd.journal import JournalHandler

        logging.getLogger().handlers = [JournalHandler(SYSLOG_IDENTIFIER="utterd")]
