"""Finds out what runs the daemon: a container, systemd, or neither."""

import contextlib
import os
from pathlib import Path
from typing import Literal

_MARKERS = ("/.dockerenv", "/run/.containerenv")

Kind = Literal["plain", "user service", "system service", "container"]


def find_kind() -> Kind:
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
