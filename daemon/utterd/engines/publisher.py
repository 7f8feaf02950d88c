"""Finds, copies and reads a model's published files, with clear errors for damaged ones."""

import contextlib
import json
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from utterd.errors import UtterdError

Positive = Annotated[int, msgspec.Meta(gt=0)]

_T = TypeVar("_T")


def files_in(folder: Path) -> dict[str, Path]:
    """Return a folder's entries by their names in lower case."""
    return {path.name.lower(): path for path in folder.iterdir()}


def find_file(folder: Path, name: str) -> Path | None:
    """Return the path in or below the folder, in whatever letter case it has there."""
    found: Path | None = folder
    for part in name.lower().split("/"):
        found = files_in(found).get(part) if found and found.is_dir() else None
    return found


def find_files(folder: Path, layout: Mapping[str, str], what: str) -> dict[str, Path]:
    """Return the file for each role in `layout`. If one is missing, the error asks for `what`."""
    found = {role: path for role, name in layout.items() if (path := find_file(folder, name))}
    if missing := [name for role, name in layout.items() if role not in found]:
        raise UtterdError(f"{folder} lacks {', '.join(missing)}. Give {what}.")
    return found


def copy_files(files: Mapping[str, Path], layout: Mapping[str, str], folder: Path) -> None:
    """Copy the files into the folder, and raise a clear error if an ONNX file is truncated."""
    from utterd.engines.build.published import PublishedGraph

    for role, name in layout.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(files[role], folder / name)
    for name in layout.values():
        if name.endswith(".onnx"):
            PublishedGraph(folder / name)


def is_recording(path: Path) -> bool:
    return path.suffix.lower() in (".wav", ".flac", ".mp3", ".ogg")


@contextlib.contextmanager
def fitting_together(files: str) -> Iterator[None]:
    """Turn the shape errors that come from mixing two models' files into a clear error."""
    try:
        yield
    except (ValueError, LookupError) as error:
        raise UtterdError(f"{files} do not fit together ({error}). Fetch them again.") from None


def read_json(path: Path, kind: type[_T], description: str) -> _T:
    try:
        # Given bytes, json detects a BOM and UTF-16.
        return msgspec.convert(json.loads(path.read_bytes()), kind)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UtterdError(f"{path.name} is not {description} ({error}). Fetch it again.") from None
