"""`setup speech-dispatcher` recommends a voice, and downloads it only when told to."""

import io

import pytest

from utterd.cli import setup, voices
from utterd.voices import SCREEN_READER_VOICE

COMMAND = f"utterd voices install {SCREEN_READER_VOICE}"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_without_a_terminal_it_gives_the_command_and_installs_nothing(home):
    assert COMMAND in home.run("setup", "speech-dispatcher", stdin=b"y\n")
    assert not home.store.names()
    assert SCREEN_READER_VOICE not in home.run("setup", "speech-dispatcher", "--undo")


def test_an_installed_voice_is_only_named(home):
    home.add_hum(SCREEN_READER_VOICE)
    output = home.run("setup", "speech-dispatcher")
    assert SCREEN_READER_VOICE in output
    assert COMMAND not in output


@pytest.mark.parametrize(("typed", "agreed"), [("y\n", True), ("\n", False), ("", False)])
def test_a_terminal_is_asked(home, monkeypatch, typed, agreed):
    installed, screen = [], Terminal()
    monkeypatch.setattr(voices, "install_from_catalogue", installed.append)
    monkeypatch.setattr("sys.stdin", Terminal(typed))
    monkeypatch.setattr("sys.stdout", screen)
    setup._offer_voice()
    assert installed == [SCREEN_READER_VOICE] * agreed
    assert (COMMAND in screen.getvalue()) != agreed
