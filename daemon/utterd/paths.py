"""Where utterd keeps things."""

import os
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return platformdirs.user_data_path("utterd")


def config_folder() -> Path:
    return platformdirs.user_config_path("utterd")


def socket_path() -> Path:
    # Containers and cron jobs have no runtime folder, and a shared /tmp could be squatted on.
    runtime = Path(os.environ.get("XDG_RUNTIME_DIR") or f"/run/user/{os.getuid()}")
    folder = runtime / "utterd" if runtime.is_dir() else platformdirs.user_state_path("utterd")
    return folder / "utterd.sock"


def shipped(folder: str) -> Traversable:
    """Return one of the repository's top-level folders, as it is carried in the package."""
    return resources.files("utterd") / "data" / folder
