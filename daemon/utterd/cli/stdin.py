"""Standard input, as people's files and pipes really are."""

import codecs
import os
import sys
from collections.abc import Iterator

_READ_BYTES = 1 << 16


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "ignore"), error.end


codecs.register_error("utterd.cp1252", _as_windows_1252)


def read_text() -> Iterator[str]:
    """Yield text as it arrives: UTF-8, UTF-16 with a BOM, or else Windows-1252."""
    data = os.read(sys.stdin.fileno(), _READ_BYTES)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        decoder = codecs.getincrementaldecoder("utf-16")("replace")
    else:
        decoder = codecs.getincrementaldecoder("utf-8-sig")("utterd.cp1252")
    while data:
        yield decoder.decode(data)
        data = os.read(sys.stdin.fileno(), _READ_BYTES)
    yield decoder.decode(b"", final=True)
