"""Starts and stops the HTTP server, and lists the page's routes with the role each requires."""

import contextlib
import logging
import socket
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from utterd.config.addresses import http_address
from utterd.config.settings import config_path, lexicon_path
from utterd.errors import UtterdError
from utterd.frontends.http.access import Policy, Role
from utterd.frontends.http.routes import Route
from utterd.frontends.http.server import HttpServer
from utterd.frontends.limits import Workload
from utterd.web import owner
from utterd.web.config_routes import ConfigRoutes
from utterd.web.lexicon_routes import LexiconRoutes
from utterd.web.page_routes import page_routes
from utterd.web.reading_routes import ReadingRoutes
from utterd.web.running_daemon import RunningDaemon
from utterd.web.status_routes import StatusRoutes
from utterd.web.versions import Followed, Versions
from utterd.web.voice_routes import VoiceRoutes

_log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def serving_http(
    daemon: RunningDaemon,
    workload: Workload,
    listeners: Sequence[socket.socket],
    ingress_peer: str | None,
) -> AsyncIterator[None]:
    own_names = [http_address(address)[0] for address in daemon.settings().config.http]
    own_names.append(socket.gethostname())

    def policy() -> Policy:
        config = daemon.settings().config
        hosts = (*own_names, *config.http_hosts)
        return Policy(config.http_key, hosts, tuple(config.http_origins), ingress_peer)

    try:
        if not owner.read_token():
            owner.new_token()
    except UtterdError as error:
        _log.warning("The page has no owner. %s", error)
    server = HttpServer(daemon.pipeline, workload, policy, owner.read_token, daemon.is_ready)
    await server.start(listeners, _routes(daemon))
    try:
        yield
    finally:
        await server.close()
        await daemon.close()


def _followed(daemon: RunningDaemon, voices: VoiceRoutes) -> dict[str, Followed]:
    """Return what the page keeps up to date, by the name of the route that gives it."""

    def config_files() -> list[Path]:
        return [path := config_path(daemon.settings()), path.parent]

    def lexicon_files() -> list[Path]:
        return [path := lexicon_path(daemon.settings().config), path.parent]

    def all_files() -> list[Path]:
        return [*config_files(), *lexicon_files(), *daemon.store.record_files()]

    return {
        "session": Followed(Role.VISITOR, daemon.generation),
        "voices": Followed(Role.VISITOR, voices.facts, daemon.store.record_files),
        "reading": Followed(Role.CLIENT, daemon.generation),
        "config": Followed(Role.OWNER, daemon.generation, config_files),
        "installs": Followed(Role.OWNER, voices.installs_facts),
        "lexicon": Followed(Role.OWNER, lambda: None, lexicon_files),
        "status": Followed(Role.CLIENT, daemon.status),
        "connecting": Followed(Role.CLIENT, daemon.deployment),
        "doctor": Followed(
            Role.OWNER, lambda: (daemon.generation(), daemon.deployment()), all_files
        ),
    }


def _routes(daemon: RunningDaemon) -> list[Route]:
    voices, config, lexicon = VoiceRoutes(daemon), ConfigRoutes(daemon), LexiconRoutes(daemon)
    reading, status = ReadingRoutes(daemon), StatusRoutes(daemon)
    versions = Versions(_followed(daemon, voices), lambda: bool(daemon.settings().config.http_key))
    return [
        *page_routes(daemon.pipeline),
        Route("GET", "/api/versions", Role.VISITOR, versions.answer),
        Route("GET", "/api/session", Role.VISITOR, status.session),
        Route("GET", "/api/voices", Role.VISITOR, voices.voices),
        Route("GET", "/api/status", Role.CLIENT, status.status),
        Route("GET", "/api/connecting", Role.CLIENT, status.connecting),
        Route("POST", "/api/reading", Role.CLIENT, reading.reading),
        Route("POST", "/api/sounds", Role.CLIENT, reading.sounds),
        Route("GET", "/api/doctor", Role.OWNER, status.doctor),
        Route("POST", "/api/voices/sample", Role.OWNER, voices.sample),
        Route("POST", "/api/voices/remove", Role.OWNER, voices.remove),
        Route("GET", "/api/installs", Role.OWNER, voices.installs),
        Route("POST", "/api/installs/start", Role.OWNER, voices.install),
        Route("POST", "/api/installs/cancel", Role.OWNER, voices.cancel),
        Route("GET", "/api/config", Role.OWNER, config.state),
        Route("POST", "/api/config/default", Role.OWNER, config.set_default),
        Route("POST", "/api/config/try-named", Role.OWNER, config.try_named),
        Route("POST", "/api/config/save-named", Role.OWNER, config.save_named),
        Route("POST", "/api/config/delete-named", Role.OWNER, config.delete_named),
        Route("GET", "/api/lexicon", Role.OWNER, lexicon.entries),
        Route("POST", "/api/lexicon/try", Role.OWNER, lexicon.trial),
        Route("POST", "/api/lexicon/save", Role.OWNER, lexicon.save),
        Route("POST", "/api/lexicon/delete", Role.OWNER, lexicon.delete),
    ]
