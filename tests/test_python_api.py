"""Runs the examples of docs/python.md as they are printed."""

import re
import socket
import subprocess
import sys

import numpy as np

from tests.support.home import REPOSITORY, read_wav, running, wait_until
from utterd.audio.samples import from_pcm

PAGE = (REPOSITORY / "docs/python.md").read_text()
SPEAKING, WORD_TIMES, ENGINE, FRONT_END = re.findall(r"```python\n(.*?)```", PAGE, re.S)


def test_speaking_from_a_program(home):
    said = subprocess.check_output([sys.executable, "-c", SPEAKING], env=home.env, cwd=home.root)
    samples, rate = read_wav(home.root / "night.wav")
    assert said == b"Reached end\n"
    assert 2 < len(samples) / rate < 6
    assert samples.max() > 0.1


def test_the_time_of_each_word(home):
    said = subprocess.check_output([sys.executable, "-c", WORD_TIMES], env=home.env, text=True)
    rows = [line.split() for line in said.splitlines()]
    assert [row[:2] for row in rows] == [["It", "0"], ["costs", "3"], ["$12.50", "11"]]
    assert 1 < float(rows[2][3]) - float(rows[2][2]) < 3


def add_beeper(home):
    """Offer the page's engine as a package would, and install a voice of it."""
    (home.root / "beep.py").write_text(ENGINE)
    (metadata := home.root / "beep-0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: beep\nVersion: 0\n")
    (metadata / "entry_points.txt").write_text("[utterd.engines]\nbeep = beep\n")
    home.variables["PYTHONPATH"] += f":{home.root}"
    home.run("voices", "add", "mine", "--engine", "beep", "--from", home.root / "beep.py")


def test_adding_an_engine(home):
    add_beeper(home)
    home.configure("named_voices: {high: {voice: mine, hertz: 1000}}")
    home.run("say", "--voice", "high", "la la", "-o", home.root / "beeps.wav")
    samples, rate = read_wav(home.root / "beeps.wav")
    assert np.abs(np.fft.rfft(samples, rate)).argmax() == 1000
    home.configure("named_voices: {high: {voice: mine, hertz: 5}}")
    assert "from 100 to 2000" in home.run("say", "a", "-o", "-", status=1)


def test_an_engine_with_no_manifest_is_named_and_its_voice_is_not_called_damaged(home):
    add_beeper(home)
    (home.root / "beep.py").write_text(ENGINE.replace("MANIFEST =", "_ ="))
    listing = home.run("voices", "list")
    for said in listing, home.run("say", "--voice", "mine", "la", "-o", "-", status=1):
        assert "The engine 'beep' has no MANIFEST. Upgrade or uninstall" in said
        assert "damaged" not in said
    (home.root / "beep.py").write_text(ENGINE)
    assert "mine: en" in home.run("voices", "list")


def test_adding_a_front_end(home):
    home.add_hum()
    with (
        running([sys.executable, "-c", FRONT_END], env=home.env, cwd=home.root),
        socket.socket(socket.AF_UNIX) as client,
    ):
        wait_until(lambda: client.connect_ex(str(home.root / "lines.sock")) == 0)
        client.sendall(b"Room 12\n")
        with client.makefile("rb") as answer:
            assert from_pcm(answer.read()).max() > 0.1
    assert home.hummed() == ["Room twelve."]
