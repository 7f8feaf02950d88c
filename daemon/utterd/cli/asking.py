"""Sends one command to this user's daemon, and returns the answer."""

import asyncio
from typing import Any

from utterd import paths
from utterd.errors import UtterdError
from utterd.frontends.wyoming.client import DaemonClient


def ask_daemon(kind: str, seconds: float | None, start: str = "utterd serve") -> dict[str, Any]:
    """Return the data of the answer. `start` is the command to suggest if no daemon runs."""

    async def ask() -> dict[str, Any]:
        async with asyncio.timeout(seconds):
            if not (daemon := await DaemonClient.connect(paths.socket_path())):
                raise UtterdError(f"The daemon is not running as this user. Run: {start}")
            return await daemon.ask(kind)

    try:
        return asyncio.run(ask())
    except TimeoutError:
        raise UtterdError("The daemon does not answer. Restart it, and read its log.") from None
