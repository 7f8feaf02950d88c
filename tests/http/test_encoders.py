import io
import itertools
import wave

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import needs
from tests.support.web import decoded
from utterd.audio.samples import to_pcm
from utterd.frontends.encoders import FORMATS, SAMPLE_RATE, open_compressed, stream_encoder

TONE = 0.5 * np.sin(np.arange(SAMPLE_RATE, dtype=np.float32) * (2 * np.pi * 440 / SAMPLE_RATE))
PCM = to_pcm(TONE)


def encoded(name, cuts=(), pcm=PCM):
    encoder, edges = stream_encoder(name), [0, *sorted(2 * cut for cut in cuts), len(pcm)]
    pieces = [encoder.push(pcm[start:end]) for start, end in itertools.pairwise(edges)]
    return b"".join([*pieces, encoder.finish()])


@pytest.mark.parametrize("name", FORMATS)
def test_ffmpeg_hears_the_tone_and_all_of_it(name):
    needs.programs("ffmpeg")
    samples, rate = decoded(encoded(name, range(0, SAMPLE_RATE, 240)), name)
    assert 1 <= len(samples) / rate < 1.12
    assert np.argmax(np.abs(np.fft.rfft(samples))) * rate / len(samples) == pytest.approx(
        440, abs=2
    )
    if name in ("flac", "wav", "pcm"):
        assert to_pcm(samples) == PCM


@pytest.mark.parametrize("name", FORMATS)
def test_sound_comes_out_before_a_fifth_of_a_second_has_gone_in(name):
    encoder = stream_encoder(name)
    encoder.push(PCM[:2])  # the headers
    assert len(encoder.push(PCM[2 : len(PCM) // 5])) > 300


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=10)
@given(cuts=st.lists(st.integers(0, 6000), max_size=8))
def test_the_sound_does_not_depend_on_how_it_is_cut(name, cuts):
    cut, whole = encoded(name, cuts, PCM[:12000]), encoded(name, pcm=PCM[:12000])
    if name == "opus":  # each Ogg stream has a random serial number
        cut, whole = (soundfile.read(io.BytesIO(each))[0].tobytes() for each in (cut, whole))
    assert cut == whole


def test_the_standard_library_reads_a_wav_of_unknown_length():
    with wave.open(io.BytesIO(encoded("wav"))) as wav:
        assert (wav.getframerate(), wav.readframes(10**6)) == (SAMPLE_RATE, PCM)


@pytest.mark.parametrize("name", ["mp3", "opus", "flac"])
def test_a_real_file_knows_its_length(name, tmp_path):
    with (tmp_path / "x").open("w+b") as file, open_compressed(name, SAMPLE_RATE, file) as sound:
        sound.buffer_write(PCM, dtype="int16")
    assert soundfile.info(tmp_path / "x").frames == SAMPLE_RATE
