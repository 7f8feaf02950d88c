import os
import pty
import subprocess
import termios

import numpy as np
import pytest
import soundfile

from tests.support.home import REPOSITORY, UTTERD, read_wav, running, wait_until
from tests.support.hum import RATE
from utterd.errors import UtterdError
from utterd.frontends.audio_file import writer_for
from utterd.speech import Audio, Started


def test_an_mp3_is_an_mp3(home):
    home.add_hum()
    home.run("say", "-o", home.root / "x.mp3", "Hi")
    samples, _ = soundfile.read(home.root / "x.mp3")
    assert soundfile.info(home.root / "x.mp3").format == "MP3" and samples.max() > 0.1


@pytest.mark.parametrize(
    ("name", "rate", "subtype", "written_rate"),
    [
        ("a.MP3", 22050, "MPEG_LAYER_III", 22050),
        ("a.mp3", 96000, "MPEG_LAYER_III", 48000),
        ("a.ogg", 22050, "VORBIS", 22050),
        ("a.opus", 22050, "OPUS", 24000),
        ("a.flac", 22050, "PCM_16", 22050),
        ("no-ending", 22050, "PCM_16", 22050),
    ],
)
async def test_the_name_chooses_the_format(tmp_path, name, rate, subtype, written_rate):
    async def tone():
        yield Started(rate, "tone")
        yield Audio(
            (8000 * np.sin(np.arange(rate) * 2 * np.pi * 440 / rate)).astype("<i2").tobytes()
        )

    await writer_for(tmp_path / name)(tone())
    info, (samples, _) = soundfile.info(tmp_path / name), soundfile.read(tmp_path / name)
    assert (info.subtype, info.samplerate) == (subtype, written_rate)
    assert (info.format == "FLAC") == name.endswith("flac") and 0.99 < info.duration < 1.1
    assert np.abs(np.fft.rfft(samples)).argmax() / info.duration == pytest.approx(440, abs=2)


def test_a_format_that_is_not_written_is_refused(tmp_path):
    with pytest.raises(UtterdError, match=r"cannot be written as \.m4a"):
        writer_for(tmp_path / "a.m4a")


def test_an_image_is_refused_and_overwrites_nothing(home):
    home.add_hum()
    (kept := home.root / "kept.wav").write_text("mine")
    image = REPOSITORY / "docs/page.png"
    assert "input is not text" in home.run("say", "-o", kept, stdin=image.read_bytes(), status=1)
    assert "page.png is not text" in home.run("say", "-o", kept, "--file", image, status=1)
    assert "No such file" in home.run("say", "-o", kept, "--file", home.root / "no.txt", status=1)
    assert kept.read_text() == "mine" and home.hummed() == []


def test_a_file_at_a_volume_through_another_daemon(home):
    home.add_hum()
    (text := home.root / "text.txt").write_bytes("Café.\r\n".encode("utf-16"))
    with home.daemon() as daemon:
        uri = f"tcp://127.0.0.1:{daemon.port}"
        home.variables |= {"XDG_RUNTIME_DIR": str(home.root), "XDG_DATA_HOME": str(home.root)}
        for volume in "1", "0.5":
            wav = home.root / f"{volume}.wav"
            home.run("say", "--uri", uri, "--file", text, "--volume", volume, "-o", wav)
        assert "no voice 'x'" in home.run("say", "a", "--uri", uri, "--voice=x", "-o-", status=1)
    loud, soft = (read_wav(home.root / name)[0].max() for name in ("1.wav", "0.5.wav"))
    assert home.hummed() == ["Café."] * 2 and soft == pytest.approx(loud / 2, rel=0.01)
    assert "Nothing answers at" in home.run("say", "a", "--uri", uri, "-o", "-", status=1)


def test_another_configuration_is_obeyed_while_a_daemon_runs(home):
    home.add_hum()
    (other := home.root / "other.yaml").write_text("named_voices: {brisk: {voice: hum, tail: 3}}")
    with home.daemon():
        home.run("say", "Hi", "--config", other, "--voice", "brisk", "-o", home.root / "a.wav")
    assert len(read_wav(home.root / "a.wav")[0]) > 3 * RATE


def test_long_work_shows_its_progress_on_a_terminal(home):
    home.add_hum()
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [*UTTERD, "say", "La crawl crawl crawl la gated.", "-o", home.root / "a.wav"]
    with running(
        command, env=home.env | {"TERM": "xterm"}, stderr=theirs, stdin=subprocess.DEVNULL
    ) as say:
        home.open_gate()
        wait_until(lambda: say.poll() == 0)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        assert b"1 s of speech written" in terminal.read(4096)
