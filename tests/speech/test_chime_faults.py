"""Chimes that are missing, damaged, oddly stored or large."""

import asyncio
import tracemalloc
import unicodedata

import numpy as np
import pytest
import soundfile

from tests.support.hum import RATE
from tests.support.speech import first_audio, hear, speak
from utterd.config.settings import load_settings
from utterd.speech import Pipeline


def write_noise(path, seconds=3, rate=48000, channels=1):
    noise = np.random.default_rng(0).integers(-9000, 9000, (seconds * rate, channels), np.int16)
    opus = {"format": "OGG", "subtype": "OPUS"} if path.suffix == ".opus" else {}
    soundfile.write(path, noise, rate, **opus)


def forget_length(path):
    """Make a file what an encoder writes to a pipe."""
    content = bytearray(path.read_bytes())
    if path.suffix == ".flac":
        content[21] &= 0xF0
        content[22:42] = bytes(20)
    else:
        content[4:8] = content[40:44] = b"\xff" * 4
    path.write_bytes(content)


@pytest.fixture
def folder(home):
    home.add_hum()
    (folder := home.root / "config/utterd/chimes").mkdir(parents=True)
    return folder


async def test_the_words_stand_in_for_a_chime_that_is_gone_or_cut_short(home, folder):
    names = ["gone.wav", "a.wav", "b.flac", "c.mp3", "d.ogg", "e.opus"]
    for name in names:
        write_noise(folder / name)
    text = "".join(f'<audio src="{name}">Bell {n}.</audio> ' for n, name in enumerate(names))
    async with Pipeline(home.store, load_settings().speech) as pipeline:
        assert len(await hear(speak(pipeline, text))) > 18 * RATE
        assert home.hummed() == []
        for path in folder.iterdir():
            path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
        (folder / "gone.wav").unlink()
        await hear(speak(pipeline, text))
        assert home.hummed() == [f"Bell {n}." for n in "zero one two three four five".split()]
        assert pipeline.status().missed_chimes == 6
        write_noise(folder / "b.flac")
        assert len(await hear(speak(pipeline, '<audio src="b">No.</audio>'))) == 3 * RATE


async def test_a_mistyped_chime_is_logged_and_counted_without_its_text(home, folder, caplog):
    write_noise(folder / "bell.wav")
    async with Pipeline(home.store, load_settings().speech) as pipeline:
        await hear(speak(pipeline, '<audio src="bell"/><audio/>'))
        await hear(speak(pipeline, '<audio src="xyzzy">Plugh.</audio><audio src="xyzzy"/>'))
        assert caplog.text.count("names no known chime") == 1
        assert pipeline.status().missed_chimes == 2
    assert home.hummed() == ["Plugh."]
    assert "xyzzy" not in caplog.text and "Plugh" not in caplog.text


@pytest.mark.parametrize("name", ["piped.flac", "piped.wav"])
async def test_a_chime_need_not_state_its_length(home, folder, name, caplog):
    write_noise(folder / name)
    write_noise(folder / "long.flac", seconds=31, rate=8000)
    forget_length(folder / name)
    forget_length(folder / "long.flac")
    async with Pipeline(home.store, load_settings().speech) as pipeline:
        assert len(await hear(speak(pipeline, '<audio src="piped"/>'))) == 3 * RATE
        await hear(speak(pipeline, '<audio src="long">Too long.</audio>'))
    assert home.hummed() == ["Too long."] and "over 30 s" in caplog.text


async def test_a_name_matches_however_its_accents_are_composed(home, folder):
    write_noise(folder / unicodedata.normalize("NFD", "Tür.wav"))
    async with Pipeline(home.store, load_settings().speech) as pipeline:
        for form in "NFC", "NFD":
            text = unicodedata.normalize(form, '<audio src="TÜR"/>')
            assert len(await hear(speak(pipeline, text))) == 3 * RATE


async def test_a_large_chime_is_decoded_once_in_little_memory(home, folder, monkeypatch):
    write_noise(folder / "big.wav", seconds=10, rate=192_000, channels=6)
    frames, read = [], soundfile.SoundFile.read

    def counting(self, *arguments, **options):
        frames.append(len(block := read(self, *arguments, **options)))
        return block

    monkeypatch.setattr(soundfile.SoundFile, "read", counting)
    async with Pipeline(home.store, load_settings().speech) as pipeline:
        await hear(speak(pipeline, "La."))
        requests = [speak(pipeline, '<audio src="big"/>', sample_rate=8000 + n) for n in range(8)]
        tracemalloc.start()
        try:
            await asyncio.gather(*map(first_audio, requests))
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
        await asyncio.gather(*(request.aclose() for request in requests))
    assert sum(frames) == 10 * 192_000
    assert peak < 12 << 20  # the file's samples alone are 44 MiB as floats
