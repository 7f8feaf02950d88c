"""The page's routes that report the visitor's role, how the daemon is, and how to connect."""

import asyncio
import contextlib
import json
from dataclasses import asdict, replace
from urllib.parse import urlsplit

from utterd import __version__
from utterd.config.settings import as_variables
from utterd.frontends.http.access import Role
from utterd.frontends.http.routes import Answer, Call
from utterd.web.commands import run_command
from utterd.web.connecting import home_assistant, open_webui
from utterd.web.running_daemon import RunningDaemon


class StatusRoutes:
    def __init__(self, daemon: RunningDaemon) -> None:
        self._daemon = daemon
        self._examining = asyncio.Lock()

    async def session(self, call: Call) -> Answer:
        return {
            "role": call.role.name.lower(),
            "version": __version__,
        }

    async def status(self, call: Call) -> Answer:
        recent = self._daemon.recent_requests() if call.role is Role.OWNER else []
        return self._daemon.status() | {"recent": recent}

    async def connecting(self, call: Call) -> Answer:
        deployment, page_url = self._daemon.deployment(), _page_url(call)
        if call.role is not Role.OWNER:
            deployment = replace(deployment, config_file=None)
        return {
            "home_assistant": asdict(home_assistant.guide(deployment, page_url)),
            "open_webui": asdict(open_webui.guide(deployment, page_url)),
        }

    async def doctor(self, call: Call) -> Answer:
        variables = as_variables(self._daemon.settings())
        async with self._examining:
            output = await run_command(["doctor", "--json"], variables=variables)
        return {"parts": json.loads(output)}


def _page_url(call: Call) -> str:
    """Return where the browser found the page. Behind a proxy, only `Referer` says that."""
    for url in call.request.headers.get("Referer", ""), f"http://{call.request.host}/":
        with contextlib.suppress(ValueError):
            if (parts := urlsplit(url)).hostname and parts.port != 0 and url.isascii():
                return url
    return "http://localhost/"
