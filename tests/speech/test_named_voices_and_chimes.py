import numpy as np
import pytest
import soundfile

from tests.support.hum import RATE
from tests.support.speech import hear, speak
from utterd.config.settings import load_settings
from utterd.errors import UtterdError
from utterd.speech import Delivery, Pipeline, Priority
from utterd.text.items import Chime
from utterd.text.reader import Reader, ReadingOptions

NAMED = """
rate: 2
temperature: 0.9
pauses: {lead_in: 3, tail: 3}
named_voices:
  hall: {voice: hum, temperature: 0, lead_in: 1, tail: 0}
"""


def write_tone(path, seconds=1.0, rate=44100):
    tone = 0.5 * np.sin(np.arange(round(seconds * rate)) * 2 * np.pi * 1000 / rate)
    soundfile.write(path, np.stack([tone, tone], axis=1), rate)


@pytest.fixture
def chimes(home):
    (folder := home.root / "config/utterd/chimes").mkdir(parents=True)
    write_tone(folder / "Door Bell.FLAC")
    return folder


async def test_a_named_voice_has_its_own_temperature_and_silences(home):
    home.add_hum()
    home.configure(NAMED)
    async with Pipeline(home.store, load_settings().speech) as pipeline:
        named = await hear(speak(pipeline, "La la la la.", voice="hall"))
        plain = await hear(speak(pipeline, "La la la la.", voice="hum"))
        await hear(speak(pipeline, "La la.", voice="hall", temperature=2))
        assert home.hummed("temperature") == [0, 0.9, 2]
        reader = await pipeline.select(Delivery(priority=Priority.INTERACTIVE))
    assert (reader.prosody.rate, reader.temperature) == (1, None)
    for samples, (lead_in, speech, tail) in (named, (1, 0.8, 0)), (plain, (3, 0.4, 3)):
        first, last = np.flatnonzero(np.abs(samples) > 0.01)[[0, -1]] / RATE
        lengths = first, last - first, len(samples) / RATE - last
        assert lengths == pytest.approx((lead_in, speech, tail), abs=0.1)


async def test_a_chime_is_played_before_the_words(home, chimes):
    home.add_hum()
    async with Pipeline(home.store, load_settings().speech) as pipeline:
        samples = await hear(speak(pipeline, '<audio src="door bell">Ding</audio>Dinner.'))
        (chimes / "Door Bell.FLAC").unlink()
        without = await hear(speak(pipeline, '<audio src="Door Bell.flac"/>Dinner.'))
    assert home.hummed() == ["Dinner."] * 2
    assert len(samples) - len(without) == 1.25 * RATE  # the chime, and the gap after it
    assert np.abs(np.fft.rfft(samples[:RATE])).argmax() == 1000
    assert samples[:RATE].max() == pytest.approx(0.5, abs=0.05)


def test_only_sounds_in_the_folder_are_chimes(home, chimes, caplog):
    write_tone(home.root / "outside.wav")
    (chimes / "link.wav").symlink_to(home.root / "outside.wav")
    (chimes / "broken.mp3").write_text("not a sound")
    write_tone(chimes / "long.wav", seconds=31, rate=8000)
    assert load_settings().speech.chimes.keys() == {"door bell", "door bell.flac"}
    assert caplog.text.count("is left out") == 3
    home.configure("chimes: nowhere")
    with pytest.raises(UtterdError, match=r"Cannot read the chimes in .*utterd/nowhere"):
        load_settings()


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ('A. <audio src="BELL"/> B.', ["A.", Chime("bell"), "B."]),
        ('<audio src="bell"><desc>x</desc>Ding</audio> B.', [Chime("bell"), "B."]),
        ('<audio src="bell">Never closed.', [Chime("bell"), "Never closed."]),
        ('<speak><audio src="bell">Never closed.</speak>', [Chime("bell"), "Never closed."]),
        ('<audio src="../bell">Ding.</audio>', ["Ding."]),
        ('<audio src="file:///chimes/bell">Ding.</audio>', ["Ding."]),
        ("<audio/>B.", ["B."]),
    ],
)
def test_the_words_inside_are_for_a_sound_that_is_missing(text, heard):
    for pieces in [text], list(text):
        reader = Reader("en-US", options=ReadingOptions(chimes=frozenset(["bell"])))
        assert [getattr(passage, "text", passage) for passage in reader.read(pieces)] == heard
