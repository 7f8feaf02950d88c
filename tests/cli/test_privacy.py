"""No command reports to anyone, or leaves an identifier behind."""

import subprocess
import sys

import pytest

from tests.support import needs
from tests.support.peer import Peer, samples_of
from utterd.voices import DEFAULT_VOICE

SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")


@pytest.fixture
def user(piper_home):
    """Someone with an empty home, whose environment asks for telemetry."""
    (piper_home.root / "home").mkdir()
    piper_home.variables |= dict.fromkeys(SWITCHES, "0")
    piper_home.variables["HOME"] = str(piper_home.root / "home")
    piper_home.variables["XDG_CACHE_HOME"] = str(piper_home.root / "home/.cache")
    piper_home.variables |= {"CI": "", "GITHUB_ACTIONS": ""}  # onnxruntime keeps quiet under CI
    return piper_home


def traced(home):
    """Return a prefix that runs a command with no network, and lists where it tries to reach."""
    needs.programs("strace", "unshare")
    calls = "trace=connect,sendto,sendmsg,sendmmsg"
    trace = ["strace", "-DDD", "-f", "--seccomp-bpf", "-qq", "-s0", "-e", calls]
    return ["unshare", "-rn", *trace, "-o", home.root / "trace"]


def leavings(home):
    calls = (home.root / "trace").read_text().splitlines()
    files = [path.name for path in (home.root / "home").rglob("*") if path.is_file()]
    return [call for call in calls if "AF_INET" in call] + files


def run_traced(home, *arguments):
    command = [*traced(home), sys.executable, *arguments]
    done = subprocess.run(command, env=home.env, cwd=home.root, capture_output=True, text=True)
    return done.stdout + done.stderr


def test_the_check_sees_a_device_id_and_a_connection(user):
    careless = "import onnxruntime, socket; socket.socket().connect_ex(('127.0.0.1', 9))"
    run_traced(user, "-c", careless)
    assert "deviceid" in leavings(user)
    assert any("127.0.0.1" in entry for entry in leavings(user))


@pytest.mark.parametrize(
    ("command", "proof"),
    [
        ("doctor", "Models run on"),
        (f"voices verify {DEFAULT_VOICE}", "checksums are right"),
        (f"voices install {DEFAULT_VOICE}", "installed already"),
        ("voices list --available", DEFAULT_VOICE),
        ("normalize 21", "twenty-one"),
    ],
)
def test_a_command(user, command, proof):
    assert proof in run_traced(user, "-m", "utterd", *command.split())
    assert leavings(user) == []


def test_saying(user):
    run_traced(user, "-m", "utterd", "say", "Hello", "-o", "hello.wav")
    assert (user.root / "hello.wav").exists()
    assert leavings(user) == []


def test_adding_a_voice(user):
    user.variables["XDG_DATA_HOME"] = str(user.root / "data")
    (user.root / "hum.json").write_text('{"language": "en"}')
    add = ["voices", "add", "x", "--engine", "hum", "--from", "hum.json"]
    assert "Added x" in run_traced(user, "-m", "utterd", *add)
    assert leavings(user) == []


def test_serving(user):
    only_unix = ["sh", "-c", f'exec {sys.executable} -m utterd serve --uri "unix://{user.socket}"']
    with user.daemon(prefix=[*traced(user), *only_unix]), Peer(user.socket) as peer:
        assert len(samples_of(peer.say("Hello.")))
    assert leavings(user) == []


def test_a_program_that_uses_the_package(user):
    program = (
        "import utterd.voices.install, huggingface_hub.constants as hub;"
        "print(hub.HF_HUB_DISABLE_TELEMETRY)"
    )
    assert run_traced(user, "-c", program).strip() == "True"
    assert leavings(user) == []
