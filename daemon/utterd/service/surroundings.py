"""Gathers how the daemon is run, so that the page can say how to connect to it."""

import contextlib
import os
import socket
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from utterd.config.changes import awaiting_restart
from utterd.config.settings import Settings, config_path
from utterd.service.discovery import reachable_address
from utterd.web.connecting.deployment import Address, Deployment

_MARKERS = ("/.dockerenv", "/run/.containerenv")

Kind = Literal["plain", "user service", "system service", "container"]


class Surroundings:
    def __init__(
        self,
        at_start: Settings,
        wyoming: Sequence[socket.socket],
        http: Sequence[socket.socket],
        from_systemd: Sequence[socket.socket],
        *,
        is_app: bool,
    ) -> None:
        self._at_start = at_start.config
        self._lasting = Deployment(
            wyoming=_tcp_addresses(wyoming),
            http=_tcp_addresses(http),
            from_systemd=_tcp_addresses(from_systemd),
            kind="app" if is_app else _find_kind(),
            zeroconf=at_start.config.zeroconf,
        )

    def describe(self, settings: Settings, announced: str | None) -> Deployment:
        address = reachable_address("0.0.0.0")
        return replace(
            self._lasting,
            host_name=socket.gethostname(),
            network_address=address,
            allows_own_network=not address or settings.limits.allows(address),
            config_file=str(config_path(settings).absolute()),
            overridden=settings.overridden,
            awaiting_restart=awaiting_restart(self._at_start, settings.config),
            announced=announced,
            has_key=bool(settings.config.http_key),
            http_hosts=settings.config.http_hosts,
            default_voice=settings.speech.default_voice,
        )


def _tcp_addresses(listeners: Sequence[socket.socket]) -> list[Address]:
    return [Address(*s.getsockname()[:2]) for s in listeners if s.family != socket.AF_UNIX]


def _find_kind() -> Kind:
    groups = ""
    with contextlib.suppress(OSError):
        groups = Path("/proc/self/cgroup").read_text()
    is_marked = "KUBERNETES_SERVICE_HOST" in os.environ or any(map(os.path.exists, _MARKERS))
    return kind_from(groups, os.environ.get("container"), is_marked)  # noqa: SIM112 - its real name


def kind_from(groups: str, manager: str | None, is_marked: bool) -> Kind:
    """Decide from the process's control groups, `$container`, and the marks that engines leave.

    An LXC container has an address of its own on the network, so it counts as a machine.
    """
    for group in groups.splitlines():
        if group.endswith("/utterd.service"):
            return "user service" if "/user@" in group else "system service"
    if manager is None:
        return "container" if is_marked else "plain"
    return "container" if manager in ("docker", "podman", "oci") else "plain"
