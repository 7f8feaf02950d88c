import numpy as np
import pytest

from utterd.audio.pitch import at_pitch, median_pitch
from utterd.audio.samples import silence

RATE = 22050
FORMANT_HZ = 900


def vowel(start_hz, end_hz):
    """Return pulses at a gliding pitch, each ringing at one formant."""
    cycles = np.cumsum(np.linspace(start_hz, end_hz, RATE // 3)) / RATE
    seconds = np.arange(200) / RATE
    ring = np.exp(-600 * seconds) * np.cos(2 * np.pi * FORMANT_HZ * seconds)
    return np.convolve(np.diff(np.floor(cycles)), 0.3 * ring).astype(np.float32)


def pulses_a_second(samples):
    strong = np.flatnonzero(samples > 0.6 * samples.max())
    return RATE / np.median([gap for gap in np.diff(strong) if gap > 40])


@pytest.mark.parametrize("hertz", [80, 120, 210, 330])
def test_the_pitch_is_measured(hertz):
    assert median_pitch(vowel(1.1 * hertz, 0.9 * hertz), RATE) == pytest.approx(hertz, rel=0.03)


@pytest.mark.parametrize("glide", [(280, 200), (150, 170), (90, 85)])
def test_a_vowel_moves_to_the_pitch_and_keeps_its_length_and_formant(glide):
    before = vowel(*glide)
    after = at_pitch(before, RATE, 190)
    assert len(after) == len(before)
    assert pulses_a_second(after) == pytest.approx(190, rel=0.03)
    assert np.abs(np.fft.rfft(after, RATE)).argmax() == pytest.approx(FORMANT_HZ, abs=120)


def test_what_has_no_voice_is_left_alone():
    hiss = np.random.default_rng(0).normal(0, 0.05, RATE // 4).astype(np.float32)
    for samples in hiss, silence(500), silence(0):
        assert median_pitch(samples, RATE) is None
        np.testing.assert_array_equal(at_pitch(samples, RATE, 190), samples)
    after = at_pitch(np.concatenate([hiss, vowel(250, 220)]), RATE, 190)
    np.testing.assert_array_equal(after[: RATE // 5], hiss[: RATE // 5])
