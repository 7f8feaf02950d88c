"""Network namespaces of our own. Each is given as the words that run a command inside it."""

import contextlib
import os
import subprocess

import pytest

from tests.support import needs
from tests.support.home import running


@contextlib.contextmanager
def network_namespace(inside=()):
    """It has nothing but loopback."""
    needs.programs("unshare", "nsenter", "ip")
    is_root = os.geteuid() == 0
    unshare = [*inside, "unshare", "-n" if is_root or inside else "-rn"]
    hold = [*unshare, "sh", "-c", "ip link set lo up && echo && cat"]
    with running(hold, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("cannot make a network namespace")
        as_user = [] if is_root else ["-U", "--preserve-credentials"]
        yield ["nsenter", "-t", str(holder.pid), "-n", *as_user]


@contextlib.contextmanager
def joined_namespaces(first_address, second_address):
    with network_namespace() as first, network_namespace(first) as second:
        cable = f"ip link add cable type veth peer name cable netns {second[2]}"
        subprocess.run([*first, *cable.split()], check=True)
        for inside, address in (first, first_address), (second, second_address):
            plug = f"ip address add {address}/24 dev cable && ip link set cable up"
            subprocess.run([*inside, "sh", "-c", plug], check=True)
        yield first, second
