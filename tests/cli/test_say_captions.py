"""`say --captions`, and the progress of `say --file`."""

import contextlib
import json
import os
import pty
import re
import socket
import subprocess
import termios
import threading

import pytest

from tests.support.home import UTTERD, read_wav

TEXT = "\n😀 **Zoë** paid\r\n$12.50 &amp; left."


@pytest.fixture
def home(home):
    home.add_hum()
    home.configure("voice: hum")
    return home


def test_the_same_words_from_any_source_with_or_without_a_daemon(home):
    source, audio, captions = (home.root / name for name in ("in.txt", "a.wav", "a.json"))
    source.write_bytes(TEXT.encode("utf-16"))

    def words(*arguments, stdin=b""):
        assert home.run("say", *arguments, "-o", audio, "--captions", captions, stdin=stdin) == ""
        return json.loads(captions.read_text())

    alone = words(TEXT)
    places = {word["text"]: word["offset"] for word in alone}
    assert {text: TEXT.index(text) for text in ("Zoë", "paid", "$12.50")}.items() <= places.items()
    assert list(alone[-1]) == ["text", "offset", "start", "end"]
    samples, rate = read_wav(audio)
    assert alone[-1]["end"] == pytest.approx(
        (abs(samples) > 0.02).nonzero()[0][-1] / rate, abs=0.01
    )
    with home.daemon() as daemon:
        assert words("--file", source) == alone
        assert words("--uri", f"tcp://127.0.0.1:{daemon.port}", stdin=TEXT.encode()) == alone
        spelled = words("--spell", stdin=b"\n<a&b\n")
    assert [(word["text"], word["offset"]) for word in spelled] == [
        ("<", 1),
        ("a", 2),
        ("&", 3),
        ("b", 4),
    ]


def test_subtitles(home):
    home.run("say", "Hello there, Dr. Lee.", "-o", "-", "--captions", path := home.root / "a.VTT")
    assert re.fullmatch(r"WEBVTT\n\n\S+ --> \S+\nHello there, Dr. Lee.\n\n", path.read_text())


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("a.txt", "End its name in .json, .srt or .vtt"),
        ("missing/a.srt", "does not exist"),
        ("folder.srt", "is a folder"),
        ("/proc/a.srt", "Cannot write /proc/a.srt"),
        ("text.srt", "also the file for the text"),
        ("link.srt", "also the file for the audio"),
    ],
)
def test_a_bad_path_is_refused_before_any_speech(home, name, complaint):
    (source := home.root / "text.srt").write_text("Hello.")
    (home.root / "folder.srt").mkdir()
    (home.root / "link.srt").symlink_to(audio := home.root / "a.wav")
    arguments = "--file", source, "-o", audio, "--captions", home.root / name
    assert complaint in home.run("say", *arguments, status=1)
    assert (home.hummed(), audio.exists(), source.read_text()) == ([], False, "Hello.")


def test_speech_that_fails_keeps_the_old_captions(home):
    (path := home.root / "a.srt").write_text("old")
    home.run("say", "One two. Then fail.", "-o", "-", "--captions", path, status=1)
    assert path.read_text() == "old"
    assert not list(home.root.glob(".utterd-draft*"))


def test_a_server_without_word_times_gives_an_error_and_no_empty_file(home):
    def answer():
        with server.accept()[0] as client, contextlib.suppress(OSError):
            client.sendall(b'{"type": "audio-start", "data": {"rate": 16000}}\n')
            client.sendall(b'{"type": "synthesize-stopped"}\n')
            while client.recv(4096):
                pass

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=answer, daemon=True).start()
        uri, path = f"tcp://127.0.0.1:{server.getsockname()[1]}", home.root / "a.srt"
        said = home.run("say", "Hi.", "--uri", uri, "-o", "-", "--captions", path, status=1)
    assert "cannot give the times of words" in said
    assert not path.exists()


@pytest.mark.heavy
def test_a_file_shows_a_percentage_and_the_time_left_on_a_terminal(home):
    (source := home.root / "in.txt").write_text("Now we crawl. " * 4)
    command = [*UTTERD, "say", "--file", source, "-o", home.root / "a.wav"]
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    subprocess.run(command, env=home.env | {"TERM": "xterm"}, stderr=theirs, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        shown = terminal.read(4096).decode(errors="replace")
    shares = [int(share) for share in re.findall(r"(\d+)%\|[^|]*\| \d\d:\d\d left", shown)]
    assert shares == sorted(shares) and 75 <= shares[-1] <= 100
