"""Serves the routes, and puts every request through the same checks first."""

import contextlib
import functools
import socket
from collections.abc import Awaitable, Callable, Iterable

import msgspec
from aiohttp import web

from utterd.frontends.acceptor import Acceptor, NotAllowed
from utterd.frontends.http.access import Policy, Role, check_host, check_origin, require, role_of
from utterd.frontends.http.clients import client_of, is_listed
from utterd.frontends.http.connection import Connection, error_response
from utterd.frontends.http.errors import HttpError, as_http_error, encode_refusal
from utterd.frontends.http.monitoring import Health, Metrics
from utterd.frontends.http.openai_api import OpenAiApi
from utterd.frontends.http.routes import Answer, Call, Route
from utterd.frontends.limits import REQUEST_BYTES, Account, Workload
from utterd.speech import Pipeline, UtterdError

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
_SHUTDOWN_SECONDS = 1.0
_HEADERS = {
    "Server": "utterd",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Home Assistant shows the page in a frame, from its own origin.
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'; "
        "object-src 'none'; require-trusted-types-for 'script'"
    ),
}


class HttpServer:
    def __init__(
        self,
        pipeline: Pipeline,
        workload: Workload,
        policy: Callable[[], Policy] = Policy,
        owner_token: Callable[[], str | None] = lambda: None,
        is_ready: Callable[[], bool] = lambda: True,
    ) -> None:
        """`policy` and `owner_token` are called for each request, so that they can change."""
        self.metrics = Metrics(pipeline)
        self._pipeline, self._workload = pipeline, workload
        self._policy, self._owner_token = policy, owner_token
        self._health = Health(pipeline, is_ready)
        self._acceptor = Acceptor(workload, self._attend, self._refuse, self._allows)
        self._shared_paths: set[str] = set()
        self._app = web.Application(middlewares=[self._answer_errors])
        self._app.on_response_prepare.append(self._complete_headers)
        self._runner = web.AppRunner(
            self._app, handler_cancellation=True, shutdown_timeout=_SHUTDOWN_SECONDS
        )

    async def start(self, listeners: Iterable[socket.socket], more: Iterable[Route] = ()) -> None:
        api = OpenAiApi(self._pipeline).routes()
        for route in [*api, self._health.route(), self.metrics.route(), *more]:
            self._add(route)
        await self._runner.setup()
        for listener in listeners:
            self._acceptor.listen(listener)

    async def close(self) -> None:
        await self._acceptor.close()
        await self._runner.cleanup()
        await self._health.close()

    def _add(self, route: Route) -> None:
        async def handle(request: web.Request) -> web.StreamResponse:
            role = self._identify(request, is_shared=route.is_shared)
            require(route.needs, role)
            with contextlib.closing(Account(self._workload)) as account:
                account.charge(REQUEST_BYTES)
                return _response(
                    await route.answer(Call(request, role, self._workload.limits, account))
                )

        resource = self._app.router.add_resource(route.path)
        for method in [route.method, *["HEAD"] * (route.method == "GET")]:
            resource.add_route(method, handle)
        if route.is_shared and resource.canonical not in self._shared_paths:
            resource.add_route("OPTIONS", self._preflight)
            self._shared_paths.add(resource.canonical)

    def _allows(self, address: str) -> bool:
        return self._policy().is_ingress(address) or self._workload.limits.allows(address)

    async def _attend(self, peer: socket.socket) -> None:
        assert self._runner.server
        address = None
        with contextlib.suppress(OSError):  # it may have left already
            address = peer.getpeername()[0]
        report = functools.partial(self._report, address)
        await Connection(self._runner.server, self._workload.limits, report).serve(peer)

    def _refuse(self, refusal: UtterdError, address: str | None) -> bytes:
        self._report(address, error := as_http_error(refusal))
        return encode_refusal(error)

    def _report(self, address: str | None, error: HttpError) -> None:
        """Record an error that came before any request could be read."""
        with self._pipeline.outcomes.serving(client_of(address)):
            self._pipeline.outcomes.report(error, error.status)

    def _identify(self, request: web.Request, *, is_shared: bool) -> Role:
        """Return who is asking, or raise if the request's address or host is not allowed."""
        policy, peer, headers = self._policy(), request.remote, request.headers
        if not (peer and self._allows(peer)):  # `allow` may have changed since it connected
            raise NotAllowed(peer or "A client with no address")
        is_ingress = policy.is_ingress(peer)
        if not is_ingress and "Host" in headers:  # ingress passes on Home Assistant's own name
            check_host(policy, headers["Host"], request.get_extra_info("sockname", [""])[0])
        check_origin(policy, headers, is_shared=is_shared)
        if is_ingress:
            return Role.OWNER
        return role_of(policy, headers.get("Authorization", ""), self._owner_token)

    async def _preflight(self, request: web.Request) -> web.StreamResponse:
        self._identify(request, is_shared=True)
        asked = request.headers.get("Access-Control-Request-Headers", "")
        headers = {
            "Access-Control-Allow-Methods": "GET, POST",
            "Access-Control-Allow-Headers": asked if asked.isascii() else "",
            "Access-Control-Max-Age": "600",
        }
        return web.Response(status=204, headers=headers if self._shared_origin(request) else {})

    def _shared_origin(self, request: web.Request) -> str | None:
        origin = request.headers.get("Origin", "")
        is_shared = _route_of(request) in self._shared_paths and self._policy().shares_with(origin)
        return origin if is_shared and origin.isascii() else None

    @web.middleware
    async def _answer_errors(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        client = client_of(request.remote, request.path, request.headers.get("User-Agent", ""))
        with self._pipeline.outcomes.serving(client):
            headers = {}
            try:
                return await handler(request)
            except web.HTTPMethodNotAllowed as wrong:
                methods = headers["Allow"] = ", ".join(sorted(wrong.allowed_methods))
                error = HttpError(405, "wrong_method", f"Use one of {methods}.")
            except web.HTTPNotFound:
                message = "There is no such route. Speech is at POST /v1/audio/speech."
                error = HttpError(404, "not_found", message)
            except Exception as other:
                error = as_http_error(other)
            if is_listed(request.method, request.path, error.status):
                self._pipeline.outcomes.report(error, error.status)
        response = error_response(error)
        response.headers.update(headers)
        return response

    async def _complete_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if origin := self._shared_origin(request):
            response.headers.update({"Access-Control-Allow-Origin": origin, "Vary": "Origin"})
        self.metrics.count_response(_route_of(request), response.status)


def _route_of(request: web.Request) -> str:
    """Return the route's own pattern, and never the path that was sent."""
    resource = request.match_info.route.resource
    path = resource.canonical if resource else "other"
    return "/page" if path.startswith("/page/") else path


def _response(answer: Answer) -> web.StreamResponse:
    if not isinstance(answer, dict):
        return answer
    return web.Response(body=msgspec.json.encode(answer), content_type="application/json")
