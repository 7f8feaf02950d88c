import subprocess
import sys
import venv
import zipfile

import numpy as np
import pytest

from tests.support import needs, pulse
from tests.support.home import REPOSITORY, read_wav, wait_until
from tests.support.hub import stand_in_hub
from utterd.voices import DEFAULT_VOICE


def test_same_audio_with_and_without_the_daemon(home):
    home.add_hum()
    home.run("say", "One.", "Two.", "-o", home.root / "alone.wav")
    with home.daemon() as daemon:
        home.run("say", "-o", home.root / "served.wav", stdin=b"One. Two.")
        home.run("say", "crash", "-o", home.root / "served.wav", status=1)
        assert "died" in daemon.log
    alone, served = read_wav(home.root / "alone.wav"), read_wav(home.root / "served.wav")
    np.testing.assert_array_equal(alone[0], served[0])
    assert alone[1] == served[1] == 16000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_as_people_save_it(home, encoding):
    home.add_hum()
    home.run("say", "-o", "-", stdin="Café naïve.\r\nNext.\r\n".encode(encoding))
    assert home.hummed() == ["Café naïve.", "Next."]


def test_mistakes_are_explained(home):
    home.add_hum()
    assert "does not exist" in home.run("say", "a", "-o", home.root / "no/a.wav", status=1)
    assert "no voice named" in home.run("say", "a", "--voice", "/etc", "-o", "-", status=1)
    assert "Did you mean quiet?" in home.run("say", "a", "--speaker", "quite", "-o", "-", status=1)


def test_missing_portaudio_is_explained_and_breaks_nothing_else(home):
    home.add_hum()
    (home.root / "sitecustomize.py").write_text(
        "import ctypes.util\nctypes.util.find_library = lambda name: None\n"
    )
    home.variables["PYTHONPATH"] += f":{home.root}"
    assert "libportaudio2" in home.run("say", "Hello", status=1)
    home.run("say", "Hello", "-o", "-")


def test_playing_through_pulseaudio(home):
    needs.programs("pulseaudio", "parec", "pactl")
    home.add_hum()
    (home.root / ".asoundrc").write_text("pcm.!default { type pulse }\n")
    home.variables["HOME"] = str(home.root)
    with pulse.null_sink(home) as recording:
        home.run("say", "la la la la la")
        wait_until(lambda: len(recording.loud_times()) > 450)  # fragments of 2 ms


@pytest.mark.heavy
def test_the_wheel_speaks_outside_the_checkout(home):
    """Built by way of the source archive, and installed with only what it declares."""
    build = [sys.executable, "-m", "build", "--installer", "uv", "-o", home.root, REPOSITORY]
    subprocess.run(build, check=True)
    wheels = list(home.root.glob("*.whl"))
    page = "utterd/web/page/"
    with zipfile.ZipFile(*wheels) as wheel:
        shipped = {name.removeprefix(page) for name in wheel.namelist() if name.startswith(page)}
    assert shipped == {path.name for path in (REPOSITORY / "daemon" / page).iterdir()}
    del home.variables["PYTHONPATH"]
    env = {name: value for name, value in home.env.items() if name != "PYTHONPATH"}
    venv.create(home.root / "venv")
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", "venv/bin/python", *wheels]
    subprocess.run(install, env=env, cwd=home.root, check=True)
    graph = needs.stock_piper(DEFAULT_VOICE)
    with stand_in_hub(home, {path.name: path.read_bytes() for path in graph.parent.iterdir()}):
        say = [home.root / "venv/bin/utterd", "say", "Hello", "-o", "hello.wav"]
        subprocess.run(say, env=env | home.variables, cwd=home.root, check=True)
    samples, rate = read_wav(home.root / "hello.wav")
    assert 0.2 < len(samples) / rate < 1.5
    assert samples.max() > 0.2
