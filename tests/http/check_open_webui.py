"""`make open-webui-test`. The name keeps it out of the other suites."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.home import REPOSITORY
from tests.support.namespace import network_namespace
from tests.support.open_webui import open_webui
from tests.support.web import decoded
from utterd.voices import DEFAULT_VOICE

pytestmark = pytest.mark.timeout(1200)


@pytest.fixture(scope="module")
def inside(tmp_path_factory):
    """A network namespace that has Open WebUI in it, and no way out."""
    folder = tmp_path_factory.mktemp("open-webui")
    with network_namespace() as inside, open_webui(os.environ["OPEN_WEBUI"], folder, inside):
        yield inside


@pytest.mark.parametrize(
    ("key", "text"),  # the texts differ, because Open WebUI keeps the audio of each
    [("", "The washing machine has finished."), ("sesame", "Someone is at the front door.")],
)
def test_it_lists_our_voices_and_speaks(inside, home, piper_store, whisper, key, text):
    home.copy_voice(piper_store.get(DEFAULT_VOICE))
    file = home.root / "heard.mp3"
    config = {"named_voices": {"brisk": {"voice": DEFAULT_VOICE, "rate": 1.2}}}
    home.configure(json.dumps(config | ({"http_key": key} if key else {})))
    home.variables["container"] = ""
    with home.daemon("--http", "127.0.0.1:0", prefix=inside):
        user = [sys.executable, "-m", "tests.support.open_webui_user", home.run("page").strip()]
        listed = subprocess.check_output([*inside, *user, key, text, file], cwd=REPOSITORY)
        doctor = {part["part"]: part for part in json.loads(home.run("doctor", "--json"))}
    assert {DEFAULT_VOICE, "brisk"} <= {
        word for each in json.loads(listed) for word in each.split()
    }
    assert (doctor["daemon"]["counts"]["spoken"], doctor["daemon"]["counts"]["refused"]) == (1, 0)
    samples, rate = decoded(file.read_bytes(), "mp3")
    assert whisper.word_errors([text], whisper.transcribe([samples], rate)) == 0
