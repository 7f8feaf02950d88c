"""The folders that utterd uses: the XDG ones, or system-wide ones when it runs as a service."""

import os
import pwd
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

import platformdirs

SERVICE_USER = "utterd"


def data_folder() -> Path:
    return Path("/var/lib/utterd") if _is_service() else platformdirs.user_data_path("utterd")


def config_folder() -> Path:
    return Path("/etc/utterd") if _is_service() else platformdirs.user_config_path("utterd")


def socket_path() -> Path:
    if _is_service():
        return Path("/run/utterd/utterd.sock")
    # Containers and cron jobs have no runtime folder, and a shared /tmp could be squatted on.
    runtime = Path(os.environ.get("XDG_RUNTIME_DIR") or f"/run/user/{os.getuid()}")
    folder = runtime / "utterd" if runtime.is_dir() else platformdirs.user_state_path("utterd")
    return folder / "utterd.sock"


def shipped(folder: str) -> Traversable:
    """Return one of the repository's top-level folders, as it is carried in the package."""
    return resources.files("utterd") / "data" / folder


def _is_service() -> bool:
    """Say whether this process runs as the system service's user.

    Checking the user lets `sudo -u utterd utterd ...` manage the system service.
    """
    try:
        user = pwd.getpwuid(os.geteuid())
    except KeyError:
        return False
    return (user.pw_name, user.pw_dir) == (SERVICE_USER, "/var/lib/utterd")
