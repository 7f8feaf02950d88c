"""Starts a worker process. This module imports little, so that the daemon can call it early."""

import os
import socket
import subprocess
import sys

Launched = tuple[subprocess.Popen[bytes], socket.socket]
"""A process that waits to be told which model to load, and our end of its channel."""

_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}  # numpy's threads would fight the model's
_spares: list[Launched] = []


def launch_spare() -> None:
    """Start the first model's process now, so that its imports run in parallel with ours."""
    _spares.append(_spawn("--runtime"))


def launch(*, uses_runtime: bool) -> Launched:
    return _spares.pop() if _spares and uses_runtime else _spawn()


def discard_spare() -> None:
    while _spares:
        process, channel = _spares.pop()
        channel.close()
        process.kill()
        process.wait()


def _spawn(*flags: str) -> Launched:
    ours, theirs = socket.socketpair()
    with theirs:
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.host", str(theirs.fileno()), *flags],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                env=_ENVIRONMENT | dict(os.environ),
            )
        except OSError:
            ours.close()
            raise
    return process, ours
