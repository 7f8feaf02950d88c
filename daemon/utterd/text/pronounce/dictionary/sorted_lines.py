"""Looks a word up in a sorted text file without reading the file, so that it costs no memory."""

import mmap
from pathlib import Path


class SortedLines:
    """A file whose lines are a key, a space and a value, in the order of the keys' bytes."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._lines = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def get(self, key: str) -> str | None:
        lines, wanted = self._lines, key.encode()
        low, high = 0, len(lines)
        while low < high:
            start = lines.rfind(b"\n", 0, (low + high) // 2) + 1
            end = lines.find(b"\n", start)
            found, _, value = lines[start:end].partition(b" ")
            if found == wanted:
                return value.decode()
            low, high = (end + 1, high) if found < wanted else (low, start)
        return None
