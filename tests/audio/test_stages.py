import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from utterd.audio.limiter import CEILING, Limiter
from utterd.audio.loudness import TARGET_DB, gain_to_target, speech_level_db
from utterd.audio.samples import from_pcm, silence, to_pcm
from utterd.audio.stretch import Stretcher
from utterd.audio.trim import Trimmer
from utterd.audio.warp import Warper
from utterd.speech.phrasing import Phrasing
from utterd.speech.render import finishing

RATE = 16000
STAGES = {
    "trimmer": lambda: Trimmer(RATE),
    "limiter": lambda: Limiter(RATE),
    **{f"stretcher {speed}": lambda s=speed: Stretcher(RATE, s) for speed in (0.3, 0.8, 1.5, 4)},
    "warper": lambda: Warper(RATE, [0, 900, 1000, 4000], [0, 100, 200, 1500]),
    "finishing": lambda: finishing(RATE, 22050, 2.0, Phrasing(None, 1.7, 1.2, 0.9)),
}
bursts = st.lists(st.tuples(st.integers(1, 900), st.sampled_from([0, 0.001, 0.3, 3])), max_size=6)


def tone(seconds, amplitude=0.3):
    return (amplitude * np.cos(np.arange(round(seconds * RATE)) * np.pi / 40)).astype(np.float32)


def through(stage, samples, cuts=()):
    edges = [0, *sorted(cuts), len(samples)]
    pushed = [stage.push(samples[a:b]) for a, b in itertools.pairwise(edges)]
    return np.concatenate([*pushed, stage.flush()])


def noise(bursts):
    random = np.random.default_rng(0)
    parts = [random.uniform(-level, level, length) for length, level in bursts]
    return np.concatenate([[], *parts]).astype(np.float32)


@pytest.mark.parametrize("name", STAGES)
@given(bursts, st.lists(st.integers(0, 3000), max_size=8))
def test_the_cut_of_the_input_makes_no_difference(name, bursts, cuts):
    samples = noise(bursts)
    whole, cut = through(STAGES[name](), samples), through(STAGES[name](), samples, cuts)
    assert cut.dtype == np.float32
    np.testing.assert_allclose(cut, whole, atol=1e-6)
    np.testing.assert_array_equal(samples, noise(bursts))


@given(bursts)
def test_limiter_keeps_the_length_and_the_ceiling(bursts):
    samples = noise(bursts)
    limited = through(Limiter(RATE), samples)
    assert len(limited) == len(samples)
    assert np.all(np.abs(limited) <= CEILING + 1e-6)


def test_limiter_turns_down_rather_than_clips():
    samples = np.concatenate([tone(0.1), tone(0.1, 2), tone(0.1)])
    limited = through(Limiter(RATE), samples)
    np.testing.assert_array_equal(limited[:1000], samples[:1000])
    np.testing.assert_allclose(limited[1800:3000], samples[1800:3000] * CEILING / 2, atol=1e-5)


def test_trimmer_keeps_inner_pauses_only():
    gap = silence(RATE // 2)
    trimmed = through(Trimmer(RATE), np.concatenate([gap, tone(0.1), gap, tone(0.1), gap]))
    assert 0.7 <= len(trimmed) / RATE < 0.75
    assert not len(through(Trimmer(RATE), gap))


def test_trimmer_fades_ends_that_would_click():
    trimmed = through(Trimmer(RATE), tone(0.1))
    assert trimmed[0] == trimmed[-1] == 0
    assert np.abs(np.diff(trimmed)).max() < 0.03


def test_pauses_do_not_count_towards_loudness():
    samples = np.concatenate([tone(1, 0.05), silence(3 * RATE)])
    gain = gain_to_target(speech_level_db(samples, RATE))
    assert 20 * np.log10(gain * 0.05 / 2**0.5) == pytest.approx(TARGET_DB, abs=0.1)


@pytest.mark.parametrize("stretch", [0.5, 0.8, 1, 1.3, 2, 5])
@pytest.mark.parametrize("pitch", [0.5, 1, 1.25, 2])
def test_rate_and_pitch_are_independent_and_leave_no_click(stretch, pitch):
    out = through(finishing(RATE, RATE, 1, Phrasing(None, stretch, pitch, 1)), tone(2))
    assert len(out) == pytest.approx(2 * RATE / stretch, rel=0.02)
    assert np.abs(np.fft.rfft(out, RATE)).argmax() == pytest.approx(200 * pitch, abs=2)
    assert np.abs(np.diff(out)).max() < 0.024 * pitch + 0.025  # the tone's own slope, and a fade's


def test_pcm_saturates():
    np.testing.assert_allclose(
        from_pcm(to_pcm(np.float32([-2, 0.25, 2]))), [-1, 0.25, 1], atol=1e-4
    )
