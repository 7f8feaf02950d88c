"""Passes the screen reader's options from the daemon to the module, which is another process.

The daemon keeps them in a small file beside its socket, and the module reads that file before each
message. So a reload applies to the very next message.
"""

import contextlib
import logging
from pathlib import Path

import msgspec

from utterd import paths
from utterd.atomic import replace_file
from utterd.frontends.speechd.translate import ScreenReaderOptions

_log = logging.getLogger(__name__)


def publish(options: ScreenReaderOptions) -> None:
    try:
        replace_file(_file(), msgspec.json.encode(options))
    except OSError as error:
        _log.warning("Restart speech-dispatcher to apply any change to screen_reader. %s", error)


def withdraw() -> None:
    with contextlib.suppress(OSError):
        _file().unlink()


class AppliedOptions:
    """What the daemon last published, or the module's own options until it has published any."""

    def __init__(self, own: ScreenReaderOptions) -> None:
        self._options, self._file = own, _file()

    def current(self) -> ScreenReaderOptions:
        with contextlib.suppress(OSError, msgspec.DecodeError):
            self._options = msgspec.json.decode(self._file.read_bytes(), type=ScreenReaderOptions)
        return self._options


def _file() -> Path:
    return paths.socket_path().with_name("screen-reader.json")
