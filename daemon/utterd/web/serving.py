"""Starts and stops the HTTP front end. The table here says who may do what on the page."""

import contextlib
import logging
import socket
from collections.abc import AsyncIterator, Sequence

from utterd.config.addresses import http_address
from utterd.errors import UtterdError
from utterd.frontends.http.access import Policy, Role
from utterd.frontends.http.routes import Route
from utterd.frontends.http.server import HttpServer
from utterd.frontends.limits import Workload
from utterd.web import owner
from utterd.web.choices import Choices
from utterd.web.context import Context
from utterd.web.library import Library
from utterd.web.overview import Overview
from utterd.web.page_routes import page_routes
from utterd.web.pronunciation import Pronunciation

_log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def serving_http(
    context: Context,
    workload: Workload,
    listeners: Sequence[socket.socket],
    ingress_peer: str | None,
) -> AsyncIterator[None]:
    own_names = [http_address(address)[0] for address in context.settings().config.http]
    own_names.append(socket.gethostname())

    def policy() -> Policy:
        config = context.settings().config
        hosts = (*own_names, *config.http_hosts)
        return Policy(config.http_key, hosts, tuple(config.http_origins), ingress_peer)

    try:
        if not owner.read_token():
            owner.new_token()
    except UtterdError as error:
        _log.warning("The page has no owner. %s", error)
    server = HttpServer(context.pipeline, workload, policy, owner.read_token, context.is_ready)
    await server.start(listeners, _routes(context, Overview(context, server.metrics, ingress_peer)))
    try:
        yield
    finally:
        await server.close()
        await context.close()


def _routes(context: Context, overview: Overview) -> list[Route]:
    library, choices, words = Library(context), Choices(context), Pronunciation(context)
    return [
        *page_routes(context.pipeline),
        Route("GET", "/api/session", Role.VISITOR, overview.session),
        Route("GET", "/api/voices", Role.VISITOR, library.voices),
        Route("GET", "/api/status", Role.CLIENT, overview.status),
        Route("POST", "/api/reading", Role.CLIENT, words.reading),
        Route("GET", "/api/doctor", Role.OWNER, overview.doctor),
        Route("POST", "/api/voices/sample", Role.OWNER, library.sample),
        Route("POST", "/api/voices/remove", Role.OWNER, library.remove),
        Route("GET", "/api/installs", Role.OWNER, library.installs),
        Route("POST", "/api/installs/start", Role.OWNER, library.install),
        Route("POST", "/api/installs/cancel", Role.OWNER, library.cancel),
        Route("GET", "/api/config", Role.OWNER, choices.state),
        Route("POST", "/api/config/default", Role.OWNER, choices.set_default),
        Route("POST", "/api/config/save-named", Role.OWNER, choices.save_named),
        Route("POST", "/api/config/delete-named", Role.OWNER, choices.delete_named),
        Route("GET", "/api/lexicon", Role.OWNER, words.entries),
        Route("POST", "/api/lexicon/try", Role.OWNER, words.trial),
        Route("POST", "/api/lexicon/save", Role.OWNER, words.save),
        Route("POST", "/api/lexicon/delete", Role.OWNER, words.delete),
    ]
