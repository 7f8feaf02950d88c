"""Two network namespaces of our own, joined by a cable and to nothing else."""

import subprocess
import sys

import pytest

from tests.support.home import running, wait_until
from tests.support.namespace import joined_namespaces

SERVER, CLIENT = "10.77.0.1", "10.77.0.2"


@pytest.mark.heavy
def test_a_browser_on_another_host_finds_the_daemon_under_a_stable_name(home):
    home.add_hum()
    names = []
    with joined_namespaces(SERVER, CLIENT) as (server, client):
        browse = [*client, sys.executable, "-m", "tests.support.browser", CLIENT]
        for config, answer in ("", "audio-stop"), ("allow: [10.99.0.0/16]", "error"):
            home.configure(config)
            with running(browse, env=home.env, stdout=subprocess.PIPE, text=True) as browser:
                with home.daemon("--uri", "tcp://0.0.0.0:10200", prefix=server) as daemon:
                    name, last_event = browser.stdout.readline().split()
                    assert last_event == answer
                    wait_until(lambda: "Announced" in daemon.log)
                    assert f"at {SERVER}:10200" in home.run("doctor")
                assert browser.stdout.readline().split() == [name, "withdrawn"]
            names.append(name)
    assert names[0] == names[1]
    assert any(CLIENT in line and "`allow`" in line for line in daemon.log.splitlines())
