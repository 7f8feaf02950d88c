"""Tells the page which of the things that it shows have changed.

An open page asks every two seconds, so a version has to be cheap: a few `stat` calls, or values
that are in memory. The page fetches a thing again only when its version differs. Nothing is held
open between two questions, and nothing runs while no page is looking.
"""

import asyncio
import hashlib
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from utterd.frontends.http.access import Role
from utterd.frontends.http.routes import Answer, Call


@dataclass(frozen=True)
class Followed:
    """Something that the page shows, and keeps up to date."""

    needs: Role
    facts: Callable[[], object]
    """Returns a value whose `repr` changes when the thing does. It runs on the event loop."""
    files: Callable[[], list[Path]] = list
    """Returns the files and folders that the thing is read from. It runs on a thread."""


class Versions:
    def __init__(self, followed: Mapping[str, Followed], has_key: Callable[[], bool]) -> None:
        self._followed, self._has_key = followed, has_key
        self._key = secrets.token_bytes(16)  # so that a restart changes every version
        self._looking = asyncio.Lock()

    async def answer(self, call: Call) -> Answer:
        allowed = {name: each for name, each in self._followed.items() if each.needs <= call.role}
        async with self._looking:  # one at a time, so that visitors cannot use up the threads
            stamps = await asyncio.to_thread(
                lambda: {name: list(map(_stamp, each.files())) for name, each in allowed.items()}
            )
        versions = {
            name: self._digest((call.role, each.facts(), stamps[name]))
            for name, each in allowed.items()
        }
        is_signed_in = call.role is Role.OWNER or (call.role is Role.CLIENT and self._has_key())
        return {"accepts_secret": is_signed_in, "versions": versions}

    def _digest(self, value: object) -> str:
        content = repr(value).encode(errors="backslashreplace")
        return hashlib.blake2s(content, key=self._key, digest_size=8).hexdigest()


def _stamp(path: Path) -> tuple[int, ...] | None:
    """Return numbers that change when a file is written, replaced or given another mode."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
