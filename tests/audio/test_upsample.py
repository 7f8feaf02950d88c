import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from utterd.audio.upsample import Upsampler
from utterd.engines.protocol import Utterance
from utterd.speech.phrasing import Phrasing
from utterd.speech.render import finishing


def tone(hertz, rate):
    return np.sin(np.arange(rate) * (2 * np.pi * hertz / rate)).astype(np.float32)


def upsampled(samples, rate, cuts=()):
    stage = Upsampler(rate, 24000)
    return np.concatenate([*map(stage.push, np.split(samples, sorted(cuts))), stage.flush()])


@pytest.mark.parametrize("rate", [16000, 22050])
@pytest.mark.parametrize("part_of_band", [0.01, 0.5, 0.88])
def test_a_tone_comes_out_as_the_same_tone(rate, part_of_band):
    hertz = part_of_band * rate / 2
    error = upsampled(tone(hertz, rate), rate) - tone(hertz, 24000)
    assert np.abs(error[100:-100]).max() < 3e-4


@given(st.lists(st.integers(0, 1000), max_size=12))
def test_it_does_not_matter_how_the_input_is_cut(cuts):
    noise = np.random.default_rng(0).normal(0, 0.2, 1000).astype(np.float32)
    assert np.array_equal(upsampled(noise, 22050, cuts), upsampled(noise, 22050))


def test_a_short_first_chunk_is_heard_at_24_khz_as_at_the_voices_own_rate():
    chunk, phrasing = tone(440, 22050)[:768] / 2, Phrasing(Utterance("a"), 1, 1, 1)
    own, raised = (len(finishing(22050, r, 1, phrasing).push(chunk)) / r for r in (22050, 24000))
    assert raised > own - 0.003 > 0
