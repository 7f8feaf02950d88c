"""Standard input, as it arrives."""

import os
import sys
from collections.abc import Iterator

from utterd.user_text import decode

_READ_BYTES = 1 << 16


def read_text() -> Iterator[str]:
    return decode(iter(lambda: os.read(sys.stdin.fileno(), _READ_BYTES), b""))
