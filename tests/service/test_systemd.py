import select
import signal
import socket
import subprocess

import psutil
import pytest

from tests.support import needs
from tests.support.home import UTTERD, running, wait_until
from tests.support.peer import Peer, samples_of
from utterd.service import systemd
from utterd.service.setup import edits, units


@pytest.fixture
def with_systemd():
    needs.programs("systemd-analyze", "systemd-socket-activate")
    if not systemd.is_available():
        pytest.skip("needs the systemd extra")


def assert_verified(home, *arguments):
    command = ["systemd-analyze", "verify", "--recursive-errors=no", *arguments]
    done = subprocess.run(command, env=home.env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("has_extra", [True, False])
def test_the_units_verify_and_can_be_undone(home, with_systemd, monkeypatch, has_extra):
    program = home.root / "odd 100% $name/utterd"
    program.parent.mkdir()
    program.touch(0o755)
    monkeypatch.setattr(edits, "program", lambda name: program)
    monkeypatch.setattr(systemd, "is_available", lambda: has_extra)
    for _ in range(2):
        said = [*units.user_service(undo=False), *units.system_service(undo=False, etc=home.root)]
    assert any("Without systemd-python" in line for line in said) != has_extra
    written = sorted(units.user_unit().parent.iterdir())
    assert len(written) == 1 + has_extra
    assert ("Type=notify" in written[0].read_text()) == has_extra
    assert_verified(home, "--user", *written)
    assert_verified(home, home.root / "systemd/system/utterd.service")
    home.run("setup", "systemd", "--undo")
    list(units.system_service(undo=True, etc=home.root))
    assert not list(home.root.rglob("utterd.*"))


def test_activation_readiness_and_a_watchdog_that_needs_synthesis(home, with_systemd):
    home.add_hum()
    home.socket.parent.mkdir()
    variables = home.variables | {"NOTIFY_SOCKET": home.root / "notify", "WATCHDOG_USEC": 400_000}
    command = ["systemd-socket-activate", "-l", home.socket]
    command += [f"--setenv={name}={value}" for name, value in variables.items()]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notices:
        notices.bind(str(home.root / "notify"))
        notices.settimeout(30)

        def expect(state):
            while notices.recv(99) != state:
                pass

        with running([*command, *UTTERD, "serve", "--uri", "tcp://127.0.0.1:0"]) as daemon:
            wait_until(home.socket.exists)
            with Peer(home.socket) as peer:
                assert notices.recv(99) == b"READY=1"
                assert home.hummed(), "ready comes after warming"
                assert len(samples_of(peer.say("Hello.")))
            assert [notices.recv(99) for _ in range(3)] == [b"WATCHDOG=1"] * 3
            daemon.send_signal(signal.SIGHUP)
            expect(b"RELOADING=1")
            expect(b"READY=1")
            (worker,) = psutil.Process(daemon.pid).children()
            worker.suspend()
            while select.select([notices], [], [], 0)[0]:  # those sent before it froze
                notices.recv(99)
            notices.settimeout(1)
            with pytest.raises(TimeoutError):
                [notices.recv(99) for _ in range(8)]
            worker.resume()
            notices.settimeout(30)
            expect(b"WATCHDOG=1")
            assert "already running" in home.run("serve", status=1)
            daemon.terminate()
            expect(b"STOPPING=1")
    assert home.socket.exists(), "the socket is systemd's"
