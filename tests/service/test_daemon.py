import re
import socket
import stat
from pathlib import Path

import psutil
import pytest

from tests.support.home import wait_until
from tests.support.peer import Peer, samples_of


def gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@pytest.mark.no_forking
def test_the_parent_loads_no_native_engine(piper_home):
    with piper_home.daemon() as daemon, Peer(daemon.port) as peer:
        peer.say("Hello.")
        parent = Path(f"/proc/{daemon.process.pid}/maps").read_text()
        worker = Path(f"/proc/{daemon.workers[0].pid}/maps").read_text()
    for library in ("onnxruntime", "libespeak"):
        assert library in worker
        assert library not in parent


@pytest.mark.no_forking
def test_speaking_imports_no_converter(piper_home):
    piper_home.variables["PYTHONPROFILEIMPORTTIME"] = "1"  # the daemon and its worker log imports
    with piper_home.daemon() as daemon, Peer(daemon.port) as peer:
        assert samples_of(peer.say("Hello.")).max() > 0.2
    imported = set(re.findall(r"(?m)^import time:.*\| +(\S+)$", daemon.log))
    assert {"utterd.service.daemon", "utterd.engines.piper.model"} < imported
    converter = re.compile(r"(onnx|utterd\.engines\.(build|\w+\.convert))\b")
    assert not list(filter(converter.match, imported))


@pytest.mark.no_forking
def test_stopping_tells_open_requests(home):
    home.add_hum()
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        assert stat.S_IMODE(home.socket.stat().st_mode) == 0o600
        peer.send("synthesize", text="la gated la")
        peer.until("audio-chunk")
        daemon.process.terminate()
        assert peer.until("audio-stop")[-1].data["code"] == "shutdown"
        assert daemon.process.wait(10) == 0
    assert not home.socket.exists()


@pytest.mark.no_forking
def test_a_killed_daemon_leaves_no_worker_and_its_socket_is_no_obstacle(home):
    home.add_hum()
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        (worker,) = daemon.workers
        peer.send("synthesize", text="Now hang.")
        peer.until("audio-chunk")
        daemon.process.kill()
        wait_until(lambda: gone(worker))
    assert home.socket.exists()
    with home.daemon(), Peer(home.socket) as peer:
        assert len(samples_of(peer.say("Hello.")))


def test_a_second_daemon_is_refused_and_harms_nothing(home):
    home.add_hum()
    with home.daemon():
        assert "already running" in home.run("serve", "--uri", "tcp://127.0.0.1:0", status=1)
        with Peer(home.socket) as peer:
            assert peer.ask("ping").type == "pong"


def test_a_port_in_use(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        uri = f"tcp://127.0.0.1:{taken.getsockname()[1]}"
        assert f"{uri} is in use" in home.run("serve", "--uri", uri, status=1)


@pytest.mark.parametrize("uri", ["10200", "http://127.0.0.1:1", "tcp://127.0.0.1", "tcp://[:99999"])
def test_a_bad_address(home, uri):
    assert "Write it like" in home.run("serve", "--uri", uri, status=1)
