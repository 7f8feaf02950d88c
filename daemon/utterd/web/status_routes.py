"""The page's routes that report the visitor's role, the daemon's status and `doctor`'s checks."""

import asyncio
import json

from utterd import __version__
from utterd.config.settings import as_variables
from utterd.frontends.http.access import Role
from utterd.frontends.http.monitoring import Metrics
from utterd.frontends.http.routes import Answer, Call
from utterd.web.commands import run_command
from utterd.web.running_daemon import RunningDaemon


class StatusRoutes:
    def __init__(self, daemon: RunningDaemon, metrics: Metrics, ingress_peer: str | None) -> None:
        self._daemon, self._metrics = daemon, metrics
        self._is_app = ingress_peer is not None
        self._examining = asyncio.Lock()

    async def session(self, call: Call) -> Answer:
        return {
            "role": call.role.name.lower(),
            "has_key": bool(self._daemon.settings().config.http_key),
            "is_app": self._is_app,
            "version": __version__,
        }

    async def status(self, call: Call) -> Answer:
        return self._daemon.status() | ({} if call.role is Role.OWNER else {"recent": []})

    async def doctor(self, call: Call) -> Answer:
        variables = as_variables(self._daemon.settings())
        async with self._examining:
            output = await run_command(["doctor", "--json"], variables=variables)
        return {"parts": json.loads(output)}
