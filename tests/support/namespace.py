"""A network namespace of our own, with nothing but loopback until a test adds more."""

import contextlib
import os
import subprocess

import pytest

from tests.support import needs
from tests.support.home import running


@contextlib.contextmanager
def network_namespace():
    """Yield the words that run a command inside it."""
    needs.programs("unshare", "nsenter", "ip")
    is_root = os.geteuid() == 0
    hold = ["unshare", "-n" if is_root else "-rn", "sh", "-c", "ip link set lo up && echo && cat"]
    with running(hold, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("cannot make a network namespace")
        as_user = [] if is_root else ["-U", "--preserve-credentials"]
        yield ["nsenter", "-t", str(holder.pid), "-n", *as_user]
