"""Serves `/health` and `/metrics`. No metric's label comes from what a client sent."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Any, get_args, get_type_hints

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, generate_latest

from utterd import __version__
from utterd.frontends.http.access import Role
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.routes import Answer, Call, Route
from utterd.speech import Delivery, Outcome, Pipeline, UtterdError
from utterd.tasks import cancel_all

_METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_BUCKETS_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
_HEARD_SECONDS = 30
_VERDICT_SECONDS = 1
_PATIENCE_SECONDS = 5
_NOT_YET = "It is still being installed or loaded."


class Metrics:
    """Counts the pipeline's requests, whichever front end they came from."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._registry = CollectorRegistry()
        ours: dict[str, Any] = {"namespace": "utterd", "registry": self._registry}
        Info("build", "The release that runs.", **ours).info({"version": __version__})
        self._requests = Counter("requests", "Speech requests that ended.", ["result"], **ours)
        self._failures = Counter("failures", "Speech requests that utterd failed.", **ours)
        self._fallbacks = Counter("fallbacks", "Requests where another voice stood in.", **ours)
        self._first_sound = Histogram(
            "first_sound_seconds", "From the text to its audio.", buckets=_BUCKETS_SECONDS, **ours
        )
        self._responses = Counter("http_responses", "HTTP responses.", ["route", "status"], **ours)
        loaded = Gauge("loaded_models", "Models in memory.", **ours)
        loaded.set_function(lambda: len(pipeline.status().models))
        speaking = Gauge("open_requests", "Speech requests under way.", **ours)
        speaking.set_function(lambda: pipeline.status().requests)
        for result in get_args(get_type_hints(Outcome)["result"]):
            self._requests.labels(result)  # a series that starts at 1 shows no increase
        pipeline.observers.append(self._count_request)

    def route(self) -> Route:
        return Route("GET", "/metrics", Role.VISITOR, self._answer)

    def count_response(self, route: str, status: int) -> None:
        self._responses.labels(route, status).inc()

    def _count_request(self, outcome: Outcome) -> None:
        self._requests.labels(outcome.result).inc()
        self._failures.inc(outcome.result == "failed")
        self._fallbacks.inc(outcome.fell_back)
        if (seconds := outcome.first_audio_seconds) is not None:
            self._first_sound.observe(seconds)

    async def _answer(self, call: Call) -> Answer:
        body = generate_latest(self._registry)
        return web.Response(body=body, headers={"Content-Type": _METRICS_TYPE})


class Health:
    """Says whether the default voice speaks. However many ask, one check runs at a time."""

    def __init__(self, pipeline: Pipeline, is_ready: Callable[[], bool]) -> None:
        self._pipeline, self._is_ready = pipeline, is_ready
        self._check: asyncio.Task[str | None] | None = None
        self._checked = -math.inf

    def route(self) -> Route:
        return Route("GET", "/health", Role.VISITOR, self._answer, is_shared=True)

    async def close(self) -> None:
        await cancel_all([self._check] if self._check else [])

    async def _answer(self, call: Call) -> Answer:
        fault = await self._recent_fault() if (is_ready := self._is_ready()) else _NOT_YET
        facts = {"voice": self._pipeline.options.default_voice, "version": __version__}
        if not fault:
            return {"status": "ok"} | facts
        error = HttpError(503, "unavailable", f"The default voice does not speak. {fault}")
        status = {"status": "failing" if is_ready else "starting"}
        return web.json_response(status | facts | error.document, status=503)

    async def _recent_fault(self) -> str | None:
        is_stale = time.monotonic() - self._checked > _VERDICT_SECONDS
        if not self._check or (self._check.done() and is_stale):
            self._check = asyncio.create_task(self._fault())
        check = self._check
        await asyncio.wait([check], timeout=_PATIENCE_SECONDS)
        return check.result() if check.done() else _NOT_YET

    async def _fault(self) -> str | None:
        try:
            if warning := (await self._pipeline.select(Delivery())).warning:
                return warning
            return None if await self._pipeline.is_alive(_HEARD_SECONDS) else "See utterd's log."
        except UtterdError as error:
            return str(error)
        finally:
            self._checked = time.monotonic()
