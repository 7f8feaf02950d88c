"""`make image-test`. The name keeps it out of the other suites."""

import platform
import re
import shutil

import pytest

from tests.support import needs
from tests.support.home import read_wav
from tests.support.hub import stand_in_hub
from tests.support.images import choose_engine, output
from utterd.voices import DEFAULT_VOICE

pytestmark = pytest.mark.timeout(1800)

SAID = {"wyoming": "The washing machine has finished.", "http": "Someone is at the front door."}
CLIENT = """
import json, socket, sys, urllib.request, wave
from wyoming.event import Event, read_event, write_event

port, url, first, second = sys.argv[1:]
with socket.create_connection(("127.0.0.1", port)).makefile("rwb") as peer:
    write_event(Event("synthesize", {"text": first}), peer)
    rate, pcm = read_event(peer).data["rate"], b""
    while (event := read_event(peer)).type != "audio-stop":
        pcm += event.payload
body = json.dumps({"input": second, "response_format": "pcm"}).encode()
headers = {"Content-Type": "application/json"}
request = urllib.request.Request(url + "/v1/audio/speech", body, headers)
heard = {"wyoming": (rate, pcm), "http": (24000, urllib.request.urlopen(request).read())}
for name, (rate, pcm) in heard.items():
    with wave.open(f"/data/{name}.wav", "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(pcm)
"""


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    engine = choose_engine(tmp_path_factory.mktemp("image"))
    engine.build()
    yield engine
    engine.close()


@pytest.fixture
def volume(tmp_path):
    (volume := tmp_path / "volume").mkdir()
    volume.chmod(0o1777)
    return volume


def hear(engine, home, whisper, volume, variables, *, networked):
    """Start the image, listen to it over both protocols, stop it, and return its log."""
    with (
        engine.container(volume, variables, networked=networked) as (start, inside),
        home.started(start) as daemon,
    ):
        output(*inside, *engine.config["Healthcheck"]["Test"][1:])
        url = "http://127.0.0.1:" + re.search(r"Ready .*http://[\d.]+:(\d+)", daemon.log)[1]
        output(*inside, "python", "-c", CLIENT, daemon.port, url, *SAID.values())
        assert "2 spoken" in output(*inside, "utterd", "doctor")
        engine.terminate(daemon.process)
        assert daemon.process.wait(10) == 0
    for name, text in SAID.items():
        samples, rate = read_wav(volume / f"{name}.wav")
        (volume / f"{name}.wav").unlink()
        assert whisper.word_errors([text], whisper.transcribe([samples], rate)) == 0
    assert "Warning" not in daemon.log
    return daemon.log


def test_it_speaks_and_speaks_again_with_no_network(engine, home, whisper, volume):
    published = {p.name: p.read_bytes() for p in needs.stock_piper(DEFAULT_VOICE).parent.iterdir()}
    with stand_in_hub(home, published):
        variables = {"UTTERD_URI": "tcp://127.0.0.1:0", "UTTERD_HTTP": "127.0.0.1:0"}
        variables["HF_ENDPOINT"] = home.variables["HF_ENDPOINT"]
        assert "Downloading" in hear(engine, home, whisper, volume, variables, networked=True)
    log = hear(engine, home, whisper, volume, {}, networked=False)
    assert "tcp://0.0.0.0:10200" in log and "Downloading" not in log


def run_in(engine, volume, *command):
    """Run a command in place of the daemon."""
    with engine.container(volume, {}, networked=False) as (start, _):
        return output(*engine.instead(start, command))


def test_it_has_no_compiler_and_no_cache(engine, volume):
    tools = "command -v cc gcc pip; ls -d /source /opt/build /var/{cache/apt,lib/apt/lists}/*; true"
    assert run_in(engine, volume, "bash", "-c", tools) == ""


@pytest.mark.skipif(platform.machine() != "x86_64", reason="is about amd64")
def test_it_speaks_on_a_kvm64_cpu(engine, volume):
    """`verify` runs the model in its own process, and so under the emulator."""
    needs.programs("qemu-x86_64-static")
    shutil.copy(shutil.which("qemu-x86_64-static"), volume / "qemu")
    for path in needs.stock_piper(DEFAULT_VOICE).parent.iterdir():
        shutil.copyfile(path, volume / path.name)
    run_in(engine, volume, *"utterd voices add old --engine piper --from /data".split())
    python = "/data/qemu -cpu kvm64 /opt/utterd/bin/python".split()
    libraries = "aiohttp, dbus_fast, onnx, re2, safetensors, soundfile, soxr, tokenizers, zeroconf"
    run_in(engine, volume, *python, "-c", f"import {libraries}")
    assert "test sentence took" in run_in(
        engine, volume, *python, *"-m utterd voices verify old".split()
    )
