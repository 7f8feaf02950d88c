"""Checksums of files."""

import hashlib
from collections.abc import Mapping
from pathlib import Path


def digest(path: Path, algorithm: str, prefix: bytes = b"") -> str:
    hasher = hashlib.new(algorithm, prefix, usedforsecurity=False)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hasher).hexdigest()


def folder_checksums(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): digest(path, "sha256") for path in files}


def changed_files(folder: Path, recorded: Mapping[str, str]) -> list[Path]:
    paths = {folder / name: checksum for name, checksum in recorded.items()}
    return [
        p for p, checksum in paths.items() if not p.is_file() or digest(p, "sha256") != checksum
    ]
