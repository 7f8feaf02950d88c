import socket
import sys

from tests.support.peer import Peer
from utterd import __version__

PARTS = "config voices devices daemon port discovery audio speech-dispatcher D-Bus version".split()


def report(home, status):
    lines = dict(line.split(": ", 1) for line in home.run("doctor", status=status).splitlines())
    assert list(lines) == PARTS
    return lines


def test_a_healthy_daemon(home):
    home.add_hum()
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        peer.say("Hello.")
        lines = report(home, 0)
    assert "hum on cpu. Open requests: 0. Recent time to first sound: " in lines["daemon"]
    assert lines["daemon"].endswith(" ms.")
    assert str(daemon.port) in lines["port"]


def test_each_failure_has_its_cure(home):
    home.run("setup", "speech-dispatcher")
    (link,) = home.root.glob("libexec/*/sd_utterd")
    link.unlink()
    link.symlink_to("/gone/sd_utterd")
    clash = home.root / "onnxruntime_gpu-1.dist-info"
    clash.mkdir()
    (clash / "METADATA").write_text("Name: onnxruntime-gpu\nVersion: 1\n")
    (clash / "RECORD").write_text("onnxruntime/left.txt,,\n")
    (home.root / "onnxruntime").mkdir()
    (home.root / "onnxruntime/left.txt").touch()
    home.variables["PYTHONPATH"] += f":{home.root}"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        home.configure(f"listen: tcp://127.0.0.1:{taken.getsockname()[1]}")
        lines = report(home, 1)
    cures = {
        "voices": "utterd voices install",
        "devices": "pip uninstall onnxruntime onnxruntime-gpu",
        "daemon": "utterd serve",
        "port": "is in use",
        "speech-dispatcher": "utterd setup speech-dispatcher",
    }
    for part, cure in cures.items():
        assert lines[part].startswith("FAILED") and cure in lines[part]
    home.configure("lisen: x")
    assert "Did you mean listen?" in report(home, 1)["config"]


def test_the_version_and_that_of_a_daemon_which_differs(home):
    home.add_hum()
    older = (
        "import sys, utterd; utterd.__version__ = '0.0.9';"
        "from utterd.cli import main; main(sys.argv[4:])"
    )
    assert report(home, 1)["version"] == f"ok. utterd {__version__}."
    with home.daemon(prefix=[sys.executable, "-c", older]):
        assert f"utterd {__version__}. The running daemon is 0.0.9." in report(home, 0)["version"]


def test_a_mistyped_chime_is_counted(home):
    home.add_hum()
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        peer.say('<audio src="xyzzy"/> Hello.')
        assert "Chimes not played: 1." in report(home, 0)["daemon"]
    assert "xyzzy" not in daemon.log


def test_an_empty_request_has_not_fallen_back(home):
    home.add_hum()
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        for text in ("", "Hello."):
            peer.say(text, voice={"name": "missing"})
        assert "1 fell back" in report(home, 0)["daemon"]
