"""Installs voices one after another, and keeps their progress for the page to ask about."""

import asyncio
import contextlib
import logging
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from utterd.errors import UtterdError, describe
from utterd.tasks import cancel_all
from utterd.voices.catalogue import CatalogueVoice
from utterd.web.commands import run_command
from utterd.web.running_daemon import RunningDaemon

_log = logging.getLogger(__name__)


@dataclass
class _Install:
    voice: CatalogueVoice
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    message: str = "Waiting for another install."
    has_begun: bool = False
    fraction: float = 0.0

    def report(self, line: str) -> None:
        self.message = line


class Installs:
    def __init__(self, daemon: RunningDaemon) -> None:
        self._daemon = daemon
        self._turn = asyncio.Lock()
        self._latest: dict[str, tuple[_Install, asyncio.Task[None]]] = {}
        self._begun = 0

    @property
    def is_busy(self) -> bool:
        return self._turn.locked()

    def facts(self) -> object:
        """Return a value that changes with any install's state, and all the time while one runs."""
        states = [(name, install.state) for name, (install, _) in self._latest.items()]
        return states, self._begun, self.is_busy and time.monotonic()

    def begin(self, voice: CatalogueVoice) -> None:
        """Start an install, unless one of this voice is under way."""
        if voice.name not in self._latest or self._latest[voice.name][1].done():
            install = _Install(voice)
            self._begun += 1
            self._latest[voice.name] = install, self._daemon.start(self._run(install))

    async def cancel(self, name: str) -> None:
        if name in self._latest and not self._latest[name][1].done():
            install, task = self._latest[name]
            install.state = "cancelled"
            install.message = f"Stopped installing {name}. Another try goes on from here."
            await cancel_all([task])

    async def progress(self) -> list[dict[str, Any]]:
        installs = [install for install, _ in self._latest.values()]
        for install in installs:
            if install.state == "running" and install.has_begun:
                folder = self._daemon.store.download_folder
                fetched = await asyncio.to_thread(_fraction_fetched, install.voice, folder)
                install.fraction = max(install.fraction, fetched)
        return [
            {"name": i.voice.name, "state": i.state, "message": i.message, "fraction": i.fraction}
            for i in installs
        ]

    async def _run(self, install: _Install) -> None:
        name = install.voice.name
        async with self._turn:
            install.has_begun, install.message = True, "Starting."
            try:
                said = await run_command(["voices", "install", "--", name], report=install.report)
            except Exception as error:
                install.state, install.message = "failed", describe(error)
                level = logging.WARNING if isinstance(error, UtterdError) else logging.ERROR
                _log.log(level, "%s was not installed. %s", name, install.message)
            else:
                install.state, install.message = "done", said.decode(errors="replace").strip()
                _log.info("Installed %s.", name)


def _fraction_fetched(voice: CatalogueVoice, folder: Path) -> float:
    """Return how much has been downloaded, from 0 to 1, judging by the files' sizes on disk."""
    fetched = 0
    for file in voice.files:
        with contextlib.suppress(OSError):
            sizes = [path.stat().st_size for path in folder.glob(f"*/{Path(file.path).name}")]
            fetched += min(max(sizes, default=0), file.size or 0)
    return fetched / (voice.download_bytes or 1)
