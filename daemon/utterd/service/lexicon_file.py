"""Finds and reads the user's lexicon."""

from pathlib import Path

from utterd import paths
from utterd.errors import UtterdError
from utterd.text.lexicon import Lexicon, parse_lexicon

MAX_BYTES = 1 << 20


def read_lexicon(path: Path | None = None) -> Lexicon:
    """Read the named file, or the usual one if it exists."""
    if path is None:
        path = paths.config_folder() / "lexicon.yaml"
        if not path.exists():
            return Lexicon()
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UtterdError(f"Cannot read the lexicon {path}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise UtterdError(f"{path} is over {MAX_BYTES} bytes. Keep only the entries you need.")
    return parse_lexicon(content, str(path))
