"""Reads what a model's publisher ships, as it may be after a download or a copy."""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from utterd.errors import UtterdError

_T = TypeVar("_T")


def files_in(folder: Path) -> dict[str, Path]:
    """Return a folder's entries by their names in lower case."""
    return {path.name.lower(): path for path in folder.iterdir()}


def read_json(path: Path, kind: type[_T], description: str) -> _T:
    try:
        # Given bytes, json detects a BOM and UTF-16.
        return msgspec.convert(json.loads(path.read_bytes()), kind)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UtterdError(f"{path.name} is not {description} ({error}). Fetch it again.") from None
