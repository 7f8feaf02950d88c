"""`say -o` replaces a file whole or not at all, and writes to pipes and devices as they are."""

import os
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.support.home import UTTERD
from utterd.errors import UtterdError
from utterd.frontends.audio_file import writer_for
from utterd.speech import Audio, Started


async def noise(seconds=4):
    yield Started(16000, "noise")
    for second in range(seconds):
        yield Audio(np.random.default_rng(second).bytes(32000))


@pytest.mark.parametrize("limit", [10, 6000])
@pytest.mark.parametrize("ending", ["wav", "mp3", "ogg", "opus", "flac"])
async def test_a_write_that_fails_keeps_the_old_file(tmp_path, monkeypatch, ending, limit):
    monkeypatch.setattr("sys.dont_write_bytecode", True)  # Python 3.11 would keep a cut .pyc
    (path := tmp_path / f"old.{ending}").write_bytes(b"old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limits[1]))
    try:
        with pytest.raises(UtterdError, match=f"Cannot write {path}: File too large"):
            await writer_for(path)(noise())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


async def test_a_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.wav")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        await writer_for(pipe)(noise(1))
        assert len(reader.read()) == 32044
    assert pipe.is_fifo()


def test_standard_output_by_name_reaches_the_open_file(home):
    home.add_hum()
    with (home.root / "out").open("w+b") as file:
        subprocess.run([*UTTERD, "say", "a", "-o", "/dev/stdout"], env=home.env, stdout=file)
        assert file.read(4) == b"RIFF"


@pytest.mark.parametrize("name", ["x.srt", "x.VTT", "notes.txt", "x.json", "x.pcm", "x.m4a"])
def test_the_ending_of_another_format_is_refused(name):
    with pytest.raises(UtterdError, match=r"Choose \.wav"):
        writer_for(Path(name))
