"""The owner's secret token. Whoever can read its file may manage utterd over HTTP."""

import os
import re
import secrets
from pathlib import Path

from utterd import paths
from utterd.atomic import replacing
from utterd.errors import UtterdError

_TOKEN = re.compile(rb"[\w-]{32,128}")
_TOKEN_BYTES = 32


def token_path() -> Path:
    return paths.data_folder() / "owner-token"


def read_token() -> str | None:
    """Return the token, unless its file is missing, damaged or open to other users."""
    try:
        with os.fdopen(os.open(token_path(), os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
            is_private = not os.fstat(file.fileno()).st_mode & 0o077
            token = (file.read(256) or b"").strip()
    except OSError:
        return None
    return token.decode() if is_private and _TOKEN.fullmatch(token) else None


def new_token() -> str:
    """Write a new token. Links that hold the previous one stop working."""
    path, token = token_path(), secrets.token_urlsafe(_TOKEN_BYTES)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, 0o600, keep_mode=False) as file:
            file.write(f"{token}\n".encode())
    except OSError as error:
        raise UtterdError(
            f"Cannot write the owner's token to {path}: {error.strerror}. "
            "Check the folder's owner and permissions."
        ) from None
    return token
