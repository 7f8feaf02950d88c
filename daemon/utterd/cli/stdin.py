"""Reads text from standard input or a file as it arrives, and refuses binary data."""

import itertools
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from utterd.errors import UtterdError
from utterd.user_text import decode

_READ_BYTES = 1 << 16
# Control characters that suggest binary data. Bells, backspaces, escapes and single zeros are left
# out, because terminal output and `find -print0` contain them.
_CONTROL = re.compile("[\x01-\x06\x0e-\x1a\x1c-\x1f]")
_MOST_CONTROLS, _LARGEST_SHARE = 8, 0.02


def read_text() -> Iterator[str]:
    chunks = iter(lambda: os.read(sys.stdin.fileno(), _READ_BYTES), b"")
    return _only_text(decode(chunks), "Standard input")


def read_file(path: Path) -> Iterator[str]:
    """Stream a file. Its start is checked now, so a bad file fails before any voice download."""

    def chunks() -> Iterator[bytes]:
        with path.open("rb", buffering=0) as file:
            yield from iter(lambda: file.read(_READ_BYTES), b"")

    pieces = _only_text(decode(chunks()), str(path))
    try:
        return itertools.chain([next(pieces)], pieces)
    except OSError as error:
        raise UtterdError(f"Cannot read {path}: {error.strerror}. Give a text file.") from None


def _only_text(pieces: Iterator[str], source: str) -> Iterator[str]:
    for piece in pieces:
        is_noise = len(_CONTROL.findall(piece)) > max(_MOST_CONTROLS, _LARGEST_SHARE * len(piece))
        if is_noise or "\0\0\0" in piece or piece.startswith("%PDF-"):
            raise UtterdError(
                f"{source} is not text. It may be an image, a sound or a document: "
                "save its words as plain text first."
            )
        yield piece
