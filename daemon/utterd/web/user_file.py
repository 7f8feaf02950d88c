"""Safely edits a user's YAML file, which they may also have open in an editor."""

import contextlib
import errno
import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from utterd.atomic import replacing
from utterd.config.editing import Document, Move, rewrite
from utterd.config.settings import MAX_FILE_BYTES, read_file
from utterd.errors import BadRequest, UtterdError
from utterd.frontends.http.errors import HttpError
from utterd.user_text import YAML_NULLS, parse_yaml, text_and_encoding


@dataclass(frozen=True)
class UserFile:
    path: Path
    kind: str

    def read(self) -> bytes:
        """Return the content. A file that does not exist yet is empty."""
        return read_file(self.path, self.kind) if self.path.exists() else b""

    def document(self, content: bytes) -> Document:
        if not (document := parse_yaml(content, str(self.path))) or document in YAML_NULLS:
            return {}
        if not isinstance(document, dict):
            raise UtterdError(f"{self.path} is not a {self.kind}. Write `name: value` lines in it.")
        return document

    def obstacle(self) -> str | None:
        """Return why the file cannot be changed, or None. A read-only mode stops root too."""
        target = Path(os.path.realpath(self.path))
        folder = next(parent for parent in target.parents if os.path.lexists(parent))
        for place in (target, folder):
            with contextlib.suppress(OSError):
                if not (place.stat().st_mode & 0o222 and os.access(place, os.W_OK)):
                    return (
                        f"{place} is read-only for utterd, so the {self.kind} cannot be changed "
                        "here. Edit it by hand and reload utterd, or make it writable."
                    )
        return None

    def draft(self, revision: str, change: Callable[[Document], None]) -> tuple[bytes, bytes]:
        """Return the file's content before and after `change`, without writing anything."""
        content = self.read_to_edit(revision)
        document = self.document(content)
        change(document)
        return content, self.rewritten(content, document)

    def read_to_edit(self, revision: str) -> bytes:
        """Return the content, if it may be changed and is still the one that `revision` names."""
        if obstacle := self.obstacle():
            raise HttpError(409, "read_only", obstacle)
        content = self.read()
        if revision_of(content) != revision:
            raise self.changed_meanwhile()
        return content

    def rewritten(self, content: bytes, document: Document, move: Move | None = None) -> bytes:
        """Return the content with the fewest changes that make it hold `document`."""
        try:
            edited = _edited(content, document, move)
        except UtterdError as error:
            raise BadRequest(f"{self.path} was not changed. {error} Edit it by hand.") from None
        if len(edited) > MAX_FILE_BYTES:
            raise BadRequest(f"{self.path} would be over {MAX_FILE_BYTES} bytes. Remove something.")
        return edited

    def replace(self, old: bytes, new: bytes) -> None:
        """Replace the file atomically, unless its content is no longer `old`."""
        target = Path(os.path.realpath(self.path))  # so that a symbolic link is kept
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with replacing(target, 0o600) as file:  # a new file is private: it may hold a key
                file.write(new)
                file.flush()
                if self.read() != old:
                    raise self.changed_meanwhile()
        except OSError as error:
            cure = "Check its folder's permissions and free space"
            if error.errno == errno.EBUSY:
                cure = "If it is mounted on its own, mount its folder instead"
            raise UtterdError(f"Cannot write {target}: {error.strerror}. {cure}.") from None

    def changed_meanwhile(self) -> HttpError:
        return HttpError(
            409,
            "changed_meanwhile",
            f"{self.path} was changed since the page read it, so nothing was saved. "
            "Check what it holds now, and try again.",
        )


def revision_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _edited(content: bytes, document: Document, move: Move | None) -> bytes:
    """Rewrite the content to hold `document`, keeping its encoding and any BOM."""
    text, encoding = text_and_encoding(content)
    bom = content.removesuffix(text.encode(encoding, "replace"))
    is_exact = bom in (b"", "\ufeff".encode(encoding, "ignore"))
    if not (is_exact and encoding.startswith(("utf", "windows-1252"))):
        raise UtterdError("It is not UTF-8, UTF-16 or Windows-1252 text.")

    def can_write(value: str) -> bool:
        return value.encode(encoding, "ignore").decode(encoding) == value

    return bom + rewrite(text, document, can_write, move).encode(encoding)
