"""The page's status: who is looking, what the daemon is doing, and what `doctor` finds."""

import asyncio
import json

from utterd import __version__
from utterd.config.settings import as_variables
from utterd.frontends.http.monitoring import Metrics
from utterd.frontends.http.routes import Answer, Call
from utterd.web.commands import run_command
from utterd.web.context import Context


class Overview:
    def __init__(self, context: Context, metrics: Metrics, ingress_peer: str | None) -> None:
        self._context, self._metrics = context, metrics
        self._is_app = ingress_peer is not None
        self._examining = asyncio.Lock()

    async def session(self, call: Call) -> Answer:
        return {
            "role": call.role.name.lower(),
            "has_key": bool(self._context.settings().config.http_key),
            "is_app": self._is_app,
            "version": __version__,
        }

    async def status(self, call: Call) -> Answer:
        return self._context.status() | {"recent": list(self._metrics.recent)}

    async def doctor(self, call: Call) -> Answer:
        variables = as_variables(self._context.settings())
        async with self._examining:
            output = await run_command(["doctor", "--json"], variables=variables)
        return {"parts": json.loads(output)}
