"""Reads voice files, and blends them. A voice is a table with a style for each count of tokens."""

import difflib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from utterd.errors import UtterdError

ROWS, WIDTH = 510, 256
LOCALES = {"a": "en-US", "b": "en-GB", "e": "es", "f": "fr", "h": "hi", "i": "it", "p": "pt-BR"}
LOCALES |= {"j": "ja", "z": "zh"}
"""By the first letter of a voice's name."""

_BYTES = ROWS * WIDTH * 4
_LARGEST_VALUE = 100  # the published ones stay under 3
_TERM = re.compile(r"\s*([^\s()]+)\s*(?:\(\s*(\d{1,6}(?:[.,]\d*)?|\.\d+)\s*\))?\s*")


def blend(files: Mapping[str, Path], recipe: str | None) -> tuple[NDArray[np.float32], str]:
    """Return the table for a name or a sum such as `a(2)+b(1)`, and its heaviest part's locale."""
    if recipe is None and len(files) > 1:
        raise UtterdError(f"Choose a voice with --speaker. {_choices(files, '')}")
    shares = _shares(recipe) if recipe is not None else dict.fromkeys(files, 1.0)
    for name in shares:
        if name not in files:
            raise UtterdError(f"There is no voices/{name[:80]}.bin. {_choices(files, name)}")
    locale = _locale_of(max(shares, key=shares.__getitem__))
    tables = [_read_table(files[name]) for name in shares]
    return np.average(tables, axis=0, weights=list(shares.values())).astype(np.float32), locale


def weighted_sum(parts: Iterable[tuple[NDArray[np.float32], float]]) -> NDArray[np.float32]:
    return sum((table * np.float32(share) for table, share in parts), neutral_table())


def neutral_table() -> NDArray[np.float32]:
    """Return a table of zeros, for running the graphs without a voice."""
    return np.zeros((ROWS, WIDTH), np.float32)


def is_within(table: NDArray[np.float32], bounds: NDArray[np.float32]) -> bool:
    """Say whether every style lies between the two given, give or take a blend's rounding."""
    return bool(np.allclose(table, np.clip(table, *bounds), rtol=0, atol=1e-3))


def _shares(recipe: str) -> dict[str, float]:
    shares: dict[str, float] = {}
    for term in recipe.lower().split("+"):
        match = _TERM.fullmatch(term)
        weight = float((match[2] or "1").replace(",", ".")) if match else 0
        if not (match and weight):
            raise UtterdError(
                f"Cannot read --speaker {recipe[:80]!r}. Give a name such as af_heart, or a blend "
                "with weights above 0, such as 'af_heart(2)+af_sky(1)'."
            )
        name = match[1].removesuffix(".bin")
        shares[name] = shares.get(name, 0) + weight
    return shares


def _locale_of(name: str) -> str:
    if not re.match(rf"[{''.join(LOCALES)}][fm]_", name):
        letters = ", ".join(f"{letter} for {locale}" for letter, locale in LOCALES.items())
        raise UtterdError(
            f"The name {name[:80]!r} does not tell the voice's language. Rename the file to start "
            f"as af_heart.bin does: {letters}; then f or m."
        )
    return LOCALES[name[0]]


def _read_table(path: Path) -> NDArray[np.float32]:
    if (size := path.stat().st_size) != _BYTES:
        raise UtterdError(
            f"{path.name} has {size:,} bytes, and a Kokoro voice has {_BYTES:,}. Fetch it again."
        )
    table = np.fromfile(path, "<f4").reshape(ROWS, WIDTH)
    if not 0 < np.abs(table).max() < _LARGEST_VALUE:
        raise UtterdError(f"{path.name} does not hold a Kokoro voice. Fetch it again.")
    return table


def _choices(files: Mapping[str, Path], wanted: str) -> str:
    names = sorted(name for name in files if name[0] in LOCALES)
    if close := difflib.get_close_matches(wanted, names, n=1):
        return f"Did you mean {close[0]}?"
    return f"The folder has: {', '.join(names)[:600]}."
