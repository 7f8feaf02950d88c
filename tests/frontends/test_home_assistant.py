import json
import struct
import subprocess

import numpy as np
import pytest

from tests.support import needs
from tests.support.home import REPOSITORY
from tests.support.namespace import network_namespace
from tests.support.peer import Peer, samples_of
from utterd.audio.samples import from_pcm

PYTHON = REPOSITORY / ".peers/home-assistant/bin/python"
SCRIPT = {
    "announcement": "The washing machine has finished.",
    "stream": "The door is locked and the alarm is set for the night. Shall I dim the lights?",
    "first": "Someone is at the gate.",
    "second": "It will rain later. Take an umbrella.",
    "third": "Good night.",
    "blank": " ",
    "german": "Achtung! Die Waschmaschine ist seit 21 Minuten fertig.",
}


def read_streamed_wav(path):
    """Its header states no usable length."""
    content = path.read_bytes()
    (rate,) = struct.unpack_from("<I", content, 24)
    return from_pcm(content[content.index(b"data") + 8 :]), rate


@pytest.mark.heavy
@pytest.mark.parametrize(("engine", "sample_rate"), [("piper", 22050), ("kokoro", 24000)])
def test_real_home_assistant_gets_the_daemons_audio(request, engine, sample_rate):
    if not PYTHON.exists():
        pytest.skip("needs Home Assistant, which .ci/install-home-assistant installs")
    needs.programs("ffmpeg")
    home = request.getfixturevalue(f"{engine}_home")
    home.add_hum("anna", "de-DE")
    folder = home.root
    (folder / "script.json").write_text(json.dumps(SCRIPT))
    with (
        network_namespace() as inside,
        home.daemon("--uri", "tcp://127.0.0.1:10200", prefix=inside),
    ):
        client = REPOSITORY / "tests/support/home_assistant_client.py"
        subprocess.run([*inside, PYTHON, "-I", client, folder], check=True, timeout=200)
        with Peer(home.socket) as peer:
            expected = {name: samples_of(peer.say(text)) for name, text in SCRIPT.items()}
            named = {"voice": {"name": "anna"}, "utterd": {"sample_rate": sample_rate}}
            german = peer.say(SCRIPT["german"], **named)
            expected["german"] = samples_of(german)
    for name, text in SCRIPT.items():
        samples, rate = read_streamed_wav(folder / f"{name}.wav")
        assert rate == sample_rate
        np.testing.assert_array_equal(samples, expected[name], name)
        if name not in ("blank", "german"):
            assert 0.04 < len(samples) / rate / len(text) < 0.1
            assert np.abs(samples).max() > 0.3
